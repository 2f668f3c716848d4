"""What the table offers besides the cards."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.home import set_up
from tests.browser.visitor import PHONE, sit_down
from tests.rigging import ONE_FROM_GIN
from tests.server import Server


def test_the_tracker_and_the_moves_follow_the_deal(visit):
    me = visit()
    friend = me.sit_with(ONE_FROM_GIN)
    expect(me.page).to_have_title("● Your turn · Undercut")
    me.play("take")
    me.play("discard 2D")
    expect(me.page).to_have_title("Gin Rummy · Undercut")
    me.button("Tracker").click()
    expect(me.page.get_by_label("2 of diamonds, discarded")).to_be_visible()
    friend.until(lambda view: view["legal"])
    friend.play("take")
    for place in (
        "2 of diamonds, in your rival's",
        "king of hearts, yours",
        "10 of clubs, not seen",
    ):
        expect(me.page.get_by_label(place)).to_be_visible()
    me.page.keyboard.press("Escape")
    me.button("Score sheet and moves").click()
    expect(me.page.locator("#moves li")).to_contain_text(["took the K♥", "discarded", "South took"])


def test_a_host_can_turn_aids_off_for_both_seats(visit):
    host = visit()
    set_up(host, "friend", aids=False)
    host.button("Play a friend").click()
    for visitor in (host, sit_down(visit, host)):
        expect(visitor.button("Say")).to_be_visible()
        expect(visitor.button("Tracker")).to_have_count(0)


def test_tips_and_settings_are_remembered(visit):
    me = visit()
    me.sit_with(ONE_FROM_GIN, "bot")
    me.sees("Collect melds")
    me.button("Skip tips").click()
    me.button("Menu").click()
    me.page.get_by_label("Four colours").check()
    me.page.get_by_label("Sound").uncheck()
    me.page.reload()
    expect(me.card("2D").locator("svg")).to_have_css("color", "rgb(26, 92, 191)")
    expect(me.page.locator("#coach")).to_be_hidden()
    me.button("Menu").click()
    expect(me.page.get_by_label("Sound")).not_to_be_checked()


def test_phrases_reach_a_friend_unless_muted(visit):
    me = visit()
    friend = me.sit_with(ONE_FROM_GIN)
    say = f"/page/tables/{friend.table}/say"
    me.button("Say").click()
    me.button("Good luck").click()
    assert friend.until(lambda view: view["remark"])["remark"]["phrase"] == "good_luck"
    assert friend.player.request("POST", say, json={"phrase": "Anything"}).status_code == 422
    friend.player.request("POST", say, json={"phrase": "hello"})
    expect(me.page.locator("#remark")).to_have_text("South: Hello!")
    me.button("Menu").click()
    me.page.get_by_label("Rival's phrases").uncheck()
    friend.player.request("POST", say, json={"phrase": "ouch"})
    me.until(lambda view: view["remark"]["phrase"] == "ouch")
    assert "Ouch" not in me.page.locator("#remark").text_content()


def test_a_cancelled_table_has_a_friendly_page(visit):
    host = visit(permissions=["clipboard-read", "clipboard-write"])
    host.button("Play a friend").click()
    host.button("Copy link").click()
    host.sees("Copied")
    link = host.page.evaluate("navigator.clipboard.readText()")
    expect(host.page.get_by_label("QR code")).to_be_visible()
    host.button("Cancel this game").click()
    expect(host.button("Play a friend")).to_be_visible()
    guest = visit(link)
    guest.sees("This table has closed")
    guest.button("Play a bot").click()
    expect(guest.cards).to_have_count(10)


def test_a_hint_to_take_points_at_the_upcard_and_its_button(visit):
    gold = "rgb(243, 207, 114)"
    me = visit(size=PHONE)
    me.sit_with({"first": "AS 2S 3S 4H 4D 9C 7D JC QH KD", "upcard": "4C"}, "bot")
    expect(me.button("Draw")).to_have_css("background-color", gold)
    me.button("Hint").click()
    advice = me.page.locator("#advice")
    expect(advice).to_contain_text("Hint: take the 4♣", timeout=90_000)
    expect(advice).to_contain_text("Drawing has two chances to meld")
    expect(advice.locator(".inline-card", has_text="4♥")).to_have_css("color", "rgb(192, 33, 46)")
    expect(me.page.locator("#secondary")).to_have_css("background-color", gold)
    expect(me.button("Draw")).not_to_have_css("background-color", gold)
    expect(me.page.locator("#stock")).to_have_css("box-shadow", "none")
    expect(me.page.locator("#pile")).not_to_have_css("box-shadow", "none")
    me.play("take")
    expect(advice).to_be_hidden()
    expect(me.page.locator("#primary")).to_have_class(re.compile("gold"))


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_the_longest_hint_leaves_the_buttons_on_the_screen(visit, size):
    me = visit(size=size)
    me.sit_with(ONE_FROM_GIN, "bot")
    me.play("draw")
    hint = {"move": "knock 2D", "reason": "Discarding 10♠ gives it up. " * 9}
    me.page.route("**/hint", lambda route: route.fulfill(json=hint | {"step": me.view["step"]}))
    me.button("Hint").click()
    me.sees("Hint: knock")
    expect(me.button("Gin")).to_be_in_viewport(ratio=1)


def test_a_hint_while_offline_shows_one_red_notice(visit, tmp_path):
    with Server(tmp_path) as site:
        me = visit(site=site, size=PHONE)
        me.sit_with(ONE_FROM_GIN, "bot")
        site.kill()
        me.sees("No connection. Reconnecting")
        me.button("Hint").click()
        me.sees("Can't reach the server")
        assert me.page.locator(".notice.alert:visible").count() == 1
        me.sees("No connection. Reconnecting")
