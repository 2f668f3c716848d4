"""The bus within one process."""

from undercut.bus.interface import Listener
from undercut.bus.notifying import notify


class LocalBus:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    async def start(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def publish(self, table_id: str, version: int) -> None:
        for listener in self._listeners:
            notify(listener, table_id, version)

    async def close(self) -> None:
        self._listeners.clear()
