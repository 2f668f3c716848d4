"""What a stand-in did, and what its player missed."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from undercut.protocol.outcomes import outcome_of
from undercut.protocol.views import Outcome, Proof
from undercut.records.game import STAND_IN, DealRecord, Entry
from undercut.rules.settings import Rules
from undercut.rules.shuffle import commitment_to


class PastShowdown(Struct):
    """How an earlier deal ended."""

    deal: int
    result: Outcome
    # Of the deal's last move.
    mark: str
    # For the browser's check of the shuffle.
    first_upcard: str
    log: list[str]
    proof: Proof


class Absence(Struct):
    """All that has happened since a player's own last move."""

    # Those that a stand-in played for them, or began, or finished.
    turns: int
    showdowns: list[PastShowdown]


def stand_in_turns(entries: Iterable[Entry], seat: int) -> int:
    turns = groupby(entries, key=lambda entry: entry.seat)
    return sum(who == seat and any(e.mark == STAND_IN for e in moves) for who, moves in turns)


def absence_of(rules: Rules, deals: Sequence[DealRecord], moves: int, seat: int) -> Absence:
    """As it stood after that many moves of the last deal, whose own showdown is left out."""
    absence = Absence(0, [])
    for number in range(len(deals), 0, -1):
        record, is_last = deals[number - 1], number == len(deals)
        entries = list(record.entries())[: moves if is_last else None]
        own = [
            i for i, entry in enumerate(entries) if entry.seat == seat and entry.mark != STAND_IN
        ]
        absence.turns += stand_in_turns(entries[own[-1] :] if own else entries, seat)
        if not is_last and (end := record.positions(rules)[-1]).result:
            shown = outcome_of(end.result, end.hands, end.showdown)
            log = [action.seen_by[seat].text for action in end.log]
            proof = Proof("", commitment_to(record.secret), record.secret, list(record.entropy))
            past = PastShowdown(number, shown, entries[-1].mark, end.first_upcard.text, log, proof)
            absence.showdowns.insert(0, past)
        if own:
            break
    return absence
