from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.home import unfold
from tests.browser.visitor import PHONE
from tests.client import Player

API = "/api/v1/tournaments"
SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"


def test_an_evening_from_the_form_to_the_podium(visit, server):
    organiser = visit("/tournaments")
    organiser.sees("With 8 players, 5 rounds take about")
    organiser.page.get_by_label("Its name").fill("<i>Thursday</i>")
    organiser.page.get_by_label("Rounds").fill("2")
    assert_accessible(organiser)
    organiser.button("Make the tournament").dblclick()
    url = organiser.page.get_by_label("Link to this tournament").input_value()
    night = url.rpartition("/")[2]
    expect(organiser.page.get_by_role("heading", level=1)).to_have_text("<i>Thursday</i>")

    me, screen = visit(url, size=(320, 568)), visit(f"{url}/screen", size=(1280, 720))
    me.page.get_by_label("Your name").fill("Margaret")
    # Whomever she is drawn against has the widest of names.
    others = [Player(server, "W" * 39 + letter) for letter in "ABC"]
    for other in others:
        other.request("POST", f"{API}/{night}/join")
    # What she has typed outlasts the news.
    me.sees("Players: 3")
    me.button("Join").dblclick()
    me.sees("You're in, as Margaret")
    screen.sees("Margaret")

    def games():
        return others[0].request("GET", f"{API}/{night}").json()["games"]

    def split(games):
        ids = {other.id for other in others}
        return sorted(games, key=lambda game: ids.issuperset(game["players"]))

    organiser.button("Start with 4 players").click()
    organiser.page.click("#confirm-yes")
    me.sees("Going to your table")
    assert_accessible(me)
    assert not me.page.evaluate(SIDEWAYS)
    own, theirs = split(games())
    me.page.wait_for_url(f"**/t/{own['table']}")
    me.sees("This is round 1")
    screen.sees("Not at their table yet")
    rival = next(other for other in others if other.id in own["players"]).sit(own["table"])
    rival.until(lambda view: view["hand"])
    rival.play("resign")
    me.sees("Going there in")
    me.page.get_by_role("link", name="Back to the standings").click()
    me.sees("You won in round 1")

    # She is called from the table that she is watching, too.
    me.page.get_by_role("link", name="Watch").click()
    me.page.wait_for_url(f"**/t/{theirs['table']}/watch")
    unfold(organiser, "Settle a stuck game")
    organiser.sees("One game is still to finish")
    assert_accessible(organiser)
    organiser.button("A tie").click()
    organiser.page.click("#confirm-yes")
    screen.sees("Round 2 of 2")
    me.sees("Round 2: you play")
    me.page.goto("/rules")
    me.page.get_by_role("link", name="Go now").click()
    own, theirs = split(games()[2:])
    me.page.wait_for_url(f"**/t/{own['table']}")

    screen.context.set_offline(True)
    screen.sees("this may be out of date")
    screen.context.set_offline(False)
    for game in (own, theirs):
        next(o for o in others if o.id in game["players"]).sit(game["table"]).play("resign")
    me.page.goto(url)
    me.sees("You finished in place 1 of 4")
    for visitor in (me, screen):
        expect(visitor.page.locator(".podium .place-1")).to_contain_text("Margaret")
        assert_accessible(visitor)
        assert not visitor.page.evaluate(SIDEWAYS)
    expect(me.page.locator("a[href$='/replay']")).to_have_count(3)


def test_a_player_is_taken_back_to_the_standings_and_can_withdraw(visit, server):
    others = [Player(server) for _ in range(3)]
    night = others[0].request("POST", API, json={"name": "Night"}).json()["id"]
    me = visit("/", size=PHONE)
    me.page.request.post("/api/v1/players", data={"name": "Margaret"})
    me.page.request.post(f"{API}/{night}/join")
    for other in others:
        other.request("POST", f"{API}/{night}/join")
    others[0].request("POST", f"{API}/{night}/start")
    me.page.clock.install()
    me.page.reload()
    me.page.get_by_role("link", name="Round 1 ·").click()
    me.sees("This is round 1")
    table = me.page.url.rpartition("/")[2]
    (rival,) = [other for other in others if other.join(table).is_success]
    rival.sit(table).until(lambda view: view["hand"])
    me.resign()
    me.sees("You resigned")
    me.page.clock.run_for(17_000)
    me.page.wait_for_url(f"**/tournament/{night}")
    me.button("Withdraw").click()
    me.page.click("#confirm-yes")
    me.sees("You have withdrawn")
    expect(me.button("Come back in")).to_be_visible()
