"""What becomes of a link to the site: in a chat, in a search engine, and at the other end."""

import re
import struct
from html import unescape
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import httpx

from tests.client import Player, is_over, seated_friends
from tests.rigging import everything_in

AS_BROWSER = {"Accept": "text/html,*/*"}


def tags_at(server, path):
    response = httpx.get(server.url + path)
    assert response.status_code == 200
    found = re.findall(r'<meta (?:property|name)="(\S+)" content="([^"]*)">', response.text)
    return {name: unescape(content) for name, content in found}


def preview_at(server, path):
    tags = tags_at(server, path)
    assert tags["og:url"] == server.url + path
    return tags["og:title"], tags["og:description"]


def test_each_public_page_has_a_preview_with_a_picture(server):
    for path in ("/", "/rules", "/about"):
        assert all(preview_at(server, path))
    tags = tags_at(server, "/")
    picture = httpx.get(tags["og:image"]).content
    assert (picture[1:4], struct.unpack(">II", picture[16:24])) == (b"PNG", (1200, 630))
    assert len(picture) < 100_000
    assert tags["twitter:card"] == "summary_large_image"


def test_an_invitation_previews_its_real_rules(server):
    table = Player(server, '"><b>Sam').create(rules="straight", settings={"target": 60})
    title, description = preview_at(server, f"/t/{table}")
    assert title == '"><b>Sam invites you to Gin Rummy'
    assert description.startswith("First to 60 points wins. Only gin ends a deal")


def test_previews_follow_a_game_to_its_rematch(server):
    north, south = sorted(seated_friends(server), key=lambda seat: seat.view["seat"])
    path = f"/t/{north.table}"
    assert preview_at(server, path) == ("Gin Rummy: North v South", "This game is in play.")
    assert "nothing to replay" in preview_at(server, f"{path}/replay")[1]
    south.play("resign")
    north.until(is_over)
    assert preview_at(server, path)[1] == "North won when South resigned."
    title, description = preview_at(server, f"{path}/replay")
    assert title == "Gin Rummy replay: North v South"
    assert description.startswith("North won when South resigned. Step through")
    south.player.request("POST", f"/page/tables/{north.table}/rematch")
    offered = re.search(r'href="(/t/\w+)"', south.player.request("GET", "/").text)[1]
    for link in (path, offered):
        assert preview_at(server, link)[0] == "South offers North a rematch at Gin Rummy"
    assert "Sit down" in north.player.request("GET", offered).text
    assert "Sit down" not in Player(server).request("GET", offered).text


def test_a_finished_game_previews_its_score_and_names_the_bot_as_one(server):
    seat = Player(server).sit_to_draw(length="deal")
    view = seat.play_until(is_over)
    names, scores, won = ("North", "Bolt · Casual bot"), view["scores"], view["winner"]
    told = f"{names[won]} beat {names[1 - won]}, {scores[won]} to {scores[1 - won]}."
    assert preview_at(server, f"/t/{seat.table}")[1] == told


def test_two_players_of_one_name_are_told_apart(server):
    host, guest = Player(server, "Guest"), Player(server, "Guest")
    guest.join(table := host.create())
    page = httpx.get(f"{server.url}/t/{table}").text
    assert f"<bdi>Guest #{host.me['tag']}</bdi> and <bdi>Guest #{guest.me['tag']}</bdi>" in page


def test_search_engines_are_kept_from_tables_but_chat_apps_are_not(server):
    robots = RobotFileParser(f"{server.url}/robots.txt")
    robots.read()
    table = f"/t/{Player(server).create()}"
    for path in (table, f"{table}/replay", "/games", "/link/code", f"/api/v1/tables/{table[3:]}"):
        assert not robots.can_fetch("Googlebot", path)
        assert robots.can_fetch("Twitterbot/1.0", path) == path.startswith("/t/")
        assert httpx.get(server.url + path).headers["x-robots-tag"] == "noindex"
    assert robots.can_fetch("facebookexternalhit/1.1", tags_at(server, table)["og:image"])
    (sitemap,) = robots.site_maps()
    listed = [url[0].text for url in ElementTree.fromstring(httpx.get(sitemap).content)]
    assert f"{server.url}/rules" in listed
    for url in listed:
        page = httpx.get(url)
        assert (page.status_code, page.headers.get("x-robots-tag")) == (200, None)
        assert robots.can_fetch("Googlebot", url)


def test_the_home_pages_claims_lead_to_their_explanations(server):
    links = re.findall(r'href="(/\w+)#([\w-]+)"', httpx.get(server.url).text)
    assert len(links) == 3
    for path, section in links:
        assert f'id="{section}"' in httpx.get(server.url + path).text


def test_a_link_that_took_punctuation_along_still_arrives(server):
    table = f"{server.url}/t/{Player(server).create()}"
    for url in (table, f"{table}/replay"):
        for tail in (".", ")", ").", ",", "!", "%22", "%3E", "。", "%E2%80%8B", "%20", "*", "/"):
            arrived = httpx.get(url + tail, follow_redirects=True)
            assert (arrived.status_code, str(arrived.url)) == (200, url), tail
    assert httpx.get(f"{server.url}/t/nowhere.", follow_redirects=True).status_code == 404


def test_a_browser_that_keeps_no_cookie_becomes_no_player(server):
    form = {"opponent": "friend", "name": "Never kept"}
    host = Player(server)
    device_link = re.search(r"/link/\w+", host.request("POST", "/games/link").text)[0]
    for path in ("/play", f"/t/{host.create()}", device_link):
        first = httpx.post(server.url + path, data=form, headers=AS_BROWSER)
        second = httpx.post(server.url + first.headers["location"], data=form, headers=AS_BROWSER)
        assert (first.status_code, second.status_code) == (307, 403)
        assert "needs its cookie" in second.text
    assert httpx.get(server.url + device_link).status_code == 200
    assert "Never kept" not in everything_in(server.database)


def test_a_guest_keeps_their_number_from_game_to_game(server):
    with httpx.Client(base_url=server.url, headers=AS_BROWSER, follow_redirects=True) as browser:
        forms = [{"opponent": "friend", "name": name} for name in ("", "\u3164")]
        first, second = (browser.post("/play", data=form).url.path for form in forms)
    title = preview_at(server, first)[0]
    assert re.fullmatch(r"Guest \d{4} invites you to Gin Rummy", title)
    assert preview_at(server, second)[0] == title


def test_only_a_form_with_a_name_field_changes_the_name(server):
    player = Player(server, "Sam")

    def host_after(**fields):
        opened = player.request("POST", "/play", data={"opponent": "friend", **fields})
        return preview_at(server, opened.headers["location"])[0].split()[0]

    assert [host_after(), host_after(name="Jo"), host_after(name="")] == ["Sam", "Jo", "Guest"]
