"""The review's "Try it again"."""

import re

from playwright.sync_api import expect

from tests.blunder import BLUNDER, HAND, blundered_game
from tests.browser.axe import assert_accessible
from tests.browser.test_review import GAME, SMALL_PHONE, as_seat, is_at, open_record, says
from undercut.records.writer import write_record


def at_the_blunder(visit, server, **options):
    me = as_seat(visit, blundered_game(server)[1], f"?deal=1&move={BLUNDER}", **options)
    says(me, "That cost")
    me.page.locator("#try").dblclick()
    says(me, "Tap a card in your hand, then Discard or Knock.")
    return me


def tried(me):
    return me.page.locator(".tried li")


def test_it_plays_on_to_a_showdown_beside_the_games_and_leads_back(visit, server):
    me = at_the_blunder(visit, server, size=SMALL_PHONE)
    expect(me.page.locator("#retry-bar")).to_contain_text(
        "Dynamo, Expert bot Same cards. It doesn't count."
    )
    says(me, "Find a better move.")
    assert_accessible(me)
    me.pick("TC")
    me.button("Discard").dblclick()
    says(me, re.compile("Dynamo (drew|took) .* discarded the .* That cost"))
    expect(me.page.locator("#comment .prompt")).to_be_in_viewport(ratio=1)
    expect(tried(me)).to_have_count(3)
    so_far = tried(me).all_text_contents()
    me.page.reload()
    expect(tried(me)).to_have_text(so_far)
    assert sorted(me.hand) == sorted(HAND)
    assert_accessible(me)

    me.button("Draw").click()
    expect(me.cards).to_have_count(11)
    (drawn,) = set(me.hand) - set(HAND)
    me.pick(drawn)
    me.button("Knock: 2").click()
    sides = me.page.locator(".side-by-side section")
    expect(sides).to_contain_text(["You knocked on 2", "North resigned."])
    assert_accessible(me)

    me.button("Try it again").click()
    says(me, "Find a better move.")
    me.pick("2D")
    me.button("Gin").click()
    expect(sides.first).to_contain_text("Gin! You score")
    me.sees("That was the best move.")
    me.page.locator("#finish").click()
    says(me, "Your costliest decision")
    is_at(me, 1, BLUNDER, 1)


def test_a_move_that_is_lost_can_be_sent_again_and_back_leaves(visit, server):
    me = at_the_blunder(visit, server, color_scheme="dark")
    me.context.set_offline(True)
    me.pick("TC")
    me.button("Discard").click()
    says(me, "Can't reach the server.")
    assert "TC" not in me.hand
    assert_accessible(me)
    me.context.set_offline(False)
    me.button("Send it again").dblclick()
    expect(tried(me)).to_have_count(3)

    # An answer that comes after the reader has left changes nothing.
    held = []
    me.page.route("**/retry*", lambda route: held.append(route))
    with me.page.expect_request("**/retry*"):
        me.button("Draw").click()
    me.page.go_back()
    says(me, "Your costliest decision")
    with me.page.expect_event("requestfinished"):
        held.pop().continue_()
    me.button("Next move").click()
    is_at(me, 1, BLUNDER + 1, 1)
    says(me, "North chose to draw")
    expect(me.page.locator("#try")).to_be_hidden()


def test_an_opened_record_is_played_to_the_end_by_keyboard(visit):
    me = visit("/open", size=(1024, 600))
    open_record(me, write_record(GAME).encode())
    expect(me.page.locator("#headline")).to_contain_text("Zoë gave up", timeout=90_000)
    me.page.locator("#costliest").get_by_role("button", name="Try it again").first.press("Enter")
    says(me, "Find a better move.")
    expect(me.page.locator("#retry-rival")).to_have_text("Bolt, Casual bot")
    while not me.page.locator(".side-by-side").count():
        made = tried(me).count()
        me.page.evaluate("scrollTo(0, 9999)")
        for key in ("ArrowLeft", "k", "x") if len(me.hand) == 11 else ("d",):
            me.page.keyboard.press(key)
        expect(tried(me).nth(made)).to_be_attached()
        expect(me.page.locator("#comment")).to_be_in_viewport(ratio=1)
    expect(me.page.locator(".side-by-side h3")).to_have_text(["This time", "In the game"])
    assert me.page.evaluate("document.activeElement !== document.body")
