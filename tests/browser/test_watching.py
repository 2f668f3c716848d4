"""Watching a table, in a browser."""

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.home import unfold
from tests.browser.visitor import PHONE, sit_down
from tests.rigging import ONE_FROM_GIN

FACES = "cards => cards.map(card => card.dataset.card).filter(name => name.length === 2)"


def test_a_watcher_is_seen_and_sees_no_hand_until_the_showdown(visit):
    player = visit()
    friend = player.sit_with(ONE_FROM_GIN, length="deal")
    watcher = visit(f"/t/{friend.table}", size=PHONE)
    watcher.page.get_by_role("link", name="Watch the game").click()
    watcher.sees("You are watching")
    expect(player.page.locator("#watchers")).to_have_text("1 watching")
    cards = watcher.page.locator("[data-card]")
    player.play("draw")
    watcher.sees("North drew")
    assert cards.evaluate_all(FACES) == ["KH"]
    assert_accessible(watcher)

    watcher.page.reload()
    watcher.sees("North drew")
    player.play("knock 2D")
    watcher.sees("North wins the game.")
    expect(watcher.card("TC")).to_be_visible()
    assert_accessible(watcher)
    watcher.page.get_by_role("link", name="Watch the replay").click()
    expect(watcher.page).to_have_url(f"/t/{friend.table}/replay")


def test_a_host_can_say_no_to_watchers(visit):
    host = visit()
    unfold(host, "Rules for a bot or friend", "More options")
    host.page.locator("[name=watch]").select_option("false")
    host.button("Play a friend").click()
    sit_down(visit, host)
    stranger = visit(host.page.url)
    stranger.sees("Its host has asked for no watchers.")
    assert stranger.page.goto(f"{host.page.url}/watch").status == 403
