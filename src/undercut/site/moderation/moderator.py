"""What whoever runs the site can see and do. It needs only the database."""

import time

from undercut.site.moderation.renaming import RENAME_JOB
from undercut.site.players.names import clean_name
from undercut.store.complaints import Report
from undercut.store.follow_ups import FollowUp
from undercut.store.moderation import Accuracy, Moderation, Profile
from undercut.table.refusal import RefusedError
from undercut.table.tags import tag_of

MOST_LISTED = 200
# docs/hosting.md says how these were chosen.
LEAD_DAYS, FEWEST_DECISIONS, TOO_GOOD = 90, 200, 0.1
_SHORTEST_ID = 6
_MOST_NAMESAKES = 10_000


class Moderator:
    """A player is given by their id, or by enough of its start."""

    def __init__(self, moderation: Moderation) -> None:
        self._moderation = moderation

    async def reports(self, with_closed: bool) -> list[tuple[Report, Profile, Profile]]:
        """Each with whom it is about, and whom it is from."""
        reports = await self._moderation.reports(MOST_LISTED, with_closed)
        known = await self._profiles(
            [who for each in reports for who in (each.reported, each.player)]
        )
        return [
            (each, known[each.reported], known[each.player])
            for each in reports
            if known.keys() >= {each.reported, each.player}
        ]

    async def leads(self) -> list[tuple[Accuracy, Profile]]:
        since = time.time() - LEAD_DAYS * 24 * 3600
        found = await self._moderation.most_accurate(since, FEWEST_DECISIONS, TOO_GOOD, MOST_LISTED)
        known = await self._profiles([each.player for each in found])
        return [(each, known[each.player]) for each in found if each.player in known]

    async def find(self, typed: str) -> list[Profile]:
        """By a part of their name, perhaps followed by their tag, as in `Ann #4f2c`."""
        part, _, tag = typed.rpartition(" #")
        if not part:
            return await self._moderation.with_name_like(typed, MOST_LISTED)
        namesakes = await self._moderation.with_name_like(part, _MOST_NAMESAKES)
        return [each for each in namesakes if tag_of(each.id) == tag.lower()]

    async def banned(self) -> list[Profile]:
        return await self._moderation.banned()

    async def player(self, typed: str) -> Profile:
        found = (
            await self._moderation.with_id_from(typed.lower(), 2)
            if len(typed) >= _SHORTEST_ID
            else []
        )
        if not found:
            raise RefusedError(
                "not_found",
                f"No player has the id {typed!r:.40}. Give at least its first {_SHORTEST_ID} "
                "characters. `undercut admin find NAME` shows ids.",
            )
        if len(found) > 1:
            raise RefusedError("malformed", f"Several ids start with {typed}. Give more of it.")
        return found[0]

    async def rename(self, player: Profile, typed: str) -> str:
        name = clean_name(typed)
        await self._moderation.rename(FollowUp(RENAME_JOB, player.id, "", due=0), name, time.time())
        return name

    async def set_banned(self, player: Profile, is_banned: bool) -> None:
        await self._moderation.set_banned(
            player.id, (player.banned or time.time()) if is_banned else None
        )

    async def dismiss(self, player: Profile) -> int:
        return await self._moderation.close_reports(player.id, time.time())

    async def _profiles(self, ids: list[str]) -> dict[str, Profile]:
        return {each.id: each for each in await self._moderation.with_ids(ids)}
