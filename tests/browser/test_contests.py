"""The daily deal and challenges, as a person meets them."""

import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.home import unfold
from tests.browser.visitor import PHONE
from tests.calendars import FIRST_DAY, dated_server, turn_to
from tests.client import Player, has_result, is_over
from tests.rigging import rewrite, sql
from tests.server import wait_until
from undercut.records.game import Entry
from undercut.rules.deal import DEAD
from undercut.table.endings import end

CARD = re.compile("[♣♦♥♠]|\\b[2-9TJQKA][CDHS]\\b")


@pytest.fixture
def site(tmp_path):
    with dated_server(tmp_path) as running:
        yield running


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name).first


def finish(visitor):
    visitor.play_until(is_over)
    visitor.button("See the result").click()


def assert_fits(visitor):
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(visitor)


def test_a_guest_plays_the_daily_deal_and_comes_back_tomorrow(visit, site):
    me = visit(size=(320, 568), site=site)
    link(me, "The daily deal").click()
    me.sees("This is for fun")
    assert_fits(me)
    assert sql(site.database, "SELECT * FROM players") == []
    seals = me.page.locator(".seals li").all_text_contents()
    me.button("Play today's deal").dblclick()
    me.sees("Deal 1 of 3")
    expect(me.button("Tracker")).to_be_visible()
    expect(me.button("Hint")).to_have_count(0)

    me.play_until(has_result)
    me.button("✓ Shared deck").click()
    me.sees("no player adds randomness")
    expect(me.page.locator("#proof-verified")).to_be_hidden()
    assert me.page.text_content("#proof-commitment") == seals[0]
    me.page.goto("/daily")
    me.view = None
    link(me, "Go on with your game").click()
    finish(me)
    expect(me.button("Rematch")).to_be_hidden()
    link(me, "See your grade").click()
    me.sees("You are the first to finish today")

    other = Player(site, "South")
    other.sit(other.request("POST", "/api/v1/daily").json()["id"]).play_until(is_over)
    other.request("POST", f"/page/daily/{FIRST_DAY}/grades")
    me.page.reload()
    me.sees("You are number 1 of 2 so far")
    expect(me.page.locator(".bands .own td")).to_have_text("2")
    expect(me.page.locator("#expert tbody tr")).to_have_count(3)
    assert_fits(me)
    shared = me.page.get_by_label("Your result, to share").input_value()
    given_up = me.page.request.get("/api/v1/daily").json()["given_up"]
    assert f"{given_up:.1f} points given up" in shared
    assert shared.endswith("/daily")
    assert not CARD.search(shared)
    link(me, "See how Dynamo played").click()
    expect(me.cards.first).to_be_visible()

    turn_to(site.machine, "2031-03-15")
    me.page.goto("/")
    expect(me.page.locator("#daily")).to_contain_text("Streak: 1 day")
    link(me, "The daily deal").click()
    expect(me.button("Play today's deal")).to_be_visible()
    link(me, "Played").click()
    me.sees("You were number 1 of 2")
    me.view = None
    me.button("Play it again for practice").click()
    finish(me)
    link(me, "See your grade").click()
    me.sees("Your practice game")
    expect(me.page.locator(".grade b")).to_have_text(f"{given_up:.1f}")
    assert len(sql(site.database, "SELECT * FROM entries")) == 2


def test_resigning_the_daily_deal_warns_first_and_promises_no_grade(visit, site):
    me = visit("/daily", size=PHONE, site=site)
    me.button("Play today's deal").click()
    me.my_turn()
    me.button("Menu").click()
    me.button("Resign").click()
    me.sees("This is your one try at the daily deal")
    me.page.click("#confirm-yes")
    link(me, "Back to the daily deal").click()
    me.sees("You resigned, so this game has no rank")
    me.page.goto("/")
    expect(me.page.locator("#daily")).to_contain_text("You resigned today's")


def test_a_challenge_goes_from_a_games_end_to_both_results(visit, site):
    host = visit(size=PHONE, site=site)
    unfold(host, "Rules for a bot or friend", "More options")
    host.page.get_by_label("Number of deals").fill("1")
    host.page.get_by_label("One deal").check()
    host.sees("The first scored deal wins.")
    host.page.get_by_label("Exactly 1 deal").check()
    host.sees("The game is one deal, even if nobody scores in it.")
    host.button("Play a bot").click()
    finish(host)
    host.button("Challenge a friend with these cards").click()
    host.sees("Nobody yet")
    assert_fits(host)

    address = host.page.get_by_label("Link to this challenge").input_value()
    friend = visit(address, size=(320, 568), site=site)
    friend.sees("challenges you at Gin Rummy")
    assert_fits(friend)
    friend.page.get_by_label("Your name").fill("W" * 40)
    friend.button("Play these cards").dblclick()
    finish(friend)
    link(friend, "Compare your games").click()
    expect(friend.page.locator(".grade b")).to_have_count(2)

    # Grades that are missing come by themselves, even if the network drops meanwhile.
    wait_until(lambda: not sql(site.database, "SELECT * FROM follow_ups"), 60)
    sql(site.database, "DELETE FROM reviews")
    friend.context.route("**/grades*", lambda route: route.abort(), times=1)
    friend.page.reload()
    friend.sees("Can't reach the server")
    expect(friend.page.locator(".grade b")).to_have_count(2)
    host.page.goto("/games")
    link(host, "1 friend has played it").click()
    for visitor in (host, friend):
        # Both played alike.
        mine, theirs = visitor.page.locator(".side-by-side tbody td").all_inner_texts()
        assert mine == theirs and "Gave up" in mine
        assert_fits(visitor)


def test_a_tie_is_called_a_tie_and_can_be_played_again(visit, server):
    def tied(table):
        game = table.game.dealt("ab", ("", ""))
        while not game.deal.result:
            game = game.after(Entry(game.deal.turn, game.deal.legal()[0]))
        assert game.deal.result == DEAD
        return end(replace(table, game=game), "score", None, [])

    me = visit()
    table = me.open_table("bot", settings={"deals": 1})
    rewrite(server, table, tied)
    me.page.goto(f"/t/{table}")
    me.sees("The game is a tie.")
    me.button("See the result").click()
    me.sees("It's a tie")
    visit(f"/t/{table}").sees("tied.")
    me.button("Rematch").click()
    expect(me.page).not_to_have_url(re.compile(table))


def test_an_export_lists_a_tie_as_a_tie(visit):
    record = (Path(__file__).parents[1] / "fixtures" / "record-2.txt").read_text()
    exported = json.dumps({"games": [{"record": record, "seat": 0}]}).encode()
    me = visit("/open")
    file = {"name": "games.json", "mimeType": "application/json", "buffer": exported}
    me.page.get_by_label("Choose a file").set_input_files(file)
    me.sees("Tied with")
