import re
from types import SimpleNamespace

import httpx
import pytest
from starlette.requests import HTTPConnection

from tests.client import Player
from tests.server import Server, run_undercut, shared_server
from undercut.web.addresses import Addresses, qr_code, shareable_url

PUBLIC = "https://gin.example.org:8443"


@pytest.fixture(scope="module")
def told(tmp_path_factory):
    with shared_server(tmp_path_factory, "--public-url", f"{PUBLIC.upper()}/") as site:
        yield site


def play(site, **headers):
    return httpx.post(f"{site.url}/play", data={"opponent": "friend"}, headers=headers)


def test_the_operator_is_told_which_address_links_will_use(told):
    assert f"links will use {PUBLIC}\n" in told.output


def invitation(site, **headers):
    """The origin of the link on a host's page, whose QR code must hold the same link."""
    host = Player(site)
    page = httpx.get(f"{site.url}/t/{host.create()}", headers=host.headers | headers).text
    link = re.search(r'id="link".*?value="(.*?)"', page)[1]
    assert qr_code(link) in page
    return link.partition("/t/")[0]


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("gin.example.org:443", "https://gin.example.org", 303),
        ("GIN.example.org", "https://gin.example.org:443", 303),
        ("[::1]:80", "http://[::1]", 303),
        ("gin.example.org:443", "http://gin.example.org", 403),
        ("gin.example.org", "https://gin.example.org.elsewhere.example", 403),
        ("gin.example.org", "https://gin.example.org:port", 403),
    ],
)
def test_an_origin_is_the_same_however_its_port_is_written(server, host, origin, status):
    assert play(server, Host=host, Origin=origin).status_code == status


@pytest.mark.parametrize("host", ["gin.example.org", "undercut"])
def test_a_proxy_that_changes_the_host_works_once_the_site_is_told_its_address(told, host):
    assert "Secure" in play(told, Host=host, Origin=PUBLIC).headers["set-cookie"]
    assert play(told, Host=host, Origin="https://elsewhere.example").status_code == 403
    assert invitation(told, Host=host) == PUBLIC
    player = Player(told)
    created = player.request("POST", "/api/v1/tables", json={"opponent": "bot"}).json()
    assert created["url"] == f"{PUBLIC}/t/{created['id']}"
    assert f"{PUBLIC}/link/" in player.request("POST", "/games/link").text
    player.sit(created["id"], origin=PUBLIC)


def test_untold_the_page_and_the_log_name_the_mismatch(tmp_path):
    with Server(tmp_path) as site:
        page = play(site, Host="gin.example.org", Origin=PUBLIC).text
    assert re.search(rf"came from {PUBLIC}, .* as gin\.example\.org\. .*--public-url", page)
    (line,) = [line for line in site.output.splitlines() if "origin_refused" in line]
    assert f'"{PUBLIC}"' in line and '"gin.example.org"' in line


@pytest.mark.parametrize(
    "sign", [{"X-Forwarded-Proto": "https"}, {"Referer": "https://gin.example.org/"}]
)
def test_behind_a_tls_proxy_that_is_not_trusted_links_are_https(server, sign):
    assert invitation(server, Host="gin.example.org", **sign) == "https://gin.example.org"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://example.org/gin/", "can't have a path"),
        ("gin.example.org", "an address like"),
        ("https://gin.example.org?x=1", "an address like"),
    ],
)
def test_an_address_that_cannot_work_is_refused_at_the_start(tmp_path, url, cause):
    run = run_undercut("serve", "--public-url", url, "--database", f"sqlite:///{tmp_path}/site.db")
    assert (run.returncode, len(run.stderr.splitlines()), cause in run.stderr) == (1, 1, True)


@pytest.mark.parametrize(
    ("host", "client", "expected"),
    [
        ("localhost:8000", "127.0.0.1", "http://192.168.1.9:8000"),
        # Into a container, and through a tunnel.
        ("localhost:8000", "172.17.0.1", "http://localhost:8000"),
        ("localhost:9000", "127.0.0.1", "http://localhost:9000"),
    ],
)
def test_the_machines_own_address_is_offered_only_to_its_own_browser(host, client, expected):
    app = SimpleNamespace(
        state=SimpleNamespace(addresses=Addresses(None, "http://192.168.1.9:8000"))
    )
    scope = {"type": "http", "path": "/", "app": app, "headers": [(b"host", host.encode())]}
    scope |= {"client": (client, 1), "server": ("0.0.0.0", 8000)}
    assert shareable_url(HTTPConnection(scope), "/t/x") == f"{expected}/t/x"
