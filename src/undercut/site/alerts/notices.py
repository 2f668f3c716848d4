"""What is worth an alert, for how long, and in what words. Pure."""

from typing import Literal

from msgspec import Struct, json

from undercut.table.events import Event, GameCalled, GameEnded, SeatTaken, TurnPassed
from undercut.table.state import Table
from undercut.table.wording import seat_name


class Notice(Struct, frozen=True, omit_defaults=True):
    """One wait, at one table."""

    kind: Literal["seated", "turn", "round", "ended"]
    table: str
    seat: int
    step: int
    # For another try: the one device that it is for, and how many have failed.
    token: str | None = None
    tries: int = 0


def notices_for(table: Table, event: Event) -> list[Notice]:
    match event:
        case SeatTaken(seat):
            return [Notice("seated", table.id, 1 - seat, table.step)]
        case TurnPassed(seat):
            return [Notice("turn", table.id, seat, table.step)]
        case GameCalled(seat):
            return [Notice("round", table.id, seat, table.step)]
        case GameEnded():
            away = [seat for seat in (0, 1) if table.seats[seat].unseen == "end"]
            return [Notice("ended", table.id, seat, table.step) for seat in away]
    return []


def still_holds(notice: Notice, table: Table) -> bool:
    unseen, is_unchanged = table.seats[notice.seat].unseen, table.step == notice.step
    if table.ending:
        return notice.kind == "ended" and unseen == "end"
    if notice.kind == "round":
        # A turn that has since passed to them has an alert of its own.
        return unseen == "start" and (is_unchanged or table.turn != notice.seat)
    return is_unchanged


def content_of(notice: Notice, table: Table) -> bytes:
    """What the service worker shows. It names the rival, and never a card."""
    rival, fixture = seat_name(table.seats[1 - notice.seat]), table.terms.fixture
    whose_turn = "Come and play."
    if table.turn is not None:
        whose_turn = "It's your turn." if table.turn == notice.seat else "They go first."
    title, body = {
        "seated": (f"{rival} has sat down", whose_turn),
        "turn": ("Your turn", f"Your game with {rival} is waiting for you."),
        "round": (f"Round {fixture and fixture.round} has started", f"You play {rival}."),
        "ended": ("Your game has ended", f"See how it went against {rival}."),
    }[notice.kind]
    return json.encode({"title": title, "body": body, "path": f"/t/{table.id}"})
