"""What people upload can delay neither the site's own games nor, once they hang up, each other."""

import socket
from contextlib import ExitStack

import httpx

from tests.client import Player
from tests.games import played_game
from tests.server import Server, wait_until
from undercut.records.writer import write_record
from undercut.site.archive.uploads import UPLOADS

RECORD = write_record(played_game(1)).encode()


def test_stuck_uploads_delay_no_game_are_bounded_and_end_with_their_clients(tmp_path):
    with Server(tmp_path) as site, ExitStack() as clients:

        def upload():
            return httpx.post(f"{site.url}/page/records/replay", content=RECORD, timeout=60)

        def is_refused():
            try:
                return httpx.post(f"{site.url}/page/records/replay", timeout=1).status_code == 429
            except httpx.TimeoutException:
                return False

        others = wait_until(site.workers)
        assert upload().status_code == 200
        (worker,) = set(site.workers()) - set(others)
        worker.suspend()
        clients.callback(worker.resume)
        head = f"POST /page/records/review HTTP/1.1\r\nHost: x\r\nContent-Length: {len(RECORD)}"
        with ExitStack() as hanging:
            for _ in range(2 * UPLOADS.most_queued):
                client = hanging.enter_context(socket.create_connection(("127.0.0.1", site.port)))
                client.sendall(f"{head}\r\n\r\n".encode() + RECORD)
            wait_until(is_refused)
            retry = f"{site.url}/page/records/retry?deal=1&move=0"
            assert httpx.post(retry, content=RECORD).status_code == 429
            seat = Player(site).sit_to_draw()
            seat.play("draw")
            seat.play("resign")
            retry = f"/page/tables/{seat.table}/retry?deal=1&move=0"
            assert seat.player.request("POST", retry).status_code == 200
            for path in ("/api/v1/tables/{}/record", "/page/tables/{}/replay", "/games/export"):
                assert seat.player.request("GET", path.format(seat.table)).status_code == 200
        # The worker is still frozen, so only ending the jobs can have made room.
        wait_until(lambda: not is_refused())
        clients.close()
        assert upload().status_code == 200
    assert "Traceback" not in site.output
