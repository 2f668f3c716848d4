import json
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.client import Player, seated_friends
from tests.server import Server, shared_server, wait_until
from undercut.site.play.seating import MOST_OPEN_TABLES
from undercut.table.refusal import RefusedError
from undercut.web import limits

ELSEWHERE = "https://elsewhere.example"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with shared_server(tmp_path_factory, limits=True) as site:
        yield site


def allowed_before_refusal(send, most):
    for count in range(most):
        if (response := send(count)).status_code == 429:
            assert response.json()["code"] == "rate_limited"
            assert 1 <= int(response.headers["Retry-After"]) <= 60
            return count
    raise AssertionError("never refused")


def metric(server, name):
    text = httpx.get(f"{server.url}/metrics").text
    return float(re.search(rf"^{re.escape(name)} (.+)$", text, re.M)[1])


def test_a_bucket_allows_its_burst_then_refills(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    guard, rate = limits.Limits(enforced=True), limits.Rate("things", 3, 60)
    for who in ("a", "a", "a", "b"):
        guard.spend(rate, who)
    with pytest.raises(RefusedError, match="3 at once, then 60 a minute"):
        guard.spend(rate, "a")
    now[0] += 1
    guard.spend(rate, "a")


def test_a_flood_of_frames_is_refused_and_the_socket_stays_open(guarded):
    mover, _ = seated_friends(guarded)
    for number in range(600):
        mover.socket.send(json.dumps({"id": str(number), "step": 1, "move": "?"}))
    replies = [mover.receive() for _ in range(600)]
    assert [reply["id"] for reply in replies] == [str(number) for number in range(600)]
    assert {reply["code"] for reply in replies[: limits.FRAMES.burst]} == {"malformed"}
    assert "rate_limited" in {reply["code"] for reply in replies}
    time.sleep(0.2)
    mover.play("draw")


def test_tables_sockets_and_reviews_are_limited(guarded):
    player = Player(guarded)
    table = player.create("bot")
    seats = [player.sit(table) for _ in range(limits.MOST_SOCKETS)]
    with pytest.raises(InvalidStatus, match="429") as refusal:
        player.sit(table)
    assert refusal.value.response.headers["Retry-After"]
    seats[0].close()
    wait_until(lambda: metric(guarded, "undercut_sockets") < limits.MOST_SOCKETS)
    player.sit(table)
    with httpx.Client(base_url=guarded.url, headers=player.headers) as http:
        made = allowed_before_refusal(
            lambda _: http.post("/api/v1/tables", json={"opponent": "bot"}), 40
        )
        assert made >= limits.TABLES.burst - 1
        assert allowed_before_refusal(lambda _: http.get("/page/tables/none/review"), 200) >= 100
    host = Player(guarded)
    joins = allowed_before_refusal(lambda _: player.join(host.create()), 25)
    assert 1 + made + joins == MOST_OPEN_TABLES


@pytest.mark.parametrize("trusted", [False, True])
def test_a_school_fits_and_only_a_trusted_proxy_can_name_other_addresses(tmp_path, trusted):
    flags = ("--trusted-proxy", "127.0.0.1") if trusted else ()
    with Server(tmp_path, *flags, limits=True) as site, httpx.Client(base_url=site.url) as http:

        def sign_up(address):
            forwarded = {"X-Forwarded-For": address, "X-Forwarded-Proto": "https"}
            return http.post("/api/v1/players", json={}, headers=forwarded)

        assert ("Secure" in sign_up("192.0.2.1").headers["set-cookie"]) == trusted
        assert allowed_before_refusal(lambda _: sign_up("192.0.2.1"), 400) >= 299
        others = [sign_up(f"192.0.2.{n}").status_code for n in range(2, 12)]
        assert (429 not in others) == trusted


def test_another_sites_page_cannot_write_or_open_a_socket(server):
    player = Player(server)
    table = player.create("bot")
    by_cookie = {"Cookie": f"undercut={player.token}"}
    for origin, status in ((ELSEWHERE, 403), ("null", 403), (server.url, 201)):
        headers = by_cookie | {"Origin": origin}
        response = httpx.post(
            f"{server.url}/api/v1/tables", json={"opponent": "bot"}, headers=headers
        )
        assert response.status_code == status
    assert (
        httpx.post(
            f"{server.url}/games/delete", headers=by_cookie | {"Origin": ELSEWHERE}
        ).status_code
        == 403
    )
    player.headers = by_cookie
    with pytest.raises(InvalidStatus, match="403"):
        player.sit(table, origin=ELSEWHERE)
    player.sit(table, origin=server.url)
    assert "default-src 'none'" in httpx.get(server.url).headers["content-security-policy"]


def test_bodies_and_frames_past_their_size_are_cut_off(server):
    player = Player(server)
    chunked = player.request("POST", "/api/v1/players", content=iter([b" " * 3000] * 3))
    assert (chunked.status_code, chunked.json()["code"]) == (413, "too_large")
    assert (
        player.request("POST", "/page/records/replay", content=b" " * 1_000_001).status_code == 413
    )
    seat = player.sit(player.create())
    with pytest.raises(ConnectionClosed):
        seat.answer("x" * (2**20 + 1))


def test_a_reader_that_stalls_is_dropped_and_holds_nobody_up(server):
    mover, other = seated_friends(server)
    stalled_before = metric(server, "undercut_stalled_sockets_total")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", server.port))
    stalled = other.player.sit(other.table, sock=narrow, max_queue=1, ping_interval=None).socket
    refusable = json.dumps({"id": "x" * 64, "step": 1, "move": "?"})

    def provoke_unread_answers():
        with suppress(ConnectionClosed):
            for _ in range(2000):
                stalled.send(refusable)
        return metric(server, "undercut_stalled_sockets_total") > stalled_before

    mover.play("draw")
    wait_until(provoke_unread_answers, 60)
    mover.play()
    assert len(other.until(lambda view: view["legal"])["log"]) == 2


def test_the_api_keeps_to_its_openapi_spec(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,"
    checks += "response_schema_conformance,negative_data_rejection,ignored_auth"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--checks", checks, "--max-examples", "30", "--seed", "1"]
    command += ["--generation-database", "none"]
    command += ["--header", f"Authorization: Bearer {Player(server).token}"]
    run = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert run.returncode == 0, run.stdout
