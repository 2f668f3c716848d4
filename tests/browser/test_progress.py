"""A player's level, habits and luck, in My games."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.test_my_games import MISFITS, as_player
from tests.browser.visitor import DESKTOP, PHONE
from tests.client import Player, is_over, plain_move
from tests.rigging import sql

GRADING = 200_000


def wasteful(view):
    """Throws its lowest card, which is a mistake on most turns."""
    discards = [move for move in view["legal"] if move.startswith("discard")]
    return min(discards, key=lambda move: "A23456789TJQK".index(move[-2]), default=plain_move(view))


@pytest.fixture(scope="module")
def learner(server):
    player = Player(server, "Learner")
    for _ in range(5):
        table = player.create("bot", level="beginner", settings={"deals": 2})
        player.sit(table).play_until(is_over, wasteful)
    return player


def graded(visit, player, **options):
    me = as_player(visit, player, **options)
    expect(me.page.locator("[data-grading]")).to_have_count(0, timeout=GRADING)
    return me


def test_a_visitor_with_no_games_is_shown_the_way(visit):
    me = visit("/games", size=PHONE)
    me.sees("Which bot do you play like?")
    expect(me.button("Play a bot")).to_be_visible()
    assert_accessible(me)


def test_luck_adds_up_and_an_example_opens_its_decision(visit, learner):
    me = graded(visit, learner, size=PHONE)
    expect(me.page.locator("#level .nearest")).to_contain_text("Beginner")
    expect(me.page.locator(".past li").first).to_contain_text(
        re.compile(r"Pip · Beginner bot.*Standard · 2 deals", re.DOTALL)
    )
    shown = me.page.locator(".luck td").all_inner_texts()
    *parts, total = (int(text.replace("−", "-").replace(",", "")) for text in shown)
    assert (sum(parts), parts[1] < 0) == (total, True)
    costs = me.page.locator(".habit b").all_inner_texts()
    assert costs == sorted(costs, key=lambda cost: -float(cost.replace("under 0.1", "0")))

    me.page.get_by_text("Earlier games").press("Enter")
    example = me.page.locator(".habits a").first
    cost = re.search(r"cost ([\d.]+) points", example.inner_text())[1]
    table, deal, move = re.findall(
        r"/t/(\w+)/replay\?deal=(\d+)&move=(\d+)", example.get_attribute("href")
    )[0]
    example.click()
    expect(me.page).to_have_url(re.compile(rf"/t/{table}/replay\?deal={deal}&move={move}$"))
    expect(me.page.locator("#comment")).to_contain_text(cost)
    me.page.go_back()
    expect(me.page.locator(".past li").last).to_be_visible()


def test_being_graded_resolves_by_itself_after_a_lost_connection(visit, learner, server):
    me = graded(visit, learner)
    table = me.page.locator(".past a").first.get_attribute("href").split("/")[2]
    # A job that has failed, and is resting.
    sql(server.database, "INSERT INTO follow_ups VALUES ('grade', :id, '', 1e12, 1)", id=table)
    me.page.reload()
    me.sees("Your games are being graded")
    me.page.get_by_text("How this is worked out").press("Enter")
    with me.page.expect_event("requestfailed"):
        me.context.set_offline(True)
    sql(server.database, "UPDATE follow_ups SET due = 0 WHERE subject = :id", id=table)
    me.context.set_offline(False)
    expect(me.page.locator("#graded")).to_contain_text("Your games are graded", timeout=GRADING)
    expect(me.page.locator(".grading")).to_have_count(0)
    expect(me.page.get_by_text("How this is worked out")).to_be_focused()
    me.sees("Two faultless players")


@pytest.mark.parametrize(("size", "scheme"), [((320, 568), "dark"), (DESKTOP, "light")])
def test_it_holds_with_everything_open_and_text_at_twice_the_size(visit, learner, size, scheme):
    me = graded(visit, learner, size=size, color_scheme=scheme)
    me.page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    expect(me.page.locator("#by-game .chart")).to_be_visible()
    me.page.evaluate("document.documentElement.style.fontSize = '32px'")
    assert me.page.evaluate(MISFITS) == []
    assert_accessible(me)
