import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import DESKTOP, PHONE
from tests.client import is_over
from tests.games import played_game
from tests.rigging import ONE_FROM_GIN
from undercut.records.writer import write_record
from undercut.review.grading import review_deal
from undercut.rules.settings import read_rules

GAME = played_game(5, read_rules("standard target=60"))


def open_record(me, content):
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": content}
    me.page.get_by_label("Choose a file").set_input_files(file)


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_open_a_record_step_through_it_and_try_a_mistake_again(visit, size, scheme):
    me = visit("/open", size=size, color_scheme=scheme)
    open_record(me, write_record(GAME).replace("score ", "score 1", 1).encode())
    me.sees("The play so far gives 'score")
    assert_accessible(me)
    open_record(me, write_record(GAME).encode("utf-16"))
    expect(me.page.locator("#headline")).to_contain_text("Zoë gave up", timeout=90_000)
    assert sorted(me.hand) == sorted(GAME.deals[0].deck.split()[:10])

    me.button("Show both hands").click()
    expect(me.page.locator(".shown [data-card]")).to_have_count(11)
    me.page.keyboard.press("ArrowRight")
    expect(me.page.locator("#scrubber")).to_have_value("1")
    me.page.mouse.move(300, 200)
    me.page.mouse.down()
    me.page.mouse.move(200, 205)
    me.page.mouse.up()
    expect(me.page.locator("#scrubber")).to_have_value("2")
    assert_accessible(me)

    reviews = [
        review_deal(GAME.rules, d.number, d.record, d.before.scores) for d in GAME.replayed()
    ]
    mine = [d for r in reviews for d in r.decisions if d.seat == 0 and d.mark != "stand-in"]
    worst = max(mine, key=lambda decision: decision.loss)
    me.page.locator("#costliest").get_by_role("button", name="Try it again").first.click()
    me.sees("Find a better move")
    for move, answer in ((worst.move, "That gives up"), (worst.best, "best!")):
        verb, _, card = move.partition(" ")
        if card:
            me.pick(card)
        me.button(verb.title()).click()
        expect(me.page.locator("#comment")).to_contain_text(answer)
        assert_accessible(me)


def test_a_hint_a_shared_replay_and_my_games(visit):
    me = visit(size=PHONE)
    me.sit_with(ONE_FROM_GIN, "bot", length="deal")
    me.play("draw")
    me.button("Hint").click()
    expect(me.page.locator("#advice")).to_contain_text("is gin.", timeout=90_000)
    assert_accessible(me)
    me.button("Gin").click()
    me.until(is_over)
    me.button("See the result").click()
    me.page.get_by_role("link", name="Review").click()
    stranger = visit(me.page.get_by_label("Link to this replay").input_value())
    for _ in range(2):
        stranger.button("Next move").click()
    stranger.sees("(after a hint)")
    stranger.sees("Gin! North scores")

    me.page.goto("/games")
    expect(me.page.locator("#progress .chart circle")).to_have_count(1, timeout=90_000)
    expect(me.page.locator(".figures")).to_contain_text("Gin100%")
    assert_accessible(me)
    me.button("Use another device").click()
    assert_accessible(me)
    stranger.page.goto(me.page.get_by_label("Link for your other device").input_value())
    assert_accessible(stranger)
    stranger.button("Use this device").click()
    stranger.sees("Beat Casual bot")
    stranger.button("Delete me").click()
    stranger.button("Delete").click()
    stranger.sees("Your name and history are gone")
