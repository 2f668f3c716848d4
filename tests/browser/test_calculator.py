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
