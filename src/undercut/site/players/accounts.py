"""Makes players, and knows them again by their tokens."""

from undercut.rules.errors import MalformedError
from undercut.site.players.codes import read_code
from undercut.site.players.names import clean_name, unlike_a_bot
from undercut.store.players import TRANSFER_SECONDS, Player, Players

LINK_MINUTES = TRANSFER_SECONDS // 60


class Accounts:
    """There are no passwords: holding a token is being the player."""

    def __init__(self, players: Players) -> None:
        self._players = players

    async def create(self, typed_name: str) -> tuple[Player, str]:
        """With their token."""
        return await self._players.create(clean_name(typed_name))

    async def with_token(self, token: str) -> Player | None:
        player = await self._players.with_token(token)
        # Earlier releases let a person have a bot's name.
        if player and (name := unlike_a_bot(player.name)) != player.name:
            return await self._players.rename(player, name)
        return player

    async def rename(self, player: Player, typed_name: str) -> Player:
        return await self._players.rename(player, clean_name(typed_name))

    async def offer_link(self, player: Player) -> str:
        """A code that carries the player to another device."""
        return await self._players.transfer_code(player)

    async def link_owner(self, typed: str) -> Player | None:
        """None if the code is mistyped, used or too old."""
        try:
            return await self._players.with_code(read_code(typed))
        except MalformedError:
            return None

    async def accept_link(self, typed: str) -> str | None:
        """A token for this device, if the code is good."""
        try:
            return await self._players.redeem(read_code(typed))
        except MalformedError:
            return None
