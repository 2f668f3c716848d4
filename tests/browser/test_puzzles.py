import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import DESKTOP, PHONE
from tests.puzzles.blundering import CARDS, MOVES, PLACE
from tests.rigging import sql
from tests.server import wait_until
from undercut.rules.cards import card_named
from undercut.site.puzzles.starter import starter_puzzles


def opened(me):
    """The puzzle that the page was loaded with."""
    expect(me.cards.first).to_be_visible()
    return starter_puzzles()[json.loads(me.page.get_attribute("body", "data-puzzle"))["id"]]


def choose(me, move):
    verb, _, card = move.partition(" ")
    if card:
        me.pick(card)
    me.page.locator("#choices").get_by_role("button", name=verb).dblclick()


def totals(me):
    return me.page.locator("#totals dd")


@pytest.mark.parametrize(
    ("size", "scheme", "theme"),
    [(PHONE, "light", "feeding"), ((320, 568), "dark", "draw"), (DESKTOP, "dark", "knock")],
)
def test_a_guest_solves_one_and_misses_one(visit, size, scheme, theme):
    me = visit(f"/puzzles?theme={theme}", size=size, color_scheme=scheme)
    puzzle = opened(me)
    assert sorted(me.hand) == sorted(puzzle.situation.hand)
    for line in puzzle.situation.log:
        if "discard" in line:
            expect(me.page.locator("#known")).to_contain_text(card_named(line[-2:]).label)
    expect(me.page.locator("#choices")).to_be_in_viewport(ratio=1)
    assert_accessible(me)
    choose(me, puzzle.best)
    me.sees("Right!")
    expect(me.button("Next puzzle")).to_be_in_viewport()
    expect(totals(me)).to_have_text(["1", "1", "1"])
    assert_accessible(me)

    me.button("Next puzzle").dblclick()
    expect(me.page.locator("#answer")).to_be_hidden()
    hand = sorted(me.hand)
    me.page.reload()
    puzzle = opened(me)
    assert sorted(me.hand) == hand
    choose(me, puzzle.trap)
    me.sees("Not this time.")
    me.sees("Your move gives up about")
    expect(me.page.locator(f".option-bars .played[data-move='{puzzle.trap}']")).to_be_visible()
    expect(totals(me)).to_have_text(["1", "2", "0"])
    assert_accessible(me)
    assert me.page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_by_keyboard_with_a_theme(visit):
    me = visit("/puzzles?theme=draw")
    expect(me.cards).to_have_count(10)
    me.page.get_by_label("Theme").select_option(label="Building melds")
    expect(me.cards).to_have_count(11)
    assert me.page.url.endswith("?theme=melds")
    me.page.locator("#choices button").first.focus()
    # Of two neighbours, at most one was just taken and so can't be thrown.
    for key in ("ArrowRight", "x", "ArrowRight", "x"):
        me.page.keyboard.press(key)
    me.sees("Theme: Building melds.")
    me.page.keyboard.press("Tab")
    me.page.keyboard.press("Enter")
    expect(me.page.locator("#prompt")).to_be_focused()
    expect(totals(me).nth(1)).to_have_text("1")


def test_a_try_whose_answer_is_lost_still_counts_and_only_once(visit):
    me = visit("/puzzles", size=PHONE)
    me.page.request.post("/api/v1/players", data={"name": "North"})
    me.page.reload()
    puzzle = opened(me)
    me.page.route("**/answer", lambda route: (route.fetch(), route.abort()), times=1)
    choose(me, puzzle.trap)
    me.sees("Can't reach the server.")
    choose(me, puzzle.best)
    me.sees("You had already answered this one.")
    me.sees("Not this time.")
    expect(totals(me)).to_have_text(["0", "1", "0"])


def test_a_blunder_from_my_own_game_comes_back(visit, server):
    me = visit("/")
    friend = me.sit_with(CARDS)
    for move in MOVES:
        me.play(move)
    me.resign()
    # Grading the game finds it, and sets it for tomorrow.
    mine = {"id": friend.table}
    found = "SELECT deal, move FROM blunders WHERE table_id = :id"
    assert wait_until(lambda: sql(server.database, found, **mine), 200) == [PLACE]
    sql(server.database, "UPDATE blunders SET returns = 0 WHERE table_id = :id", **mine)
    wait_until(lambda: me.page.request.get("/page/puzzles/next").json()["is_own"], 60)
    me.page.goto("/puzzles")
    me.sees("From one of your own games")
    choose(me, "discard JD")
    me.sees("This puzzle comes back in 3 days.")
    assert_accessible(me)
    me.page.get_by_role("link", name="See it in the replay").click()
    me.page.wait_for_url(f"**/t/{friend.table}/replay?deal=1&move=1*")
