"""Slow, lost and blocked connections."""

import json

from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.rigging import FAR_FROM_MELDS
from tests.server import Server

LOOSE = {"first": FAR_FROM_MELDS, "stock": "2C", "upcard": "TS"}


def test_a_move_shows_before_the_server_has_it_and_comes_back_if_refused(visit):
    held = []

    def delay(route):
        site = route.connect_to_server()
        route.on_message(
            lambda text: held.append((route, site, text)) if "move" in text else site.send(text)
        )

    def next_move():
        while not held:
            me.page.wait_for_timeout(10)
        return held.pop()

    me = visit("about:blank", size=PHONE)
    me.page.route_web_socket("**/socket?*", delay)
    me.sit_with(LOOSE)
    me.page.click("#stock")
    expect(me.page.locator(".card.waiting")).to_be_visible()
    expect(me.page.locator("#stock")).to_have_text("30")
    me.page.keyboard.press("x")
    _, site, text = next_move()
    site.send(text)

    route, _, text = next_move()
    assert json.loads(text)["move"] == "discard 2C"
    expect(me.page.get_by_label("Discard pile: 2 of clubs")).to_be_visible()
    expect(me.cards).to_have_count(10)
    refusal = {"type": "error", "code": "rate_limited", "message": "Too many moves."}
    route.send(json.dumps({**refusal, "id": json.loads(text)["id"]}))
    me.sees("Too many moves.")
    expect(me.card("2C")).to_be_visible()
    expect(me.page.get_by_label("Discard pile: 10 of spades")).to_be_visible()


def test_offline_the_screen_shows_the_move_that_will_be_sent(visit, tmp_path):
    with Server(tmp_path) as site:
        me, sockets = visit(site=site, size=PHONE), []
        me.sit_with(LOOSE)
        me.play("draw")
        expect(me.cards).to_have_count(11)
        me.page.on("websocket", lambda socket: sockets.append(socket))
        site.kill()
        me.sees("No connection. Reconnecting")
        me.pick("2C")
        me.button("Discard").click()
        me.pick("QH")
        me.page.click("#pile", force=True)
        expect(me.page.locator("#prompt")).to_contain_text("Discarding the 2♣")
        expect(me.page.get_by_label("Discard pile: 2 of clubs")).to_be_visible()
        me.resign()
        me.sees("No connection, so you haven't resigned.")
        for _ in range(2):
            me.page.wait_for_event("requestfailed")
        # Each failed socket would make Firefox hold the next one back for longer.
        assert sockets == []
        site.start()
        assert me.until(lambda view: len(view["log"]) > 1)["log"][1] == "0 discard 2C"
        expect(me.page.locator("#offline")).to_be_hidden()
        assert me.view["resigned"] is None


def test_a_hint_that_failed_offline_stops_saying_so_on_reconnecting(visit, tmp_path):
    with Server(tmp_path) as site:
        me = visit(site=site, size=PHONE)
        me.sit_with(LOOSE, "bot")
        site.kill()
        me.sees("No connection. Reconnecting")
        # Otherwise the message might simply time out.
        me.page.evaluate(
            "const later = setTimeout; window.held = 0;"
            " window.setTimeout = (run, ms) => ms === 7000 ? void held++ : later(run, ms); null"
        )
        me.button("Hint").click()
        me.sees("Can't reach the server")
        assert me.page.evaluate("held") == 1
        site.start()
        expect(me.page.locator("#offline")).to_be_hidden()
        expect(me.page.locator("#trouble")).to_be_hidden()


def test_a_network_that_blocks_sockets_is_named(visit):
    me = visit("about:blank", size=PHONE)
    # As behind a proxy that drops the upgrade, the handshake gets a plain answer.
    me.page.add_init_script(
        "WebSocket = class extends WebSocket {"
        " constructor(url) { super(url.replace('/socket', '/plain')); } }"
    )
    me.page.goto("/")
    me.button("Play a bot").click()
    me.sees("A proxy or filter may be blocking it")
