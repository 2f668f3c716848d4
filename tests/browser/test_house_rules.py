from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.home import unfold
from tests.browser.visitor import PHONE

GIN = "AS 2S 3S 4H 4D 4C 7C 8C 9C TC"


def test_the_choice_is_remembered_and_the_friend_sees_it_before_sitting_down(visit):
    host = visit(size=PHONE)
    unfold(host, "Rules for a bot or friend")
    host.page.get_by_label("Rules").select_option("oklahoma")
    expect(host.page.get_by_label("To 150")).to_be_checked()
    host.page.get_by_text("More options").click()
    host.page.get_by_label("Gin bonus").fill("40")
    host.button("Play a friend").click()
    guest = visit(host.page.get_by_label("Link to this table").input_value())
    for rule in ("Oklahoma, with house rules", "First to 150", "Gin scores 40 plus"):
        guest.sees(rule)
    host.page.goto("/")
    host.sees("Oklahoma, with house rules")
    unfold(host, "Rules for a bot or friend")
    expect(host.page.get_by_label("Rules")).to_have_value("oklahoma")
    host.sees("1 changed")


def test_the_note_describes_the_game_that_will_be_played(visit):
    me = visit(size=PHONE)
    page, note = me.page, me.page.locator("#rules-note")
    unfold(me, "Rules for a bot or friend", "More options")
    page.get_by_label("Knock limit").fill("5")
    page.get_by_label("Target").fill("6")
    expect(note).to_have_text("Target must be a whole number from 25 to 500.")
    page.get_by_label("Target").fill("60")
    page.reload()
    unfold(me, "Rules for a bot or friend")
    page.get_by_label("Rules").select_option("straight")
    me.sees("Straight, with house rules")
    expect(note).to_have_text("First to 60 points wins. You may knock on 5 deadwood or less.")
    me.context.set_offline(True)
    page.get_by_label("Rules").select_option("oklahoma")
    expect(note).to_contain_text("Can't reach the server")
    me.context.set_offline(False)
    expect(note).to_contain_text("knock limit, up to 5")
    page.get_by_label("Rules").select_option("straight")
    me.button("Play a bot").click()
    view = me.until(lambda view: view["hand"])
    assert (view["rules"], view["target"], view["knock_limit"]) == ("straight", 60, 5)


def test_oklahomas_limit_stays_in_sight_after_the_upcard_has_gone(visit):
    me = visit(size=PHONE)
    friend = me.sit_with({"upcard": "6S"}, rules="oklahoma")
    me.sees("Take the 6♠︎, or pass.")
    assert_accessible(me)
    me.button("Pass").click()
    friend.until(lambda view: view["legal"])
    friend.play("take")
    me.sees("South took the 6♠")
    expect(me.page.locator("#goal")).to_contain_text("×2 Knock 6")
    me.page.click("#goal")
    me.sees("First upcard 6♠︎: knock 6, scores double")
    assert_accessible(me)


def test_big_gin_and_an_itemised_final_sheet(visit):
    me = visit(size=PHONE)
    me.sit_with({"first": GIN, "upcard": "JC"}, "bot", rules="traditional", settings={"target": 25})
    me.play("take")
    me.sees("All eleven cards meld!")
    me.button("Big Gin").click()
    me.sees("+ 31 for Big Gin")
    me.button("See the result").click()
    points = me.view["result"]["points"]
    expect(me.page.locator("#final-sheet tr:has(td)")).to_have_text(
        [
            f"1. Big Gin{points}",
            f"Shutout: points doubled{points}",
            "Match bonus100",
            "Deals won: 1 × 2525",
            f"Total{2 * points + 125}0",
        ]
    )
