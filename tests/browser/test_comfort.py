"""Settings for old eyes and quick hands, and taps that mustn't go astray."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, sit_down
from tests.rigging import FAR_FROM_MELDS, ONE_FROM_GIN

TOUCH = {"size": PHONE, "has_touch": True, "is_mobile": True}


def choose(me, *labels):
    me.button("Menu").click()
    for label in labels:
        me.page.get_by_label(label).check()
    me.page.keyboard.press("Escape")


def test_speed_and_large_print_apply_at_once_and_are_remembered(visit):
    me = visit(size=PHONE)
    me.sit_with(ONE_FROM_GIN, "bot")
    expect(me.page.locator("#rival-plate")).to_contain_text("Bolt Casual bot")
    rank = me.card("7C").locator("[href$=rank-7]:visible").first
    standard = rank.bounding_box()["height"]
    for change in (lambda: choose(me, "Large print", "Fast"), me.page.reload):
        with me.page.expect_websocket(lambda socket: "speed=fast" in socket.url):
            change()
        expect(me.card("7C").locator("use:visible")).to_have_count(2)
        assert rank.bounding_box()["height"] > 2 * standard


def test_quick_discard_throws_on_a_second_tap_and_keeps_its_guards(visit):
    me = visit(**TOUCH)
    friend = me.sit_with({"first": FAR_FROM_MELDS, "stock": "2C 3C 4C"})
    choose(me, "Quick discard")
    me.play("draw")
    me.card("KD").dblclick(position={"x": 12, "y": 30})
    assert friend.until(lambda view: view["legal"])["upcard"] == "KD"
    friend.play("draw")
    friend.play("discard 3C")
    me.button("Draw").tap()
    me.button(re.compile("Discard 4♣")).tap()
    assert friend.until(lambda view: view["legal"])["upcard"] == "4C"

    me.sit_with(ONE_FROM_GIN)
    me.play("draw")
    me.card("2D").dblclick(position={"x": 12, "y": 30})
    me.sees("This move throws it away")


def test_x_says_why_a_card_just_taken_stays(visit):
    me = visit()
    me.sit_with(ONE_FROM_GIN)
    me.page.keyboard.type("tx")
    me.sees("You just took the K♥")


def test_a_double_tap_on_gin_leaves_the_showdown_and_good_game_can_be_said(visit):
    me = visit(**TOUCH)
    friend = me.sit_with(ONE_FROM_GIN, length="deal")
    me.play("draw")
    me.pick("2D")
    # The second tap comes as the showdown is drawn, however slow the machine is.
    box = me.button("Gin").bounding_box()
    spots = [[box["x"] + box["width"] * part, box["y"] + 20] for part in (0.5, 0.55)]
    me.page.clock.install()
    me.page.clock.pause_at(me.page.evaluate("Date.now() / 1000 + 1"))
    me.page.touchscreen.tap(*spots[0])
    expect(me.button("See the result")).to_be_visible()
    me.page.touchscreen.tap(*spots[1])
    expect(me.page.locator("dialog[open]")).to_have_count(0)
    me.page.clock.resume()

    me.button("Say").tap()
    me.button("Nicely played").tap()
    me.button("See the result").tap()
    me.button("Say “Good game”").tap()
    assert friend.until(lambda view: view["remark"] and view["remark"]["phrase"] == "good_game")
    expect(me.page.locator("#ending")).to_contain_text("You: Good game")


def test_a_name_typed_while_waiting_is_kept_though_the_friend_sits_down_first(visit):
    host = visit(size=PHONE)
    host.button("Play a friend").click()
    host.page.locator("#lobby").get_by_label("Your name").fill("You")
    guest = sit_down(visit, host)
    expect(guest.page.locator("#rival-plate")).to_contain_text("Player “You”")
    host.page.goto("/")
    host.button("Play a friend").click()
    visit(host.page.get_by_label("Link to this table").input_value()).sees("“You” invites you")


def test_a_card_that_a_hint_picked_needs_two_taps_like_any_other(visit):
    me = visit(**TOUCH)
    me.sit_with({"first": FAR_FROM_MELDS, "stock": "2C"}, "bot")
    choose(me, "Quick discard")
    me.play("draw")
    me.button("Hint").tap()
    expect(me.page.locator("#advice")).to_contain_text("Hint: discard", timeout=90_000)
    card = me.page.locator("[data-hand] [aria-pressed=true]").get_attribute("data-card")
    me.pick(card)
    me.sees("again to discard it")
    me.pick(card)
    assert me.until(lambda view: len(view["log"]) > 1)["log"][1] == f"0 discard {card}"


def test_a_page_takes_no_tap_that_was_meant_for_the_page_before(visit):
    me = visit(**TOUCH)
    # However slow the machine is, the next page is just as young.
    me.page.add_init_script(
        "performance.now = () => 0; window.held = []; window.setTimeout = (job) => held.push(job)"
    )
    me.button("Play a friend").tap()
    cancel = me.button("Cancel this game")
    cancel.scroll_into_view_if_needed()
    box = cancel.bounding_box()
    me.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert cancel.inner_text() == "Cancel this game"
    me.page.evaluate("held[0]()")
    cancel.tap()
    me.sees("No account, download or ads")
