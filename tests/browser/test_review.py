import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.blunder import BLUNDER, HAND, MOVES, blundered_game
from tests.browser.axe import assert_accessible
from tests.browser.visitor import DESKTOP, PHONE
from tests.client import is_over
from tests.games import played_game
from tests.rigging import ONE_FROM_GIN
from undercut.records.writer import write_record
from undercut.review.grading import review_deal
from undercut.review.wording import reason_for
from undercut.rules.settings import read_rules

GAME = played_game(5, read_rules("standard target=60"))
SMALL_PHONE = (320, 568)


def open_record(me, content):
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": content}
    me.page.get_by_label("Choose a file").set_input_files(file)


def as_seat(visit, seat, query="", **options):
    me = visit("about:blank", **options)
    cookie = {"name": "undercut", "value": seat.player.token, "url": seat.player.server.url}
    me.context.add_cookies([cookie])
    me.page.goto(f"/t/{seat.table}/replay{query}")
    return me


def says(me, words):
    """A review may have to wait for its process to start."""
    expect(me.page.locator("#comment")).to_contain_text(words, timeout=90_000)


def explains(me, decision):
    """With the whole reason in sight, and the cards that it speaks of."""
    says(me, re.sub("([♣♦♥♠])", "\\1\ufe0e", reason_for(decision, None)))
    for part in ("#comment", "#pile"):
        expect(me.page.locator(part)).to_be_in_viewport(ratio=1)


def is_at(me, deal, move, side):
    expect(me.page).to_have_url(re.compile(rf"\?deal={deal}&move={move}&side={side}$"))
    expect(me.page.locator("#deal")).to_have_value(str(deal - 1))
    expect(me.page.locator("#scrubber")).to_have_value(str(move))


@pytest.fixture(scope="module")
def mistakes():
    """Zoë's own, the costliest first."""
    reviews = [
        review_deal(GAME.rules, d.number, d.record, d.before.scores) for d in GAME.replayed()
    ]
    own = [d for r in reviews for d in r.decisions if d.seat == 0 and d.mark != "stand-in"]
    return sorted((d for d in own if d.cause), key=lambda decision: -decision.loss)


@pytest.mark.parametrize("size", [PHONE, (568, 320)])
def test_it_opens_on_your_costliest_decision_as_you_with_the_reason_in_sight(visit, server, size):
    me = as_seat(visit, blundered_game(server)[1], size=size)
    says(me, "Your costliest decision")
    says(me, "You chose to discard the 10♣")
    is_at(me, 1, BLUNDER, 1)
    assert sorted(me.hand) == sorted([*HAND, "TC"])
    expect(me.page.locator("#comment p")).to_have_count(2)
    for part in ("#comment", "#pile"):
        expect(me.page.locator(part)).to_be_in_viewport(ratio=1)
    expect(me.card("TC")).to_have_attribute("data-pointed", "chosen")
    expect(me.card("2D")).to_have_attribute("data-pointed", "better")
    options = me.page.locator(".option-bars li")
    expect(options.first).to_contain_text(re.compile("Knock with 2♦.*Best.*Costs 0.*Gin 100%"))
    expect(options.last).to_contain_text(re.compile("Discard 10♣.*Your move"))
    assert_accessible(me)


def test_each_reader_is_told_who_moved_who_resigned_and_who_won(visit, server):
    north, south = blundered_game(server)
    at_blunder = f"?deal=1&move={BLUNDER}"
    for me, mover, ending in (
        (as_seat(visit, south, at_blunder), "You", "North resigned. You won"),
        (as_seat(visit, north, at_blunder), "South", "You resigned. South won"),
        (visit(f"/t/{north.table}/replay{at_blunder}"), "South", "North resigned. South won"),
    ):
        says(me, re.compile(f"{mover} chose to discard the 10♣.*That cost"))
        if mover != "You":
            expect(me.page.locator(".commentary")).not_to_contain_text(re.compile(r"\b[Yy]our?\b"))
        # The one deal is a stub, so there is no average.
        expect(me.page.locator("#headline")).to_contain_text(re.compile(f"{mover} .* in 2 moves"))
        me.button("See the score sheet").click()
        says(me, ending)
        is_at(me, 1, len(MOVES), 1)


def test_resigning_before_moving_is_no_perfect_game(visit, server):
    me = as_seat(visit, blundered_game(server, moves=())[0], "?deal=9&move=x")
    says(me, "You made no moves to grade.")
    expect(me.page.locator("#deal-rows")).to_have_text("Deal 1ResignedNo moves")
    expect(me.page.locator(".chart, #try:visible")).to_have_count(0)


def test_a_late_review_leaves_the_board_alone_and_one_that_fails_can_go_on(visit, server):
    south, held = blundered_game(server)[1], []
    me = as_seat(visit, south, "?deal=1&move=0")
    says(me, "North chose")
    me.page.route("**/review?reader=1", lambda route: held.append(route))
    with me.page.expect_request("**/review?reader=1"):
        me.page.goto(f"/t/{south.table}/replay")
    says(me, "Looking for your costliest decision")
    me.button("Next move").click()
    held.pop().abort()
    says(me, "The review stopped. Can't reach the server.")
    me.page.unroute("**/review?reader=1")
    me.button("Go on with the review").click()
    expect(me.page.locator("#headline")).to_contain_text("You gave up", timeout=90_000)
    is_at(me, 1, 1, 1)
    me.page.reload()
    expect(me.page.locator("#headline")).to_contain_text("You gave up")
    is_at(me, 1, 1, 1)


@pytest.mark.parametrize(("size", "scheme"), [(SMALL_PHONE, "light"), (DESKTOP, "dark")])
def test_open_a_record_and_find_your_way_about_it(visit, mistakes, size, scheme):
    me = visit("/open", size=size, color_scheme=scheme)
    open_record(me, write_record(GAME).replace("score ", "score 1", 1).encode())
    me.sees("The play so far gives 'score")
    assert_accessible(me)
    open_record(me, write_record(GAME).encode("utf-16"))
    explains(me, mistakes[0])
    is_at(me, mistakes[0].deal, mistakes[0].index, 0)
    expect(me.page.locator("#rival-plate")).to_contain_text("Bolt Casual bot")
    assert_accessible(me)

    lines = me.page.locator("#costliest li")
    expect(lines).to_have_text([re.compile(f"Deal {d.deal}, turn .*Better") for d in mistakes[:3]])
    assert len(set(lines.locator(".where > :first-child").all_inner_texts())) == 3
    lines.nth(1).get_by_role("button", name="Show me").click()
    explains(me, mistakes[1])
    me.button("Deal 1").click()
    expect(me.page.locator("#board")).to_be_in_viewport(ratio=1)
    assert sorted(me.hand) == sorted(GAME.deals[0].deck.split()[:10])

    me.button("Show both hands").click()
    expect(me.page.locator(".shown [data-card]")).to_have_count(11)
    me.page.keyboard.press("ArrowRight")
    me.page.mouse.move(300, 200)
    me.page.mouse.down()
    me.page.mouse.move(200, 205)
    me.page.mouse.up()
    me.button("Change sides").click()
    is_at(me, 1, 2, 1)
    me.page.reload()
    is_at(me, 1, 2, 1)
    me.page.go_back()
    is_at(me, mistakes[1].deal, mistakes[1].index, 0)

    me.button("See the score sheet").click()
    *_, end = GAME.replayed()
    says(me, f"won the game, {max(end.after.scores)} to {min(end.after.scores)}.")
    expect(me.page.locator(".sheet tfoot td")).to_have_text(list(map(str, end.after.scores)))
    assert_accessible(me)
    me.button("Close").click()
    expect(me.page.get_by_label("Choose a file")).to_be_visible()


def test_a_stand_ins_mistakes_are_not_charted_as_the_players(visit):
    first = GAME.deals[0]
    marked = tuple(f"{move.partition(' (')[0]} (stand-in)" for move in first.moves)
    deals = (replace(first, moves=marked), *GAME.deals[1:])
    assert any(d.cause for d in review_deal(GAME.rules, 1, first, (0, 0)).decisions if not d.seat)
    me = visit("/open")
    open_record(me, write_record(GAME._replace(deals=deals)).encode())
    expect(me.page.locator("#headline")).to_contain_text("Zoë gave up", timeout=90_000)
    me.button("Deal 1").click()
    chart = me.page.locator("#chart")
    expect(chart).to_contain_text("The stand-in's play: −")
    expect(chart).not_to_contain_text("Own play")
    expect(chart.locator("circle")).to_have_count(0)
    assert len({line.get_attribute("points") for line in chart.locator("polyline").all()}) == 1
    expect(me.page.locator("#costliest")).not_to_contain_text("Deal 1,")


def test_a_hint_a_shared_replay_and_my_games(visit):
    me = visit(size=PHONE)
    me.sit_with(ONE_FROM_GIN, "bot", length="deal")
    me.play("draw")
    me.button("Hint").click()
    expect(me.page.locator("#advice")).to_contain_text("is gin", timeout=90_000)
    assert_accessible(me)
    me.button("Gin").click()
    me.until(is_over)
    me.button("See the result").click()
    me.page.get_by_role("link", name="Review").click()
    stranger = visit(me.page.get_by_label("Link to this replay").input_value())
    stranger.sees("North made no clear mistakes.")
    stranger.sees("That includes one move that came after a hint.")
    stranger.button("Next move").click()
    stranger.sees(", after a hint.")
    stranger.button("Next move").click()
    stranger.sees("Gin! North scores")

    me.page.goto("/games")
    expect(me.page.locator("#progress > :not([data-grading])")).to_be_visible(timeout=90_000)
    expect(me.page.locator(".figures")).to_contain_text("Gin100%")
    assert_accessible(me)
    me.button("Use another device").click()
    assert_accessible(me)
    stranger.page.goto(me.page.get_by_label("Link for your other device").input_value())
    assert_accessible(stranger)
    stranger.button("Use this device").click()
    stranger.sees("You won your first game")
    stranger.button("Delete me").click()
    stranger.button("Delete").click()
    stranger.sees("Your name and history are gone")
