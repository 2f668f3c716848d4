"""What the table offers besides the cards."""

from playwright.sync_api import expect

from tests.browser.home import set_up
from tests.browser.visitor import sit_down
from tests.rigging import ONE_FROM_GIN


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
    me.page.get_by_label("Friend's phrases").uncheck()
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
