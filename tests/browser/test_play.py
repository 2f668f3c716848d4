import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.home import set_up
from tests.browser.visitor import PHONE, friends_at_a_table
from tests.client import Player, is_over
from tests.rigging import FAR_FROM_MELDS
from tests.server import shared_server
from undercut.bots.simple import choose
from undercut.protocol.pipe import read_view

GRACE = 5
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_deal_against_the_bot_then_a_rematch(visit):
    me = visit(size=PHONE)
    set_up(me, "bot", one_deal=True)
    me.start_against_the_bot()
    me.page.locator("#stock").dblclick()
    expect(me.cards).to_have_count(11)
    assert sorted(me.hand) == sorted(me.until(lambda view: view["phase"] == "discard")["hand"])
    expect(me.page.locator("#deadwood")).to_have_text(str(me.view["deadwood"]))
    me.play_until(is_over)
    expect(me.page.locator("#board [data-card]")).to_have_count(20)
    expect(me.page.locator(".verdict p")).to_contain_text(f"= {me.view['result']['points']}.")
    me.button("See the result").click()
    me.sees("You win!" if me.view["winner"] == 0 else "bot wins")
    finished = me.page.url
    me.button("Rematch").click()
    me.page.wait_for_url(lambda url: url != finished)
    expect(me.cards).to_have_count(10)
    assert me.view["target"] is None


def test_a_match_between_two_browsers(visit):
    host, guest = both = friends_at_a_table(visit, target="30", size=PHONE)
    while not is_over(host.view):
        mover = next(visitor for visitor in both if visitor.view["legal"])
        # A bot's moves end a deal in fewer turns.
        is_showdown = mover.view["result"]
        mover.play("next" if is_showdown else str(choose(read_view(json.dumps(mover.view)), 0)))
        for visitor in both:
            visitor.until(lambda view, mover=mover: view["step"] >= mover.view["step"])
    assert max(host.view["scores"]) >= 30
    for visitor in both:
        visitor.button("See the result").click()
    both[host.view["winner"]].sees("You win!")
    both[1 - host.view["winner"]].sees(re.compile("(North|South) wins"))
    host.button("Rematch").click()
    host.sees("Waiting for South")
    guest.sees("A rematch is waiting")
    guest.button("Rematch").click()
    for visitor in both:
        visitor.until(lambda view: view["deal"] == 1 and view["phase"] == "draw")
    assert host.page.url == guest.page.url


def test_a_rematch_is_shown_only_while_the_rivals_offer_stands(visit):
    host, guest = friends_at_a_table(visit, size=PHONE)
    guest.resign()
    guest.button("Rematch").dblclick()
    guest.sees("You've offered a rematch")
    host.sees("A rematch is waiting")
    guest.button("Cancel this game").click()
    guest.sees("No account, download or ads")
    expect(host.page.locator("#rematch-offer")).to_be_hidden()
    host.sees("Rematch gives you a link to send them")
    host.button("Rematch").click()
    expect(host.page.locator("#lobby-title")).to_have_text("South has left the table")
    expect(host.page.get_by_label("Link to this table")).to_have_value(host.page.url)
    expect(host.page.locator("#rival-plate")).to_contain_text("South")
    guest.page.reload()
    guest.page.get_by_role("link", name="North Offers a rematch").click()
    guest.sees("A rematch is waiting")
    guest.button("Rematch").click()
    for visitor in (host, guest):
        visitor.until(lambda view: view["phase"] == "draw")


@pytest.mark.parametrize("friend_sits", [True, False])
def test_cancelling_while_offline_is_never_a_resignation(visit, server, friend_sits):
    host = visit(size=PHONE)
    host.button("Play a friend").click()
    host.sees("Invite a friend")
    friend, table = Player(server), host.page.url.rpartition("/")[2]
    host.page.route("**/cancel", lambda request: request.abort())
    host.button("Cancel this game").click()
    host.sees("Cancelling…")
    if friend_sits:
        friend.join(table)
        friend.sit(table).until(lambda view: view["hand"])
    host.page.unroute("**/cancel")
    if friend_sits:
        host.sees("The game has begun")
        host.button("Play on").click()
        expect(host.cards).to_have_count(10)
        assert friend.sit(table).view["ending"] is None
    else:
        host.sees("No account, download or ads")
        assert friend.join(table).status_code == 410


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with shared_server(tmp_path_factory, "--grace", str(GRACE)) as site:
        yield site


def test_a_drop_a_takeover_and_a_return(visit, impatient):
    leaver, stayer = visit(site=impatient), visit(site=impatient)
    table = leaver.open_table("friend")
    stayer.page.request.post("/api/v1/players", data={"name": "South"})
    stayer.page.request.post(f"/api/v1/tables/{table}/join")
    leaver.take_first_turn_with(table, {"first": FAR_FROM_MELDS})
    stayer.page.goto(f"/t/{table}")
    expect(stayer.cards).to_have_count(10)
    leaver.page.goto("about:blank")
    stayer.sees("has dropped. A stand-in plays in")
    stayer.sees("A stand-in bot is playing for")
    assert len(stayer.my_turn()["log"]) == 2
    leaver.page.goto(f"/t/{table}")
    expect(stayer.page.locator("#presence")).to_be_hidden()
    stayer.play("take")
    expect(
        leaver.page.locator(f".shown [data-card='{stayer.view['log'][-1][-2:]}']")
    ).to_be_visible()
    stayer.play(stayer.view["legal"][0])
    leaver.play("draw")
    expect(leaver.cards).to_have_count(11)


def test_the_page_says_when_it_is_offline_and_sends_its_move_on_return(visit, impatient):
    me = visit(site=impatient)
    me.start_against_the_bot()
    impatient.kill()
    me.sees("No connection. Reconnecting")
    me.page.click("#stock")
    me.sees("It will be sent when the connection is back")
    impatient.start()
    expect(me.cards).to_have_count(11)
    expect(me.page.locator("#offline")).to_be_hidden()


def test_the_deal_waits_while_the_host_is_in_another_app(visit, impatient):
    host = visit(site=impatient, size=PHONE, has_touch=True, is_mobile=True)
    host.button("Play a friend").click()
    host.sees("Invite a friend")
    host.page.evaluate(SET_HIDDEN, True)
    host.page.wait_for_timeout(500)
    friend, table = Player(impatient), host.page.url.rpartition("/")[2]
    friend.join(table)
    seat = friend.sit(table)
    host.page.wait_for_timeout(1000 * GRACE + 500)
    assert seat.view["phase"] == "waiting"
    host.page.evaluate(SET_HIDDEN, False)
    assert host.until(lambda view: view["hand"])["log"] == []
