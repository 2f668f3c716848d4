"""Recovery codes and devices. Passkeys need a browser: see tests/browser/test_signing_in.py."""

import re
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.client import Player
from tests.rigging import everything_in
from undercut.store.players import hash_of


def new_code(player):
    return " ".join(player.request("POST", "/page/me/recovery-code").json()["groups"])


@pytest.fixture
def browser(server):
    def opened(player=None):
        client = stack.enter_context(httpx.Client(base_url=server.url, follow_redirects=True))
        if player:
            client.cookies.set("undercut", player.token, "127.0.0.1")
        return client

    with ExitStack() as stack:
        yield opened


def sign_in(client, code, **choice):
    asked = client.post("/link", data={"code": code})
    return client.post(asked.url, data=choice) if asked.is_success else asked


def who(client):
    return client.get("/api/v1/me").json().get("id")


def test_a_recovery_code_works_until_it_is_replaced_and_is_never_stored(server, browser):
    north = Player(server)
    code = new_code(north)
    for typed in (code, code.lower().replace(" ", "-")):
        sign_in(device := browser(), typed)
        assert who(device) == north.id
    held = everything_in(server.database) + north.request("GET", "/games/export").text
    assert code.replace(" ", "") not in held
    newer = new_code(north)
    assert "a newer one has replaced it" in sign_in(browser(), code).text
    assert north.me["id"] == north.id
    north.request("POST", "/games/delete")
    assert sign_in(browser(), newer).status_code == 404


@pytest.mark.parametrize("merge", [True, False])
def test_a_guests_games_come_along_only_if_asked(server, browser, merge):
    north, guest = Player(server), Player(server, "Visitor")
    table, device = guest.create("bot"), browser(guest)
    sign_in(device, new_code(north), merge=merge)
    assert who(device) == north.id
    assert (table in north.request("GET", "/").text) == merge
    assert guest.me["id"] == (north.id if merge else guest.id)


def test_a_player_with_a_way_back_in_is_never_merged_away(server, browser):
    north, south = Player(server), Player(server, "South")
    own_code, device = new_code(south), browser(south)
    sign_in(device, new_code(north), merge=True)
    assert who(device) == north.id
    sign_in(device, own_code)
    assert who(device) == south.id


def test_signing_a_device_out_ends_its_token_and_its_sockets(server, browser):
    north = Player(server)
    seat, device = north.sit(north.create()), browser()
    device.headers["User-Agent"] = "Mozilla/5.0 (Android 14; rv:128.0) Gecko/128.0 Firefox/128.0"
    sign_in(device, new_code(north))
    page = device.get("/account").text
    assert "Firefox on Android" in page
    assert hash_of(north.token) in re.findall(r'name="which" value="(\w+)"', page)

    which = {"which": hash_of(north.token)}
    Player(server).request("POST", "/account/sign-out", data=which)
    assert north.me["id"] == north.id
    for _ in range(2):
        assert device.post("/account/sign-out", data=which).is_success
    with pytest.raises(ConnectionClosed):
        seat.until(lambda _: False)
    assert north.request("GET", "/api/v1/me").status_code == 401
    assert who(device) == north.id


@pytest.mark.parametrize("path", ["/page/me/passkeys", "/page/passkeys/sign-in"])
@pytest.mark.parametrize(
    "answer", [{}, {"id": 1}, {"id": "AA", "rawId": "AA", "type": "public-key", "response": {}}]
)
def test_a_broken_passkey_answer_is_refused(server, path, answer):
    assert Player(server).request("POST", path, json=answer).json()["code"] == "malformed"
