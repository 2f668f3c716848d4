"""A table's views, built field by field from what may be known."""

from undercut.protocol.frames import encode_frame
from undercut.protocol.outcomes import outcome_of, sheet_of
from undercut.protocol.private import PrivateBuilder
from undercut.protocol.views import Occupant, Private, Proof, PublicTable, Wait, joined
from undercut.rules.cards import texts
from undercut.rules.shuffle import commitment_to
from undercut.table.presence import awaited_seat
from undercut.table.state import Seat, Table
from undercut.table.wording import seat_name


class PublicBuilder:
    """Encodes a table's public part, once for everyone who is looking."""

    __slots__ = ("_basis", "_proof", "_seats", "_sheet")

    def __init__(self) -> None:
        self._basis: object = None

    def encoded(self, table: Table, now: float, grace: float) -> bytes:
        game, ending, turn = table.game, table.ending, table.turn
        match, deal, awaited = game.match, game.deal, awaited_seat(table)
        rules, result = match.rules, deal and deal.result
        # During a deal, these three parts change only with the seats, or with a countdown.
        basis = (table.next_secret, table.seats)
        if turn is None or basis != self._basis:
            self._sheet, self._proof = sheet_of(match), _proof(table, is_revealed=turn is None)
            self._seats = [_occupant(seat, now, grace) for seat in table.seats]
            is_counting = any(seat.away_since is not None for seat in table.seats)
            self._basis = None if turn is None or is_counting else basis
        public = PublicTable(
            step=table.step,
            phase=table.phase,
            turn=turn,
            dealer=deal.dealer if deal else match.dealer,
            upcard=deal.pile[-1].text if deal and deal.pile else None,
            first_upcard=deal.first_upcard.text if deal else None,
            stock=deal.stock if deal else 0,
            rules=rules.preset,
            settings=rules,
            knock_limit=deal.knock_limit if deal else rules.knock_limit,
            multiplier=rules.multiplier_for(deal.first_upcard) if deal else 1,
            target=rules.goal,
            scores=ending.scores if ending else match.scores,
            result=outcome_of(result, deal.hands, deal.showdown) if deal and result else None,
            winner=ending.winner if ending else None,
            deal=game.deal_number,
            sheet=self._sheet,
            seats=self._seats,
            ending=ending.reason if ending else None,
            resigned=table.resigned,
            clock=table.terms.clock,
            waiting_for=None if awaited is None else _wait(awaited, now - table.waiting_since),
            remark=table.remark,
            rematch=table.rematch.offered_by if table.rematch else None,
            proof=self._proof,
        )
        return encode_frame(public)


class Viewpoint:
    """Adds one seat's private part to the public one."""

    __slots__ = ("_builder", "_seat")

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._builder = PrivateBuilder()

    def frame(self, table: Table, public: bytes) -> bytes:
        return joined(public, encode_frame(self._private(table)))

    def _private(self, table: Table) -> Private:
        game, seat = table.game, self._seat
        if game.deal is None:
            return Private(seat, [], [], 0, {}, [], [])
        seen = game.deal.view(seat, game.match.scores)
        if table.ending:
            legal = []
        elif game.deal.result:
            legal = [] if table.seats[seat].ready else ["next"]
        else:
            legal = texts(seen.legal)
        return self._builder.build(seen, legal)


def _wait(seat: int, seconds: float) -> Wait:
    # Another node's clock may be a moment ahead of ours.
    return Wait(seat, max(0, int(10 * seconds)) / 10)


def _occupant(seat: Seat, now: float, grace: float) -> Occupant:
    cover_in = None
    if seat.away_since is not None:
        cover_in = round(max(0, min(grace, seat.away_since + grace - now)), 1)
    is_bot, covered = seat.level is not None, seat.cover is not None
    connected = is_bot or bool(seat.nodes)
    return Occupant(seat_name(seat), is_bot, connected, covered, seat.ready, cover_in)


def _proof(table: Table, is_revealed: bool) -> Proof:
    record, upcoming = table.game.record, commitment_to(table.next_secret)
    if record is None:
        return Proof(upcoming)
    if not is_revealed:
        return Proof(upcoming, commitment_to(record.secret))
    return Proof(upcoming, commitment_to(record.secret), record.secret, list(record.entropy))
