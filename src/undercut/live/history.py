"""A player's past: their record by opponent, their export, and their deletion."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

import msgspec

from undercut.live.node import Node
from undercut.review.report import reviewer
from undercut.store.players import Player
from undercut.store.tables import OPEN
from undercut.table.codec import decode_summary, decode_table
from undercut.table.commands import Forget
from undercut.table.state import Table

_CREATED = attrgetter("created")
_EVERY_STATUS = (*OPEN, "finished", "expired")
# The page's figures cover this many games, and its chart this many. An export has them all.
RECENT_GAMES = 500
CHARTED_GAMES = 30


@dataclass
class Rivalry:
    name: str
    won: int = 0
    lost: int = 0


@dataclass
class History:
    games: Sequence[Table]
    rivalries: dict[str, Rivalry] = field(default_factory=dict)
    deals: int = 0
    # Deals that the player won, by how.
    wins: Counter[str] = field(default_factory=Counter)


async def history_of(node: Node, player: Player) -> History:
    states = await node.store.tables.of_player(player.id, ["finished"], RECENT_GAMES)
    history = History(sorted(map(decode_summary, states), key=_CREATED, reverse=True))
    for table in history.games:
        seat = table.seat_of(player.id) or 0
        rival, results = table.seats[1 - seat], table.game.match.results
        rivalry = history.rivalries.setdefault(
            rival.level or rival.player or "", Rivalry(rival.name)
        )
        rivalry.won += table.winner == seat
        rivalry.lost += table.winner != seat
        history.deals += len(results)
        history.wins.update(r.kind.removeprefix("big_") for r in results if r.winner == seat)
    return history


async def points_given_up(node: Node, player: Player) -> list[dict[str, object]]:
    """A deal, for each recent game, oldest first. Reviews the games that need it."""
    points = []
    states = await node.store.tables.of_player(player.id, ["finished"], CHARTED_GAMES)
    for table in sorted(map(decode_table, states), key=_CREATED):
        seat, losses = (
            table.seat_of(player.id) or 0,
            await node.store.reviews.losses(table.id, reviewer()),
        )
        given_up = [both[seat] for both in losses]
        if len(losses) < table.game.deal_number:
            reviews = node.study.reviews(await node.study.game_at(table), table.id)
            given_up = [review.given_up[seat] async for review in reviews]
        mean = round(sum(given_up) / max(1, len(given_up)), 1)
        points.append({"table": table.id, "created": table.created, "points": mean})
    return points


async def export(node: Node, player: Player) -> dict[str, object]:
    games = []
    for state in await node.store.tables.of_player(player.id, _EVERY_STATUS):
        table = decode_table(state)
        reviews = await node.store.reviews.of_table(table.id, reviewer())
        games.append(
            {
                "id": table.id,
                "status": table.status,
                "seat": table.seat_of(player.id),
                "record": await node.study.text_of(await node.study.game_at(table)),
                "reviews": [msgspec.Raw(review) for _, review in sorted(reviews.items())],
            }
        )
    return {"player": player._asdict(), "games": games}


async def delete_player(node: Node, player: Player) -> None:
    """Their games stay for their rivals, without their name. Cut short, it can be run again."""
    for state in await node.store.tables.of_player(player.id, _EVERY_STATUS):
        await node.apply(decode_summary(state).id, Forget(player.id))
    await node.store.players.delete(player)
