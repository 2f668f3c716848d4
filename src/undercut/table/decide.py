"""The one way that a table changes."""

from typing import assert_never

from msgspec.structs import replace

from undercut.protocol.moves import NEXT, RESIGN
from undercut.records.game import HINTED, STAND_IN, DealRecord, Entry
from undercut.rules.errors import IllegalError
from undercut.rules.shuffle import commitment_to
from undercut.table import presence
from undercut.table.commands import (
    Arrive,
    Attend,
    BotPlay,
    CallStandIn,
    Command,
    Context,
    Expire,
    Forget,
    Join,
    OfferRematch,
    Play,
    RefusedError,
    Say,
    TakeHint,
    TakeSeatBack,
    Tick,
)
from undercut.table.phrases import PHRASES
from undercut.table.receipts import receipt_for, with_receipt
from undercut.table.state import DELETED, Remark, Table


def decide(table: Table, command: Command, context: Context) -> tuple[Table, DealRecord | None]:
    """The next state, with the deal that this command ended, if any.

    Returns the same object when nothing changed, and raises `RefusedError` to say no.
    """
    after = _apply(table, command, context)
    if after.turn is not None and after.seats is table.seats:
        return after, None
    ended = after.game.record if table.turn is not None and after.turn is None else None
    after = presence.with_countdowns(after, context.now)
    if after.turn is None and _is_time_to_deal(after, context.now):
        after = _deal(after, context)
    return after, ended


def _apply(table: Table, command: Command, context: Context) -> Table:
    now = context.now
    match command:
        case Play():
            return _play(table, command, now)
        case BotPlay(seat, step, move):
            if step != table.step or presence.seat_for_bot(table) != seat:
                raise RefusedError("stale", "The bot is no longer needed for this move.")
            return _move(table, Entry(seat, move, STAND_IN if table.seats[seat].cover else ""), now)
        case Arrive():
            if command.entropy and command.commitment == commitment_to(table.next_secret):
                table = table.with_seat(command.seat, entropy=command.entropy)
            return presence.arrive(table, command, now)
        case Attend():
            return presence.attend(table, command, now)
        case Tick():
            return presence.tick(table, command, context)
        case CallStandIn(seat):
            return presence.call_stand_in(table, seat, now)
        case TakeSeatBack(seat):
            return presence.take_seat_back(table, seat, now)
        case Join():
            return _join(table, command)
        case Say(seat, phrase):
            if phrase not in PHRASES:
                raise RefusedError("malformed", "That isn't one of the table's phrases.")
            number = table.remark.number + 1 if table.remark else 1
            return replace(table, remark=Remark(seat, phrase, number))
        case OfferRematch(table_id, instead_of):
            if table.status != "finished":
                raise RefusedError("illegal", "A rematch follows a finished game.")
            if table.seat_of(DELETED) is not None:
                raise RefusedError("illegal", "That player has left Undercut.")
            return replace(table, rematch=table_id) if table.rematch == instead_of else table
        case TakeHint(seat):
            if not (table.seats[1 - seat].level and table.aids):
                raise RefusedError("forbidden", "Hints are for games against a bot, with aids on.")
            if table.turn != seat:
                raise RefusedError("illegal", "It isn't your turn.")
            return table.with_seat(seat, hinted_step=table.step)
        case Forget(player):
            return _forget(table, player)
        case Expire(dead_nodes):
            if table.phase == "over" or any(set(seat.nodes) - dead_nodes for seat in table.seats):
                raise RefusedError("illegal", "This table hasn't been abandoned.")
            return replace(table, expired=True)
        case _:
            assert_never(command)


def _join(table: Table, command: Join) -> Table:
    if table.seat_of(command.player) is not None:
        return table
    if table.expired:
        raise RefusedError("expired", "This table has closed.")
    if table.status != "waiting" or not table.seats[1].vacant:
        raise RefusedError("full", "Both seats at this table are taken.")
    return table.with_seat(1, player=command.player, name=command.name)


def _forget(table: Table, player: str) -> Table:
    seat = table.seat_of(player)
    if seat is None:
        return table
    table = table if table.phase == "over" else _resign(table, seat)
    return table.with_seat(seat, player=DELETED, name="Deleted player")


def _resign(table: Table, seat: int) -> Table:
    if table.phase == "waiting":
        return replace(table, expired=True)
    return replace(table, resigned=seat, step=table.step + 1)


def _play(table: Table, command: Play, now: float) -> Table:
    index, move = command.seat, command.move
    receipt = receipt_for(index, command.id)
    if receipt in table.receipts:
        return table
    if command.step != table.step:
        raise RefusedError("stale", f"The table has moved on to step {table.step}.")
    phase = table.phase
    if phase == "over":
        raise RefusedError("illegal", "The game is over.")
    table = presence.take_seat_back(table, index, now)
    table = replace(table, receipts=with_receipt(table.receipts, receipt))
    if move is RESIGN:
        return _resign(table, index)
    if phase == "waiting":
        raise RefusedError("illegal", "The first deal hasn't started.")
    seat = table.seats[index]
    if move is NEXT:
        if phase != "showdown" or seat.ready:
            raise RefusedError("illegal", "There is no showdown for you to leave.")
        table = table.with_seat(index, ready=True, entropy=command.entropy or seat.entropy)
        return replace(table, waiting_since=now)
    return _move(table, Entry(index, move, HINTED if seat.hinted_step == table.step else ""), now)


def _move(table: Table, entry: Entry, now: float) -> Table:
    try:
        game = table.game.after(entry)
    except IllegalError as error:
        raise RefusedError("illegal", str(error)) from None
    mid_turn = entry.move.verb in ("draw", "take")
    since = table.waiting_since if mid_turn else now
    return replace(table, game=game, step=table.step + 1, waiting_since=since)


def _is_time_to_deal(table: Table, now: float) -> bool:
    if table.phase == "waiting":
        return all(seat.level or seat.nodes for seat in table.seats)
    ending = presence.showdown_ends_at(table)
    return ending is not None and now >= ending


def _deal(table: Table, context: Context) -> Table:
    first, second = table.seats
    return replace(
        table,
        game=table.game.dealt(table.next_secret, (first.entropy, second.entropy)),
        next_secret=context.new_secret(),
        seats=tuple(replace(seat, ready=False, entropy="") for seat in table.seats),
        step=table.step + 1,
        waiting_since=context.now,
    )
