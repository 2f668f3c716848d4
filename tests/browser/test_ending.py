import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import PHONE, friends_at_a_table
from tests.rigging import ONE_FROM_GIN

REVERSED_OBSERVERS = ("this.#observers.push(", "this.#observers.unshift(")


def test_the_end_gives_the_record_the_best_move_and_the_next_level(visit):
    me = visit("about:blank", size=PHONE)

    # The whole game is played with the observers in the opposite order.
    def reverse(route):
        script = route.fetch()
        assert REVERSED_OBSERVERS[0] in script.text()
        route.fulfill(response=script, body=script.text().replace(*REVERSED_OBSERVERS))

    me.page.route("**/store.js", reverse)
    table = me.open_table("bot", length="deal", rules="straight")
    again = me.page.request.post("/api/v1/tables", data={"opponent": "bot", "length": "deal"})
    for each in (again.json()["id"], table):
        me.take_first_turn_with(each, ONE_FROM_GIN)
        me.play("draw")
        me.play("knock 2D")
        me.button("See the result").click()
    me.sees("you have won 2 and lost 0. That's 2 wins in a row.")
    expect(me.page.locator("#highlight")).to_contain_text("Your best move", timeout=90_000)
    expect(me.page.locator("#highlight")).to_contain_text("knock with the 2♦")
    assert_accessible(me)
    me.button("Try Gizmo, the Club bot").dblclick()
    view = me.until(lambda view: view["seats"][1]["level"] == "club")
    assert (view["rules"], view["target"]) == ("straight", None)
    assert me.page.evaluate("JSON.parse(localStorage['undercut.setup']).level") == "club"


@pytest.mark.parametrize("goes_back", [True, False])
def test_a_rematch_accepted_after_its_maker_went_away_leaves_nobody_waiting_blind(visit, goes_back):
    host, guest = friends_at_a_table(visit, size=PHONE)
    finished = host.page.url
    host.resign()
    guest.page.locator("#ending").get_by_label("Close").click()
    host.button("Rematch").click()
    guest.sees("North offers a rematch.")
    guest.button("See the result").click()
    host.page.wait_for_url(lambda url: url != finished)
    guest.until(lambda view: not view["seats"][1 - view["seat"]]["connected"])
    guest.button("Say “Good game”").click()
    guest.sees("North isn't at this table")

    host.page.goto(finished if goes_back else "about:blank")
    if goes_back:
        expect(host.page.locator("#rematch-offer")).to_have_text("You've offered a rematch")
    guest.button("Rematch").click()
    if goes_back:
        host.sees("You have both agreed to a rematch")
        expect(host.page.locator("#rival-left")).to_be_hidden()
        host.button("Rematch").click()
    else:
        expect(guest.page.locator("#lobby-title")).to_have_text("North has left the table")
        link = guest.page.get_by_label("Link to this table")
        expect(link).to_be_visible()
        host.page.goto(link.input_value())
    for visitor in (host, guest):
        visitor.until(lambda view: view["phase"] == "draw")
