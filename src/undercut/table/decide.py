"""The one way that a table changes."""

from typing import NamedTuple, assert_never

from msgspec.structs import replace

from undercut.protocol.views import Remark
from undercut.rules.shuffle import commitment_to
from undercut.table import commands, endings, playing, presence, rated, seating
from undercut.table.commands import Command, Context
from undercut.table.events import Event
from undercut.table.refusal import RefusedError
from undercut.table.state import Table
from undercut.table.wording import PHRASES


class Decision(NamedTuple):
    """The table's next state, and what happened on the way to it."""

    table: Table
    events: list[Event]


def decide(table: Table, command: Command, context: Context) -> Decision | None:
    """None if the command changes nothing. Raises `RefusedError` to say no."""
    events: list[Event] = []
    after = table
    if table.era < context.era and not table.ending:
        after = presence.rewound(playing.with_fresh_secret(table, context), context.now)
    after = _apply(after, command, context, events)
    # Most commands are moves within a deal, which start no countdown and no deal.
    if after.turn is None or after.seats is not table.seats:
        after = playing.deal_if_ready(presence.with_countdowns(after, context.now), context, events)
    if after is table:
        return None
    if table.terms.is_rated and not table.ending:
        after = rated.with_conduct(table, after, command, context, events)
        return Decision(rated.with_due_time(after, context), events)
    # A watcher is no sign of life.
    is_life = not isinstance(command, commands.CountWatchers)
    return Decision(endings.renewed(after, context.now) if is_life else after, events)


def _apply(table: Table, command: Command, context: Context, events: list[Event]) -> Table:
    now = context.now
    match command:
        case commands.Play():
            return playing.play(table, command, now, events)
        case commands.BotPlay():
            return playing.play_for_bot(table, command, now, events)
        case commands.Arrive():
            if command.entropy and command.commitment == commitment_to(table.next_secret):
                table = table.with_seat(command.seat, entropy=command.entropy)
            return presence.arrive(table, command, now)
        case commands.SyncPresence():
            return presence.sync(table, command, now)
        case commands.CountWatchers():
            return _count_watchers(table, command)
        case commands.Tick():
            return presence.tick(table, command, context)
        case commands.CallStandIn(seat):
            return presence.call_stand_in(table, seat, now)
        case commands.ClaimWin(seat):
            return rated.claim_win(table, seat, context, events)
        case commands.TakeSeatBack(seat):
            return presence.take_seat_back(table, seat, now)
        case commands.Say(seat, phrase):
            return _say(table, seat, phrase)
        case commands.TakeHint(seat):
            return playing.take_hint(table, seat)
        case commands.Join():
            return seating.join(table, command, events)
        case commands.Rename():
            return seating.rename(table, command)
        case commands.HandOver():
            return seating.hand_over(table, command, events)
        case commands.Forget(player):
            return seating.forget(table, player, events)
        case commands.OfferRematch():
            return seating.offer_rematch(table, command)
        case commands.CloseOffer(table_id):
            return seating.close_offer(table, table_id)
        case commands.Cancel():
            return endings.cancel(table, events)
        case commands.Expire(dead_nodes) if table.terms.is_rated:
            return rated.see_to(table, dead_nodes, context, events)
        case commands.Expire(dead_nodes):
            return endings.expire(table, dead_nodes, now, events)
        case _:
            assert_never(command)


def _say(table: Table, seat: int, phrase: str) -> Table:
    if phrase not in PHRASES:
        raise RefusedError("malformed", "That isn't one of the table's phrases.")
    number = table.remark.number + 1 if table.remark else 1
    return replace(table, remark=Remark(seat, phrase, number))


def _count_watchers(table: Table, command: commands.CountWatchers) -> Table:
    counts = dict(table.watchers) | {command.node: command.watchers}
    watchers = tuple(
        sorted(
            (node, count)
            for node, count in counts.items()
            if count and node not in command.dead_nodes
        )
    )
    return (
        table if table.ending or watchers == table.watchers else replace(table, watchers=watchers)
    )
