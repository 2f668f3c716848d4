"""Taking a seat, giving it up for good, and offering the same seats again."""

from msgspec.structs import replace

from undercut.table import endings
from undercut.table.commands import Join, OfferRematch
from undercut.table.events import Event, SeatTaken
from undercut.table.refusal import RefusedError
from undercut.table.state import DELETED, Rematch, Table


def free_seat(table: Table) -> int:
    """The seat that a newcomer would get."""
    if table.status == "expired":
        raise RefusedError("expired", "This table has closed.")
    if table.vacancy is None:
        raise RefusedError("full", "Both seats at this table are taken.")
    return table.vacancy


def join(table: Table, command: Join, events: list[Event]) -> Table:
    if table.seat_of(command.player) is not None:
        return table
    seat = free_seat(table)
    events.append(SeatTaken(seat))
    return table.with_seat(seat, player=command.player, name=command.name)


def forget(table: Table, player: str, events: list[Event]) -> Table:
    seat = table.seat_of(player)
    if seat is None:
        return table
    table = table if table.ending else endings.resign(table, seat, events)
    return table.with_seat(seat, player=DELETED, name="")


def offer_rematch(table: Table, command: OfferRematch) -> Table:
    if table.status != "finished":
        raise RefusedError("illegal", "A rematch follows a finished game.")
    if table.seat_of(DELETED) is not None:
        raise RefusedError("illegal", "That player has left Undercut.")
    if (table.rematch and table.rematch.table) != command.instead_of:
        return table
    # A bot needs no asking.
    offered_by = None if table.seats[1 - command.seat].level else command.seat
    return replace(table, rematch=Rematch(command.table_id, offered_by))


def close_offer(table: Table, table_id: str) -> Table:
    rematch = table.rematch
    if rematch is None or rematch.table != table_id or rematch.offered_by is None:
        return table
    return replace(table, rematch=Rematch(table_id, None))
