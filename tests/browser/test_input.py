"""Tap, drag and keyboard: each is enough for a whole game."""

import pytest
from playwright.sync_api import expect

from tests.browser.home import set_up
from tests.browser.visitor import PHONE
from tests.client import is_over, plain_move
from tests.rigging import FAR_FROM_MELDS, ONE_FROM_GIN

TOUCH = {"size": PHONE, "has_touch": True, "is_mobile": True}
LOOSE = {"first": FAR_FROM_MELDS, "stock": "2C", "upcard": "TS"}
FREEZE_MOTION = """{
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...options) {
        const animation = animate.apply(this, options);
        animation.pause();
        return animation;
    };
}"""


def play_a_game(me, make):
    set_up(me, "bot", one_deal=True)
    me.button("Play a bot").click()
    while not is_over(view := me.until(lambda view: view["legal"] or is_over(view))):
        verb, _, card = plain_move(view).partition(" ")
        expect(me.cards).to_have_count(len(view["hand"]))
        make(verb, card)
        me.until(lambda after, view=view: after["step"] > view["step"])
    me.sees("See the result")


def grip(locator):
    box = locator.bounding_box()
    return box["x"] + 20, box["y"] + box["height"] / 2


class Finger:
    """Real touch events, which Playwright offers only as taps."""

    def __init__(self, me):
        self._devtools = me.context.new_cdp_session(me.page)

    def press(self, locator):
        # A new page takes no touch for a moment. Playwright's own actions wait that out.
        expect(locator.page.locator(".arriving")).to_have_count(0)
        self._at = grip(locator)
        self._send("touchStart", self._at)

    def slide_to(self, point):
        (x, y), (to_x, to_y) = self._at, point
        for part in (0.25, 0.5, 0.75, 1):
            self._send("touchMove", (x + (to_x - x) * part, y + (to_y - y) * part))
        self._at = point

    def lift(self):
        self._send("touchEnd")

    def drag(self, source, target):
        point = grip(target)
        self.press(source)
        self.slide_to(point)
        self.lift()

    def _send(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def test_a_game_by_touch(visit):
    me = visit(**TOUCH)

    def tap(verb, card):
        if card:
            me.card(card).tap(position={"x": 12, "y": 30})
        me.page.tap({"draw": "#stock", "knock": "#secondary"}.get(verb, "#primary"))

    play_a_game(me, tap)


def test_a_game_by_drag(visit):
    me = visit(**TOUCH)
    finger = Finger(me)

    def drag(verb, card):
        if verb == "draw":
            finger.drag(me.page.locator("#stock"), me.cards.last)
        elif verb == "discard":
            finger.drag(me.card(card), me.page.locator("#pile"))
        else:
            me.play()

    play_a_game(me, drag)


def test_a_game_by_keyboard_without_letter_keys(visit):
    me = visit()
    keys = me.page.keyboard

    def reach(selector, key):
        for _ in range(30):
            if me.page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
                return
            keys.press(key)
        raise AssertionError(f"{key} never reached {selector}")

    def press(verb, card):
        if card:
            reach(f"[data-card='{card}'][aria-pressed=true]", "ArrowRight")
        reach({"draw": "#stock", "knock": "#secondary"}.get(verb, "#primary"), "Tab")
        keys.press("Enter")

    play_a_game(me, press)
    expect(me.button("See the result")).to_be_focused()


def test_letter_keys_and_the_preview(visit):
    me = visit()
    me.sit_with(ONE_FROM_GIN)
    me.page.keyboard.press("d")
    expect(me.card("TC")).to_have_accessible_name("10 of clubs, in a meld, just drawn")
    me.page.keyboard.press("End")
    expect(me.page.locator("#deadwood")).to_have_text("2 → 0")
    expect(me.button("Gin")).to_be_enabled()
    me.page.keyboard.press("k")
    me.sees("Gin! You score")
    expect(me.page.locator("#announcer")).to_contain_text("You knocked with the 2 of diamonds.")


def test_a_frame_in_mid_drag_leaves_the_card_under_the_finger(visit):
    me = visit(**TOUCH)
    friend = me.sit_with(LOOSE)
    me.play("draw")
    me.play("discard KD")
    finger, target = Finger(me), grip(me.card("QH"))
    finger.press(me.card("AH"))
    finger.slide_to((target[0] + 5, target[1] - 5))
    me.page.wait_for_timeout(100)
    held_at = me.card("AH").bounding_box()
    friend.until(lambda view: view["legal"])
    friend.play("take")
    me.sees("South took the K♦")
    assert me.card("AH").bounding_box() == held_at
    finger.slide_to(target)
    finger.lift()
    assert me.hand[-2:] == ["QH", "AH"]


def test_an_own_order_survives_a_draw_and_a_reload(visit):
    me = visit(**TOUCH)
    me.sit_with(LOOSE)
    me.button("Sort: melds").tap()
    assert "".join(card[1] for card in me.hand) == "CCDDDSSHHH"
    Finger(me).drag(me.cards.last, me.cards.first)
    order = me.hand
    assert order[0] == "QH"
    me.play("draw")
    me.page.reload()
    expect(me.cards).to_have_count(11)
    assert me.hand == [*order, "2C"]
    me.button("Sort: own").tap()
    assert me.hand[0] == "2C"


def test_slips_cost_nothing(visit):
    me = visit(**TOUCH)
    me.sit_with(ONE_FROM_GIN)
    me.pick("2D")
    me.play("draw")
    step = me.view["step"]
    for stray in ("#pile", "#primary", "#secondary", "#stock"):
        me.page.tap(stray, force=True)
    me.card("2D").dblclick()
    me.pick("2D")
    me.button("Discard").tap()
    me.sees("This move throws it away")
    me.button("Go back").tap()
    me.button("Menu").tap()
    me.button("Resign").tap()
    me.sees("Your rival wins the game")
    me.page.wait_for_timeout(200)
    assert me.view["step"] == step
    me.page.locator("#confirm-yes").tap()
    me.sees("You resigned")


@pytest.mark.parametrize(("preference", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_are_dealt_in_motion_unless_that_is_unwelcome_and_input_never_waits(
    visit, preference, moves
):
    me = visit("about:blank", size=PHONE, reduced_motion=preference)
    me.context.add_init_script(FREEZE_MOTION)
    me.sit_with(LOOSE)
    expect(me.cards).to_have_count(10)
    me.page.wait_for_timeout(100)
    assert me.cards.evaluate_all("cards => cards.every(c => c.getAnimations().length)") == moves
    me.play("draw")
    expect(me.cards).to_have_count(11)
