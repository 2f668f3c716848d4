"""Finding a rival, and what can happen in a rated game."""

import re
from itertools import count

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.test_sizes import CUT_OFF
from tests.browser.visitor import PHONE
from tests.client import Player
from tests.rigging import rewrite, sql
from tests.server import Server, wait_until

# Longer than a new dialog or button ignores taps for.
A_MOMENT = 1000
COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
"""


@pytest.fixture
def site(tmp_path):
    """One each, since there is one queue."""
    with Server(tmp_path, "--grace", "1") as running:
        yield running
        assert "Traceback" not in running.output, running.output


def searching(visit, site, **options):
    me = visit(site=site, size=PHONE, **options)
    me.button("Play someone").dblclick()
    me.sees("Nobody else is waiting right now.")
    return me


def answer(me, choice):
    me.sees("A rival is ready")
    me.page.wait_for_timeout(A_MOMENT)
    me.view = None
    me.button(choice).click()


def in_a_rated_game(visit, site):
    """Both have moved, and it is the visitor's turn. The rival is a program."""
    rival = Player(site, "South")
    me = visit(site=site, size=PHONE)
    me.button("Play someone").click()
    seat = rival.sit(wait_until(rival.queue, 40))
    # A slow machine may have taken long enough for the page to ask.
    me.page.wait_for_selector("#offer[open], [data-hand] [data-card]")
    if "/t/" not in me.page.url:
        answer(me, "Play now")
    for moves in count():
        view = seat.until(lambda view, moves=moves: view["hand"] and len(view["log"]) == moves)
        if view["legal"]:
            seat.play(view["legal"][0])
        elif moves < 4:
            me.play(me.my_turn()["legal"][0])
        else:
            break
    return me, seat


def test_two_people_meet_in_a_tap_each_and_see_their_ratings_change(visit, site):
    first = searching(visit, site)
    first.sees("Nobody is playing.")
    assert_accessible(first)
    first.page.reload()
    first.sees("Looking for a rival")
    second = visit(site=site)
    wait_until(lambda: "1 waiting, 0 playing" in second.page.reload().text())
    second.button("Play someone").click()
    answer(first, "Play now")
    for each in (first, second):
        each.until(lambda view: view["hand"])
        expect(each.page.locator("#rival-plate")).to_contain_text("1500?")
        expect(each.button("Hint")).to_be_hidden()
    for moves in range(4):
        view = first.until(lambda view, moves=moves: len(view["log"]) == moves)
        mover = first if view["legal"] else second
        mover.play(mover.my_turn()["legal"][0])

    second.resign()
    first.sees("Your rating: 1526 (+26)")
    second.sees("Your rating: 1474 (−26)")
    first.page.reload()
    first.sees("Your rating: 1526 (+26)")
    first.sees("It is provisional")
    assert_accessible(first)
    expect(first.page.get_by_role("link", name="Keep them safe")).to_be_visible()
    first.page.goto("/games")
    first.sees("Your rating is 1526")
    assert_accessible(first)


def test_a_bot_game_keeps_while_its_player_is_asked_with_a_sound(visit, site):
    me = searching(visit, site)
    me.page.add_init_script(COUNT_NOTES)
    me.button("Play a bot").click()
    before, bot_game = me.until(lambda view: view["legal"]), me.page.url
    me.sees("Looking for a rival")
    me.button("Score sheet and moves").click()
    notes, rival = me.page.evaluate("notes"), Player(site, "<b>South")
    seat = rival.sit(wait_until(rival.queue, 40))

    expect(me.page.locator("#offer")).to_contain_text("<b>South")
    me.sees("This game will keep")
    assert me.page.evaluate("notes") >= notes + 4
    assert_accessible(me)
    answer(me, "Play now")
    assert me.until(lambda view: view["rated"] and view["hand"])
    expect(me.page.locator(".searching")).to_have_count(0)
    seat.until(lambda view: view["hand"])

    me.view = None
    me.page.goto(bot_game)
    after = me.until(lambda view: not view["rated"])
    assert (after["log"], after["hand"]) == (before["log"], before["hand"])


def test_whoever_is_turned_down_looks_again_and_the_other_stops(visit, site):
    busy = searching(visit, site)
    busy.page.get_by_role("link", name="Solve puzzles").click()
    busy.sees("Looking for a rival")
    keen = visit(site=site)
    keen.button("Play someone").click()
    keen.until(lambda view: view["phase"] == "waiting")
    answer(busy, "Not now")
    keen.sees("That rival didn't come, so we're looking again. Nobody else is waiting")
    expect(busy.page.locator(".searching")).to_be_hidden()
    assert sql(site.database, "SELECT * FROM ratings") == []


def test_someone_who_never_answers_is_told_and_not_paired_again(visit, site):
    me, rival = searching(visit, site), Player(site)
    me.page.goto("/rules")
    table = wait_until(rival.queue, 40)
    seat = rival.sit(table)
    me.sees("A rival is ready")
    seat.until(lambda view: view["phase"] == "over")
    me.sees("you didn't answer in time")
    expect(me.page.locator("#offer")).to_be_hidden()
    assert rival.request("POST", "/api/v1/queue").json()["waiting"] == 0
    me.page.goto(f"/t/{table}")
    me.sees("You didn't come to the table in time.")
    assert_accessible(me)


def test_a_search_outlasts_a_crash_and_stops_in_every_tab_but_is_gone_tomorrow(visit, site):
    me = searching(visit, site)
    site.kill()
    me.sees("No connection")
    site.start()
    me.sees("Nobody else is waiting right now.")

    other_tab = me.context.new_page()
    other_tab.goto("/rules")
    other_tab.get_by_role("button", name="Stop").click()
    expect(me.button("Look for a rival")).to_be_visible()
    other_tab.close()

    me.button("Look for a rival").dblclick()
    me.sees("Nobody else is waiting right now.")
    me.page.goto("about:blank")
    me.page.add_init_script("const now = Date.now; Date.now = () => now() + 86_400_000;")
    me.page.goto("/search")
    expect(me.button("Look for a rival")).to_be_visible()


def test_a_rival_who_leaves_loses_and_can_be_blocked_and_reported(visit, site):
    me, seat = in_a_rated_game(visit, site)
    seat.close()
    me.sees("Play on, and you can claim the win in")
    expect(me.button("Claim the win")).to_be_hidden()

    def two_minutes_on(table):
        return replace(table, conduct=tuple(replace(c, covered_for=120.0) for c in table.conduct))

    rewrite(site, seat.table, two_minutes_on)
    me.page.reload()
    me.button("Claim the win").dblclick()
    me.sees("South was away too long, and forfeited.")
    me.sees("Your rating: 1526 (+26)")
    assert round(seat.player.me["rating"]["value"]) == 1474

    me.page.wait_for_timeout(A_MOMENT)
    me.page.locator("#ending").get_by_text("Block or report").click()
    assert_accessible(me)
    me.page.get_by_label("Stalling or leaving").check()
    me.button("Send report").dblclick()
    me.sees("Your report has been sent")
    me.button("Block").click()
    me.page.get_by_role("link", name="See whom you have blocked").click()
    expect(me.page.locator("#blocked")).to_contain_text("South")
    assert sql(site.database, "SELECT reason FROM reports") == [("stalling",)]
    me.button("Unblock").click()
    me.sees("You have blocked nobody")


def test_someone_who_strays_from_a_rated_game_is_called_back_until_it_ends(visit, site):
    me, seat = in_a_rated_game(visit, site)
    table = me.page.url
    me.page.go_back()
    me.page.get_by_role("link", name="Go back to it").click()
    expect(me.page).to_have_url(table)
    expect(me.cards.first).to_be_visible()
    expect(me.page.locator(".searching")).to_have_count(0)

    me.page.goto("/rules")
    me.page.locator("footer").scroll_into_view_if_needed()
    expect(me.page.get_by_text("Your rated game is going on")).to_be_in_viewport()
    assert_accessible(me)
    seat.until(lambda view: view["seats"][1 - view["seat"]]["covered"] and view["legal"])
    seat.play("resign")
    expect(me.page.locator(".searching")).to_have_count(0)


def test_an_established_player_has_a_chart_and_can_leave_the_leaderboard(visit, site):
    me, seat = in_a_rated_game(visit, site)
    seat.play("resign")
    me.sees("Your rating: 1526")
    me.page.goto("/leaderboard")
    me.sees("Nobody is listed yet")
    sql(site.database, "UPDATE ratings SET deviation = 45, games = 20")
    rows = me.page.locator(".leaders tbody tr")
    me.page.reload()
    expect(rows).to_contain_text([re.compile("You.*1526", re.DOTALL), "South"])
    assert_accessible(me)
    me.button("Keep me off the leaderboard").click()
    expect(rows).to_have_text([re.compile("South")])
    me.button("List me again").click()
    expect(rows).to_have_count(2)
    me.page.goto("/games")
    expect(me.page.locator("[data-rating-chart] svg")).to_be_visible()

    for size, text in (((320, 568), "100%"), (PHONE, "200%")):
        me.page.set_viewport_size({"width": size[0], "height": size[1]})
        for path in ("/search", "/leaderboard", "/account", "/link", f"/t/{seat.table}/watch"):
            me.page.goto(path)
            me.page.evaluate("size => { document.documentElement.style.fontSize = size; }", text)
            assert me.page.evaluate("document.documentElement.scrollWidth") == size[0], path
            assert me.page.evaluate(CUT_OFF) == [], path
