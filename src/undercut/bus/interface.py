"""What a node needs of a bus."""

from collections.abc import Callable
from typing import Protocol

Listener = Callable[[str, int], None]


class Bus(Protocol):
    async def start(self, listener: Listener) -> None:
        """Calls the listener with each table id and version published, perhaps its own too."""

    def publish(self, table_id: str, version: int) -> None:
        """Never blocks and never fails."""

    async def close(self) -> None: ...
