"""The deals that came before a table's present one. Only the store has them."""

from collections.abc import Iterable
from typing import NamedTuple

from undercut.cluster.problems import abridged, report
from undercut.rules.errors import GinError
from undercut.rules.settings import Rules
from undercut.rules.view import PastDeal
from undercut.store.tables import Tables
from undercut.table.codec import DamagedError, decode_deal
from undercut.table.state import Table

_BySeat = tuple[PastDeal, PastDeal]


class _Known(NamedTuple):
    # Of the deal that these came before. Its number wouldn't do: a restore can reuse that.
    secret: str
    # By stored record, oldest first. None for one that is damaged.
    deals: list[tuple[str, _BySeat | None]]


class Past:
    """One room's cache, which costs a read of the store each deal, if anyone asks."""

    __slots__ = ("_known",)

    def __init__(self) -> None:
        self._known: _Known | None = None

    def at_hand(self, table: Table, seat: int) -> tuple[PastDeal, ...] | None:
        """None if it must be loaded."""
        record, known = table.game.record, self._known
        if record is None or table.game.deal_number == 1:
            return ()
        if known and known.secret == record.secret:
            return _seen_by(seat, known.deals)
        return None

    async def load(self, tables: Tables, table: Table, seat: int) -> tuple[PastDeal, ...]:
        """A damaged deal is left out, so that the game can go on."""
        if (past := self.at_hand(table, seat)) is not None:
            return past
        assert table.game.record
        # The present deal is stored too once it has ended, and so may later ones be by now.
        logged = (await tables.finished_deals(table.id))[: table.game.deal_number - 1]
        replayed = dict(self._known.deals if self._known else ())
        for text in logged:
            if text not in replayed:
                replayed[text] = _replayed(text, table.game.match.rules)
                if replayed[text] is None:
                    report("table_damaged", table=abridged(table.id))
        self._known = _Known(table.game.record.secret, [(text, replayed[text]) for text in logged])
        return _seen_by(seat, self._known.deals)


def _seen_by(seat: int, deals: Iterable[tuple[str, _BySeat | None]]) -> tuple[PastDeal, ...]:
    return tuple([both[seat] for _, both in deals if both])


def _replayed(text: str, rules: Rules) -> _BySeat | None:
    try:
        end = decode_deal(text).positions(rules)[-1]
    except (DamagedError, GinError, LookupError, ValueError):
        return None
    return (end.as_past(0), end.as_past(1)) if end.result else None
