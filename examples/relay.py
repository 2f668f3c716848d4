"""Seats a program that acts like `undercut bot` at a live table."""

import argparse
import json
import shlex
import subprocess
import sys
import uuid
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect


def post(url: str, body: object, headers: dict[str, str]) -> Any:
    request = Request(
        url, json.dumps(body).encode(), {"Content-Type": "application/json", **headers}
    )
    try:
        with urlopen(request, timeout=30) as response:
            return json.load(response)
    except HTTPError as refusal:
        sys.exit(f"relay: {url} answered {refusal.code}: {refusal.read(200).decode().strip()!r}")


def sit_down(options: argparse.Namespace) -> tuple[str, dict[str, str]]:
    """Returns the socket's address, and the headers that open it."""
    address = urlsplit(options.url)
    if address.scheme not in ("http", "https"):
        sys.exit("relay: the address must start with http:// or https://.")
    api = f"{address.scheme}://{address.netloc}/api/v1"
    token = post(f"{api}/players", {"name": options.name}, {})["token"]
    headers = {"Authorization": f"Bearer {token}"}
    if address.path.startswith("/t/"):
        table = address.path.split("/")[2]
        post(f"{api}/tables/{table}/join", {}, headers)
    else:
        rival = {"opponent": "bot", "level": options.level} if options.level else {}
        wanted = {"opponent": "friend", "rules": options.rules, "length": options.length, **rival}
        created = post(f"{api}/tables", wanted, headers)
        table = created["id"]
        print(f"Playing at {created['url']}", flush=True)
    return f"ws{api.removeprefix('http')}/tables/{table}/socket?past=1", headers


def play(socket: ClientConnection, program: subprocess.Popen[bytes]) -> Any:
    """Returns the last view."""
    answered = None
    while True:
        line = socket.recv()
        frame = json.loads(line)
        if frame["type"] == "error" and frame["code"] != "stale":
            sys.exit(f"relay: the move was refused: {frame['message']}")
        if frame["type"] != "view":
            continue
        if frame["phase"] == "over":
            return frame
        # A view comes again when the rival connects or leaves, but its step stays the same.
        if frame["legal"] and frame["step"] != answered:
            answered = frame["step"]
            move = "next" if frame["phase"] == "showdown" else ask(program, frame)
            socket.send(json.dumps({"id": uuid.uuid4().hex, "step": answered, "move": move}))


def ask(program: subprocess.Popen[bytes], view: object) -> str:
    assert program.stdin and program.stdout
    program.stdin.write(json.dumps(view).encode() + b"\n")
    answer = program.stdout.readline()
    if not answer:
        sys.exit("relay: the program ended without a move.")
    return answer.decode().strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the site, to open a table; or a table's link, to join it")
    parser.add_argument("command", help="such as 'python examples/bot.py'")
    parser.add_argument("--level", help="play this built-in bot instead of waiting for a friend")
    parser.add_argument("--rules", default="standard")
    parser.add_argument("--length", default="match", choices=["match", "deal"])
    parser.add_argument("--name", default="My bot")
    options = parser.parse_args()
    command = shlex.split(options.command) or [""]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        try:
            address, headers = sit_down(options)
            with connect(address, additional_headers=headers) as socket:
                view = play(socket, program)
        finally:
            program.kill()
    seat, scores = view["seat"], view["scores"]
    print("Won" if view["winner"] == seat else "Lost", f"{scores[seat]} to {scores[1 - seat]}.")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, WebSocketException) as error:
        sys.exit(f"relay: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
