"""Records, replays and reviews, worked out in processes that yield to live play."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime

import msgspec

from undercut.live.replay import Replay, replay_of
from undercut.live.workers import Workers
from undercut.records.game import GameRecord
from undercut.records.reader import read_record
from undercut.records.writer import write_record
from undercut.review.jobs import review_deal
from undercut.review.report import DealReview, reviewer
from undercut.store.store import Store
from undercut.table.codec import decode_deal
from undercut.table.state import Table

_NICENESS = 15


class Study:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Apart, so that a replay never waits for the reviewer's kernels to load.
        self._clerk = Workers(niceness=_NICENESS)
        self._reviewer = Workers(niceness=_NICENESS)

    def close(self) -> None:
        self._clerk.close()
        self._reviewer.close()

    async def game_at(self, table: Table) -> GameRecord:
        logged = await self._store.tables.finished_deals(table.id)
        # A deal may have ended since the table was read, and an expired table's never did.
        deal = table.game.deal
        is_cut_off = deal is not None and deal.result is None and table.resigned is None
        ended = table.game.deal_number - is_cut_off
        first, second = table.seats
        return GameRecord(
            table.game.match.rules,
            (first.name, second.name),
            (first.level or "", second.level or ""),
            tuple(map(decode_deal, logged[:ended])),
            table.resigned,
            datetime.fromtimestamp(table.created, UTC).date().isoformat(),
        )

    async def read(self, content: bytes) -> GameRecord:
        return await self._clerk.run(read_record, content)

    async def text_of(self, game: GameRecord) -> str:
        return await self._clerk.run(write_record, game)

    async def replay(self, game: GameRecord) -> Replay:
        return await self._clerk.run(replay_of, game)

    async def reviews(self, game: GameRecord, table_id: str | None) -> AsyncIterator[DealReview]:
        """Deal by deal. A table's are stored; those of an opened file aren't."""
        stored = await self._store.reviews.of_table(table_id, reviewer()) if table_id else {}
        scores = await self._clerk.run(_scores_before_each_deal, game)
        for number, record in enumerate(game.deals, 1):
            if number in stored:
                yield msgspec.json.decode(stored[number], type=DealReview)
                continue
            review = await self._reviewer.run(
                review_deal, game.rules, number, record, scores[number - 1]
            )
            if table_id:
                text = msgspec.json.encode(review).decode()
                await self._store.reviews.keep(table_id, number, reviewer(), review.given_up, text)
            yield review


def _scores_before_each_deal(game: GameRecord) -> list[tuple[int, int]]:
    return [deal.before.scores for deal in game.replayed()]
