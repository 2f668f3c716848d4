"""What a decision stores: the table's row, and the rows that its events call for."""

from collections.abc import Callable, Iterator, Sequence

from undercut.cluster.clock import Clock
from undercut.store.follow_ups import FollowUp
from undercut.store.results import Result
from undercut.store.saves import OFFERING, UNSEEN, Listing, LoggedDeal, NewRow, Save
from undercut.store.tables import Row
from undercut.table.codec import encode
from undercut.table.decide import Decision
from undercut.table.endings import due_at
from undercut.table.events import DealEnded, Event, GameEnded
from undercut.table.state import Table

# A service's say in what must follow an event. It is pure, since its commit may not go through.
Planner = Callable[[Table, Event], FollowUp | None]


def next_version(version: int, clock: Clock) -> int:
    """Follows the time, so that a database that goes back never reuses one for another state."""
    return max(version + 1, int(1000 * clock.calendar()))


def first_row(table: Table, clock: Clock) -> Row:
    return Row(next_version(0, clock), encode(table))


def listing_of(table: Table) -> Listing:
    status: str = table.status
    if table.offered_by is not None:
        status = OFFERING
    elif any(seat.person and seat.unseen == "end" for seat in table.seats):
        status = UNSEEN
    return Listing(status, table.seats[0].person, table.seats[1].person, due_at(table))


def save_for(
    before: Table, version: int, decision: Decision, planners: Sequence[Planner], clock: Clock
) -> Save:
    table, events = decision.table, decision.events
    # During a deal, a listing changes only with an event, a seat or the due time.
    is_routine = (
        not events
        and before.turn is not None
        and table.seats is before.seats
        and table.expires_at == before.expires_at
    )
    listing = None if is_routine or listing_of(table) == listing_of(before) else listing_of(table)
    rows = [row for event in events for row in _rows_for(table, event, planners, clock)]
    return Save(table.id, version, next_version(version, clock), encode(table), listing, rows)


def _rows_for(
    table: Table, event: Event, planners: Sequence[Planner], clock: Clock
) -> Iterator[NewRow]:
    match event:
        case DealEnded(number, record):
            yield LoggedDeal(table.id, number, encode(record))
        case GameEnded(ending, (first, second)):
            yield Result(
                table.id,
                clock.calendar(),
                ending.reason,
                ending.winner,
                first.person,
                second.person,
                first.name,
                second.name,
                first.level,
                second.level,
                *ending.scores,
            )
    yield from jobs_for(table, event, planners)


def jobs_for(table: Table, event: Event, planners: Sequence[Planner]) -> list[FollowUp]:
    return [job for planner in planners if (job := planner(table, event))]
