from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def test_the_calculator_takes_typing_and_taps(visit):
    me = visit("/calculator", size=PHONE)
    me.page.get_by_label("Your hand").fill("as 2s 7x")
    me.sees("Can't read '7x'")
    me.page.get_by_label("Your hand").fill("as 2s 3s 4h 4d 4c 7c 8c 9c")
    me.sees("Deadwood: 0")
    me.button("2 of diamonds").click()
    me.sees("Deadwood: 2")
    me.page.get_by_label("Rival's hand").fill("10c jc ah 5h 6h 7h ks kh kd 4s")
    me.sees("Undercut! Rival scores 26")


def test_a_tap_loses_nothing_that_was_typed(visit):
    me = visit("/calculator", size=PHONE)
    mine, theirs = me.page.get_by_label("Your hand"), me.page.get_by_label("Rival's hand")
    mine.fill("AS 2S 3S 7J 7D 7C")
    me.button("7 of hearts").click()
    expect(mine).to_have_value("AS 2S 3S 7J 7D 7C 7H")
    me.sees("In “Your hand”: Can't read '7J'")
    expect(me.button("7 of clubs")).to_have_attribute("aria-pressed", "true")

    # Typing and more taps go on while the server has yet to answer.
    waiting = []
    me.page.route("**/page/calculate", lambda route: waiting.append(route), times=1)
    me.button("2 of spades").click()
    theirs.fill("kd oops")
    me.page.get_by_label("The rival's").check()
    me.button("7 of diamonds").click()
    expect(me.button("2 of spades")).to_have_attribute("aria-pressed", "false")
    waiting[0].continue_()
    expect(theirs).to_have_value("kd oops 7D")
    expect(mine).to_have_value("AS 3S 7J 7C 7H")

    me.context.set_offline(True)
    me.button("ace of clubs").click()
    me.sees("Can't reach the server")
    expect(me.button("ace of clubs")).to_have_attribute("aria-pressed", "false")
    expect(theirs).to_have_value("kd oops 7D")
    me.context.set_offline(False)

    theirs.fill("2d")
    for hand in ("AS 2S 3S 4H 4D 4C 7C 8C 9C KH 2D", "2D", "2D 7J"):
        me.page.locator("#answer").evaluate("answer => answer.replaceChildren()")
        mine.fill(hand)
        me.sees("2♦ is in both “Your hand” and “Rival's hand”")
    expect(theirs).to_have_attribute("aria-invalid", "true")
