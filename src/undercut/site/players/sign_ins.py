"""The devices that a player is signed in on, and the sockets that each has open here."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from undercut.cluster.node import Node
from undercut.site.players.user_agents import device_of
from undercut.store.devices import Device, Devices
from undercut.store.players import Player, hash_of

_LOOK_EVERY = 1.0
_NOTE_EVERY = 3600.0


class SignIns:
    """A device is known by its token's hash, which is no use for signing in."""

    def __init__(self, devices: Devices, node: Node) -> None:
        self._devices = devices
        self._node = node
        self._clock = node.clock
        self._sockets: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)
        self._unnoted: dict[str, str] = {}
        self._noted: set[str] = set()
        self._noted_since = node.clock.elapsed()

    def start(self) -> None:
        self._node.repeat("sign_outs", self._close_signed_out, _LOOK_EVERY)
        self._node.repeat("device_uses", self._store_uses, _LOOK_EVERY)

    def note_use(self, token: str, user_agent: str) -> None:
        """Stored later, and once an hour at most, so that no request waits for a write."""
        if (which := hash_of(token)) not in self._noted:
            self._noted.add(which)
            self._unnoted[which] = device_of(user_agent)

    @contextmanager
    def holding_socket(self, token: str, hang_up: Callable[[], None]) -> Iterator[None]:
        which = hash_of(token)
        self._sockets[which].append(hang_up)
        try:
            yield
        finally:
            self._sockets[which].remove(hang_up)
            if not self._sockets[which]:
                del self._sockets[which]

    async def devices(self, player: Player) -> list[Device]:
        await self._store_uses()
        return await self._devices.of_player(player.id)

    async def sign_out(self, player: Player, which: str) -> None:
        if await self._devices.sign_out(player.id, which, self._clock.now()):
            self._hang_up(which)

    async def exported(self, player: Player) -> list[dict[str, object]]:
        return [{"device": each.device, "used": each.used} for each in await self.devices(player)]

    def _hang_up(self, which: str) -> None:
        for hang_up in list(self._sockets.get(which, ())):
            hang_up()

    async def _close_signed_out(self) -> None:
        if self._sockets:
            for which in await self._devices.signed_out_lately(self._clock.now()):
                self._hang_up(which)

    async def _store_uses(self) -> None:
        if self._clock.elapsed() > self._noted_since + _NOTE_EVERY:
            self._noted, self._noted_since = set(), self._clock.elapsed()
        if self._unnoted:
            uses, self._unnoted = self._unnoted, {}
            await self._devices.note_uses(uses, self._clock.calendar())
