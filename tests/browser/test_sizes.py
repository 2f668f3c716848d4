import pytest
from playwright.sync_api import expect

from tests.rigging import ONE_FROM_GIN

SIZES = [(320, 568), (375, 667), (667, 375), (768, 1024), (1440, 900)]
# The first ten, and the card drawn: the shapes that are hardest to fit in two rows.
HANDS = [
    ("AS 2S 3S 4S 7H 7D 7C 7S JD QD", "KD"),
    ("AS 2S 3S 5H 5D 5C 9C TC JC KH", "QD"),
    ("AS 2S 3S 4S 5S 6S 7S 8S 9S KH", "QD"),
    ("AH 3D 5S 6C 6H 8D 9S JC QH KD", "2C"),
]
# How many pixels across each card's middle a finger would actually land on it.
REACH = """cards => cards.map(card => {
    const box = card.getBoundingClientRect();
    let hits = 0;
    for (let x = box.left; x < box.right; x++) {
        hits += document.elementFromPoint(x, box.top + box.height / 2) === card;
    }
    return box.top >= 0 && box.bottom <= innerHeight ? hits : 0;
})"""
SCROLLS = """() => {
    const {scrollWidth, scrollHeight} = document.documentElement;
    return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""
LONG_HINT = {
    "move": "draw",
    "reason": "The king makes no meld, and a draw can complete one with six of the unseen cards.",
}
SETTLE = """async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}"""
COVERED = """() => {
    const boxes = selector => [...document.querySelectorAll(selector)]
        .map(each => [each, each.getBoundingClientRect()]);
    const words = boxes(".notice:not([hidden]), .verdict > div, #tools .tool");
    return boxes("[data-card]").filter(([, a]) => words.some(([, b]) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
    )).map(([card]) => card.dataset.card);
}"""
CUT_OFF = """() => [...document.querySelectorAll("button, a, p, h2, bdi, label, .role, dialog")]
    .filter(each => each.checkVisibility() && !each.closest(".unseen, .card"))
    .filter(each => {
        const {left, right} = each.getBoundingClientRect();
        return left < 0 || right > innerWidth + 0.5 || each.scrollWidth > each.clientWidth + 1;
    })
    .map(each => each.textContent.trim().slice(0, 40))"""


@pytest.mark.parametrize("size", SIZES)
def test_eleven_cards_each_give_a_finger_44_pixels_with_no_scrolling(visit, size):
    me = visit(size=size, has_touch=True)
    for first, drawn in HANDS:
        me.sit_with({"first": first, "stock": drawn}, "bot")
        me.play("draw")
        expect(me.cards).to_have_count(11)
        assert min(me.cards.evaluate_all(REACH)) >= 44, first
        assert not me.page.evaluate(SCROLLS)
        expect(me.button("Discard")).to_be_in_viewport(ratio=1)


def test_the_table_keeps_clear_of_the_notch_and_the_home_bar(visit):
    me = visit(size=(667, 375), has_touch=True)
    insets = {"left": 44, "right": 44, "bottom": 21}
    devtools = me.context.new_cdp_session(me.page)
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    me.sit_with({"first": HANDS[1][0], "stock": HANDS[1][1]}, "bot")
    me.play("draw")
    for button in me.page.locator("button:visible").all():
        box = button.bounding_box()
        assert 44 <= box["x"] <= 667 - 44 - box["width"]
        assert box["y"] + box["height"] <= 375 - 21


def test_no_page_scrolls_sideways_on_the_smallest_phone(visit):
    me = visit(size=SIZES[0])
    for path in ("/", "/rules", "/calculator", "/t/unknown"):
        me.page.goto(path)
        assert me.page.evaluate("document.documentElement.scrollWidth") == 320, path


@pytest.mark.parametrize(
    ("size", "text", "level"),
    [
        ((320, 568), "100%", "expert"),
        ((568, 320), "100%", "casual"),
        ((375, 667), "200%", "beginner"),
        ((1024, 768), "200%", "club"),
    ],
)
def test_no_notice_covers_a_card_and_no_words_are_cut_off(visit, size, text, level):
    def all_is_whole():
        me.page.evaluate(SETTLE)
        assert me.page.evaluate(COVERED) == []
        assert me.page.evaluate(CUT_OFF) == []

    me = visit(size=size, has_touch=True)
    me.sit_with(ONE_FROM_GIN, "bot", level=level, length="deal")
    me.page.locator(".score").evaluate_all("all => all.forEach(one => one.append('00'))")
    me.page.evaluate("size => { document.documentElement.style.fontSize = size; }", text)
    me.sees("Collect melds")
    all_is_whole()
    me.page.route(
        "**/hint", lambda route: route.fulfill(json={**LONG_HINT, "step": me.view["step"]})
    )
    me.button("Hint").click()
    me.sees(LONG_HINT["reason"])
    all_is_whole()
    for opener in me.page.locator("[data-opens]:visible").all():
        opener.click()
        all_is_whole()
        me.page.keyboard.press("Escape")
    me.play("draw")
    me.play("knock 2D")
    expect(me.button("See the result")).to_be_in_viewport(ratio=1)
    all_is_whole()
    me.button("See the result").click()
    all_is_whole()
