import json
import random

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.home import set_up
from tests.browser.visitor import PHONE
from tests.client import has_result
from undercut.rules.cards import texts
from undercut.rules.shuffle import commitment_to, shuffled_deck

WITHOUT_SUBTLE = "delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"


def test_the_python_and_javascript_shuffles_agree(visit):
    chance = random.Random(0)
    # Lengths on both sides of each of SHA-256's block boundaries.
    cases = [
        [chance.randbytes(32).hex()[:n] for n in (64, size, size % 7 * 9)] for size in range(65)
    ]
    found = visit().page.evaluate(
        """async cases => {
            const {commitmentTo, shuffledDeck} = await import("/static/js/proof/shuffle.js");
            return cases.map(([secret, a, b]) => [commitmentTo(a), shuffledDeck(secret, [a, b])]);
        }""",
        cases,
    )
    assert found == [
        [commitment_to(a), texts(shuffled_deck(secret, (a, b)))] for secret, a, b in cases
    ]


def test_each_deal_is_verified_across_a_reload_and_without_crypto_subtle(visit):
    me = visit("about:blank", size=PHONE)
    me.context.add_init_script(WITHOUT_SUBTLE)
    me.page.goto("/")
    set_up(me, "bot", target="500")
    me.button("Play a bot").click()
    me.play_until(has_result)
    expect(me.button("✓ Verified")).to_be_visible()
    me.play("next")
    me.page.reload()
    me.play_until(has_result)
    me.button("✓ Verified").click()
    me.sees("Your browser checked it")
    assert_accessible(me)


def swap_a_card(view):
    if view["step"] == 1:
        view["hand"][0] = view["first_upcard"]


def change_the_secret(view):
    if "secret" in view["proof"]:
        view["proof"]["secret"] = "0" * 64


def add_to_the_bots_share(view):
    if "entropy" in view["proof"]:
        view["proof"]["entropy"][1] = "ab"
        view["seats"][1]["bot"] = False


def give_the_bot_a_null_share(view):
    if "entropy" in view["proof"]:
        view["proof"]["entropy"][1] = None


@pytest.mark.parametrize(
    ("lie", "mark", "explanation"),
    [
        (swap_a_card, "✗ Check failed", "aren't those of the shuffle"),
        (change_the_secret, "✗ Check failed", "isn't the one that it committed to"),
        (add_to_the_bots_share, "✗ Check failed", "in the bot's name"),
        (give_the_bot_a_null_share, "✗ Check failed", "malformed"),
    ],
)
def test_a_lying_server_is_caught(visit, lie, mark, explanation):
    def meddle(route):
        def pass_on(text):
            frame = json.loads(text)
            if frame["type"] == "view":
                lie(frame)
            route.send(json.dumps(frame))

        route.connect_to_server().on_message(pass_on)

    me = visit("about:blank")
    me.page.route_web_socket("**/socket?*", meddle)
    me.page.goto("/")
    me.button("Play a bot").click()
    expect(me.cards.first).to_be_visible()
    resign_and_open(me, mark)
    me.sees(explanation)


def test_a_deal_without_this_browsers_randomness_is_only_part_checked(visit):
    me = visit()
    me.start_against_the_bot()
    me.page.evaluate("localStorage.clear()")
    me.page.reload()
    expect(me.cards).to_have_count(10)
    resign_and_open(me, "Part checked")
    me.sees("wasn't in the shuffle")


def resign_and_open(me, mark):
    me.resign()
    me.sees("You resigned")
    me.page.keyboard.press("Escape")
    me.button(mark).click()
