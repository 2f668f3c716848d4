"""Carrying a player to another device, and what that device is told once they are gone."""

import re
from hashlib import sha256

import httpx

from tests.client import Player
from tests.rigging import sql
from tests.server import Server


def offered(player):
    """The code as it is shown, and the link."""
    page = player.request("POST", "/games/link").text
    code = re.sub("<.*?>", "", re.search(r'id="code".*?>(.*)</p>', page)[1])
    return code, re.search(r'id="link".*?value="(.*?)"', page)[1]


def heading(response):
    return response.status_code, re.search("<h1>(.*?)</h1>", response.text)[1]


def test_a_code_is_taken_however_it_is_typed_and_looking_never_uses_it(tmp_path, database_url):
    with Server(tmp_path, database=database_url) as site:
        owner, phone = Player(site, "Traveller"), httpx.Client(base_url=site.url)
        code, link = offered(owner)
        assert re.fullmatch("([B-Z]{4} ){2}[B-Z]{4}", code)
        for typed in (code, f" {code.lower().replace(' ', '–')}\u200b", link, f"Try <{link}?x>."):
            found = phone.post("/link", data={"code": typed}, follow_redirects=True)
            assert (heading(found), found.url.path) == (
                (200, "Bring your games here"),
                httpx.URL(link).path,
            )
        for typed, status, cause in (
            ("BBBB BBBB BBBB", 404, "is mistyped"),
            (code[:-1], 422, "12 letters"),
            (owner.token, 404, "is mistyped"),
        ):
            refused = phone.post("/link", data={"code": typed})
            assert (refused.status_code, cause in refused.text) == (status, True)
            assert f'value="{typed}"' in refused.text
        for method in ("GET", "POST"):
            own = owner.request(method, httpx.URL(link).path)
            assert heading(own) == (200, "This is your own link")

        owner.create()
        arrived = phone.post(link, follow_redirects=True)
        assert arrived.history[0].status_code == 303
        assert "<bdi>Traveller</bdi>" in arrived.text and "1 game in play" in arrived.text
        assert phone.get("/games/export").json()["player"]["name"] == "Traveller"
        _, expired = offered(owner)
        sql(database_url, "UPDATE tokens SET expires = expires - 601")
        for dead in (link, expired, "/link/nonsense"):
            for response in (phone.get(dead), phone.post(dead)):
                assert heading(response) == (404, "This link no longer works")
                assert "Use this device" not in response.text
        phone.close()


def test_a_code_from_an_earlier_release_can_be_pasted(server):
    player, code = Player(server, "Early"), "0123456789abcdef" * 3
    owner = player.request("GET", "/games/export").json()["player"]["id"]
    row = {"hash": sha256(code.encode()).hexdigest(), "owner": owner}
    sql(server.database, "INSERT INTO tokens VALUES (:hash, :owner, 1e12, NULL, NULL)", **row)
    typed = {"code": f"https://gin.example/link/{code}"}
    assert "Early" in httpx.post(f"{server.url}/link", data=typed, follow_redirects=True).text


def test_every_way_to_try_a_code_spends_from_one_limit(tmp_path):
    with Server(tmp_path, limits=True) as site, httpx.Client(base_url=site.url) as guesser:
        guess = "b" * 12
        assert any(guesser.get(f"/link/{guess}").status_code == 429 for _ in range(600))
        for path in ("/link", f"/link/{guess}"):
            tries = [guesser.post(path, data={"code": guess}) for _ in range(20)]
            assert any("Too many tries at signing in" in each.text for each in tries)


def test_a_second_device_is_told_in_plain_words_that_its_player_is_gone(server):
    player = Player(server)
    table = player.create()
    player.request("POST", "/games/delete")
    with httpx.Client(base_url=server.url, cookies={"undercut": player.token}) as tablet:
        for method, path in (
            ("POST", "/games/link"),
            ("POST", "/games/delete"),
            ("GET", "/games/export"),
            ("GET", "/page/me/progress"),
            ("POST", f"/page/tables/{table}/rematch"),
            ("POST", f"/api/v1/tables/{table}/cancel"),
        ):
            response = tablet.request(method, path, headers={"Origin": server.url})
            assert (response.status_code, "deleted yourself" in response.text) == (401, True)
    assert "cookies" in httpx.get(f"{server.url}/games/export").text
    assert "Bearer TOKEN" in player.join(table).json()["message"]
