"""Bounded load from one process, on loopback: tables of players who move at a set pace."""

import asyncio
import random
import time
from collections.abc import Coroutine
from functools import partial
from typing import Any, NamedTuple

import httpx
import msgspec
from websockets.asyncio.client import ClientConnection, connect


class Frame(msgspec.Struct):
    type: str
    step: int = 0
    phase: str = ""
    legal: list[str] = []
    deadwood_after: dict[str, int] = {}


_decode = msgspec.json.Decoder(Frame).decode


class Players(NamedTuple):
    """How the people at the tables behave."""

    # The mean pause before a move, in seconds.
    think: float
    # The share who wait for gin, and so play long deals. The others knock at once.
    patient: float = 0
    # The share of discards before which they ask for a hint.
    hints: float = 0


class Load:
    """Latency runs from sending a move to its answer."""

    def __init__(self, ports: list[int], players: Players) -> None:
        self.ports, self.players = ports, players
        self.latencies: list[float] = []
        self.hint_latencies: list[float] = []
        self.seated = self.games = 0
        self.started = asyncio.Event()
        self._setting_up = asyncio.Semaphore(20)
        # Well within the server's 5 seconds, or a request could race the closing of its connection.
        limits = httpx.Limits(keepalive_expiry=2)
        self._http = httpx.AsyncClient(verify=False, timeout=60, limits=limits)

    async def pause(self) -> None:
        await self.started.wait()
        if self.players.think:
            await asyncio.sleep(random.uniform(0, 2 * self.players.think))

    async def open(
        self, port: int, path: str, token: str = "none", **options: Any
    ) -> ClientConnection:
        headers = {"Authorization": f"Bearer {token}"}
        url = f"ws://127.0.0.1:{port}{path}"
        options |= {"compression": None, "ping_interval": None, "proxy": None}
        return await connect(url, additional_headers=headers, open_timeout=60, **options)

    async def gin_table(self, level: str | None) -> None:
        """Real matches, one after another. With two nodes, the friends are on different ones."""
        async with self._setting_up:
            tokens = [(await self.post("players", {}))["token"] for _ in range(1 if level else 2)]
        is_first = True
        while True:
            wanted = {"opponent": "bot", "level": level} if level else {"opponent": "friend"}
            async with self._setting_up:
                table = (await self.post("tables", wanted, tokens[0]))["id"]
                if not level:
                    await self.post(f"tables/{table}/join", {}, tokens[1])
                path, ports = (
                    f"/api/v1/tables/{table}/socket",
                    random.sample(self.ports, len(self.ports)),
                )
                sockets = [
                    await self.open(ports[-n], path, token) for n, token in enumerate(tokens)
                ]
            self.seated += is_first
            is_first = False
            await asyncio.gather(*map(partial(self.gin_seat, table), tokens, sockets))
            self.games += 1

    async def relay_table(self, name: int) -> None:
        async with self._setting_up:
            sockets = [await self.open(self.ports[0], f"/{name}") for _ in range(2)]
        self.seated += 1
        for step in range(10**6):
            await self.pause()
            mover, sent = sockets[step % 2], time.monotonic()
            await mover.send(f'{{"id":"{step}","step":{step},"move":"draw"}}')
            await mover.recv()
            self.latencies.append(time.monotonic() - sent)
            for socket in sockets:
                await socket.recv()

    async def boardgame_table(self, name: int) -> None:
        """Socket.IO frames, as boardgame.io's own client sends them. Matches are 250 moves."""

        async def expect(socket: ClientConnection, start: str) -> None:
            while not (text := str(await socket.recv())).startswith(start):
                if text == "2":
                    await socket.send("3")

        for match in range(10**6):
            sockets = []
            for seat in range(2):
                socket = await self.open(self.ports[0], "/socket.io/?EIO=4&transport=websocket")
                await expect(socket, "0")
                await socket.send("40/count,")
                await expect(socket, "40")
                await socket.send(f'42/count,["sync","{name}-{match}","{seat}",null,2]')
                await expect(socket, '42/count,["sync"')
                sockets.append(socket)
            self.seated += match == 0
            for step in range(250):
                await self.pause()
                seat, sent = step % 2, time.monotonic()
                action = f'{{"type":"MAKE_MOVE","payload":{{"type":"add","playerID":"{seat}"}}}}'
                await sockets[seat].send(
                    f'42/count,["update",{action},{step},"{name}-{match}","{seat}"]'
                )
                await expect(sockets[seat], '42/count,["update"')
                self.latencies.append(time.monotonic() - sent)
                await expect(sockets[1 - seat], '42/count,["update"')
            await asyncio.gather(*(socket.close() for socket in sockets))

    def table_for(self, kind: str, name: int) -> Coroutine[None, None, None]:
        """`kind` is relay, boardgame.io, friends or a bot's level."""
        if kind == "relay":
            return self.relay_table(name)
        if kind == "boardgame.io":
            return self.boardgame_table(name)
        return self.gin_table(None if kind == "friends" else kind)

    async def gin_seat(self, table: str, token: str, socket: ClientConnection) -> None:
        answered, sent = -1, 0.0
        is_patient = random.random() < self.players.patient
        async for text in socket:
            frame = _decode(text)
            if frame.type == "ack":
                self.latencies.append(time.monotonic() - sent)
            elif frame.type == "error":
                raise RuntimeError(text)
            elif frame.phase == "over":
                break
            elif frame.step != answered and frame.legal:
                await self.pause()
                if frame.phase == "discard" and random.random() < self.players.hints:
                    await self._hint(table, token)
                answered, sent, move = frame.step, time.monotonic(), _choose(frame, is_patient)
                await socket.send(f'{{"id":"{answered}","step":{answered},"move":"{move}"}}')
        await socket.close()

    async def _hint(self, table: str, token: str) -> None:
        asked = time.monotonic()
        url = f"http://127.0.0.1:{self.ports[0]}/page/tables/{table}/hint"
        response = await self._http.post(url, headers={"Authorization": f"Bearer {token}"})
        response.raise_for_status()
        self.hint_latencies.append(time.monotonic() - asked)

    async def post(self, path: str, body: object, token: str = "none") -> Any:
        url = f"http://127.0.0.1:{random.choice(self.ports)}/api/v1/{path}"
        response = await self._http.post(
            url, json=body, headers={"Authorization": f"Bearer {token}"}
        )
        return response.raise_for_status().json()


def _choose(view: Frame, is_patient: bool) -> str:
    if view.phase != "discard":
        return view.legal[0]
    card = min(view.deadwood_after, key=view.deadwood_after.__getitem__)
    knocks = f"knock {card}" in view.legal and not (is_patient and view.deadwood_after[card])
    return f"knock {card}" if knocks else f"discard {card}"
