"""Makes players, and knows them again by their tokens."""

from undercut.site.players.names import clean_name
from undercut.store.players import TRANSFER_SECONDS, Player, Players
from undercut.table.refusal import RefusedError

LINK_MINUTES = TRANSFER_SECONDS // 60


class Accounts:
    """There are no passwords: holding a token is being the player."""

    def __init__(self, players: Players) -> None:
        self._players = players

    async def create(self, typed_name: str) -> tuple[Player, str]:
        """With their token."""
        return await self._players.create(clean_name(typed_name))

    async def with_token(self, token: str) -> Player | None:
        return await self._players.with_token(token)

    async def rename(self, player: Player, typed_name: str) -> Player:
        return await self._players.rename(player, clean_name(typed_name))

    async def offer_link(self, player: Player) -> str:
        """A code that carries the player to another device."""
        return await self._players.transfer_code(player)

    async def accept_link(self, code: str) -> str:
        """A token for this device."""
        token = await self._players.redeem(code)
        if token is None:
            message = "This link has been used or has run out. Make a new one."
            raise RefusedError("not_found", message)
        return token
