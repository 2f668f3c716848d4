"""A stand-in's play is never passed off as the player's own."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import PHONE
from tests.client import has_result, is_over
from tests.rigging import FAR_FROM_MELDS, ONE_FROM_GIN, rewrite
from tests.server import shared_server


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with shared_server(tmp_path_factory, "--grace", "1") as site:
        yield site


def leave(me):
    table, me.view = me.page.url, None
    me.page.goto("about:blank")
    return table


def test_a_returning_player_is_told_what_the_stand_in_did_and_shown_each_showdown(visit, impatient):
    me = visit(site=impatient, size=PHONE)
    friend = me.sit_with({"first": FAR_FROM_MELDS}, settings={"target": 500})
    table = leave(me)
    friend.play_until(lambda view: view["deal"] > 2 and view["turn"] == 1 and view["log"])
    last_views = {frame["deal"]: frame for frame in friend.frames if frame["type"] == "view"}
    lines = [line for view in last_views.values() for line in view["log"]]
    turns = sum(line.startswith(("0 draw", "0 take")) for line in lines)
    ended = [view for view in last_views.values() if view["result"]]

    me.page.goto(table)
    expect(me.page.locator("#absence")).to_contain_text(f"A stand-in played {turns} turn")
    assert_accessible(me)
    me.button(f"See how {len(ended)} deals ended").click()
    for view in ended:
        me.sees(f"This is how deal {view['deal']} ended")
        assert sorted(me.hand) == sorted(view["result"]["hands"][0])
        expect(me.page.locator(".verdict")).not_to_contain_text("You knocked")
        me.page.click("#primary")
    expect(me.page.locator("#absence")).to_be_hidden()
    assert sorted(me.hand) == sorted(me.view["hand"])


def test_a_game_that_the_stand_in_won_says_so(visit, impatient):
    me = visit(site=impatient, size=PHONE)
    # Either card gives gin.
    gin = {"first": "AS 2S 3S 4H 4D 4C 7C 8C 9C TC", "upcard": "JC", "stock": "6C"}
    friend = me.sit_with(gin, length="deal")
    table = leave(me)
    assert friend.until(is_over)["winner"] == 0
    me.page.goto(table)
    me.sees("Your stand-in went gin")
    me.button("Score sheet and moves").click()
    expect(me.page.locator("#moves li")).to_contain_text(["Your stand-in", "stand-in knocked"])
    me.page.keyboard.press("Escape")
    me.button("See the result").click()
    expect(me.page.locator("#ending-title")).to_have_text("Your stand-in won for you")
    expect(me.page.locator("#ending")).to_contain_text("A stand-in played 1 turn for you")
    me.page.goto("/games")
    expect(me.page.locator(".past li")).to_contain_text("A stand-in played 1 turn for you")


def test_reading_a_showdown_past_the_clock_warns_and_going_on_takes_the_seat_back(visit):
    me = visit(size=PHONE)
    friend = me.sit_with(ONE_FROM_GIN, clock=5, settings={"target": 500})
    me.play("draw")
    me.play("knock 2D")
    friend.until(has_result)
    friend.play("next")
    me.sees("Your clock is running")
    me.sees("Time ran out")
    expect(me.page.locator(".verdict")).to_contain_text("Gin! You score")
    me.button("Take my seat back").click()
    assert friend.until(lambda view: view["deal"] > 1 and not view["seats"][0]["covered"])
    expect(me.page.locator(".verdict")).to_be_hidden()


def test_the_clock_brings_in_the_stand_in_until_the_player_is_back(visit):
    me = visit()
    friend = me.sit_with({"first": FAR_FROM_MELDS}, clock=5)
    expect(me.page.locator("#my-plate .clock")).to_be_visible()
    me.sees("A stand-in bot is playing for you")
    assert friend.until(lambda view: view["log"])["seats"][0]["covered"]
    expect(me.button("Take my seat back")).to_be_visible()
    me.sees("The game is paused")
    expect(me.page.locator(".scores")).not_to_contain_text("Stand-in")
    me.button("Play on").click()
    assert friend.until(lambda view: not view["seats"][0]["covered"])
    me.sees("A stand-in played 1 turn for you")


def test_after_two_minutes_the_stand_in_can_be_called(visit, server):
    me = visit()
    friend = me.sit_with(ONE_FROM_GIN)
    me.play("take")
    me.play("discard 2D")
    expect(me.button("Call in the stand-in")).to_be_hidden()
    rewrite(server, friend.table, lambda t: replace(t, waiting_since=t.waiting_since - 121))
    me.page.reload()
    me.button("Call in the stand-in").click()
    assert len(me.until(lambda view: view["legal"])["log"]) == 4
