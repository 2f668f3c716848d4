"""A seat's view frame, built field by field from what that seat may know."""

from undercut.protocol.outcomes import outcome_of, sheet_of
from undercut.rules.cards import CardSet, cards_in, texts
from undercut.rules.melds import best_melding, deadwood_after_discards, melds_of
from undercut.rules.shuffle import commitment_to
from undercut.rules.view import SeatView
from undercut.table.frames import Occupant, Position, Proof, Standing, Wait, encode_frame
from undercut.table.presence import awaited_seat
from undercut.table.state import Seat, Table


class Viewpoint:
    """Writes one seat's frames. Most of a frame is as it was, so those parts are kept."""

    __slots__ = (
        "_basis",
        "_cards",
        "_deadwood",
        "_grace",
        "_hand",
        "_melded",
        "_melds",
        "_seat",
        "_standing",
    )

    def __init__(self, seat: int, grace: float) -> None:
        self._seat = seat
        self._grace = grace
        self._hand = -1
        self._melded = (-1, -1)
        self._basis: object = None

    def frame(self, table: Table, now: float) -> bytes:
        game, seat, turn = table.game, self._seat, table.turn
        seen = game.deal.view(seat, game.match.scores) if game.deal else None
        # During a deal, the standing changes only with these.
        basis = (table.next_secret, table.seats, table.remark)
        if turn is None or basis != self._basis:
            self._standing = encode_frame(_standing(table, seat, seen, now, self._grace))[1:]
            is_counting = any(occupant.away_since is not None for occupant in table.seats)
            self._basis = None if turn is None or is_counting else basis
        hand = seen.hand if seen else 0
        if hand != self._hand:
            self._arrange(hand)
        phase, after = seen.phase if seen and turn is not None else table.phase, {}
        if seen and turn == seat:
            legal = texts(seen.legal)
            if phase == "discard":
                after = {card.text: n for card, n in deadwood_after_discards(hand).items()}
        else:
            legal = ["next"] if phase == "showdown" and not table.seats[seat].ready else []
        awaited = awaited_seat(table)
        position = Position(
            table.step,
            turn,
            phase,
            self._cards,
            self._melds,
            self._deadwood,
            after,
            seen.upcard.text if seen and seen.upcard else None,
            seen.stock if seen else 0,
            texts(seen.log) if seen else [],
            legal,
            None if awaited is None else Wait(awaited, int(10 * (now - table.waiting_since)) / 10),
        )
        # Two JSON objects, joined into one.
        return b",".join((encode_frame(position)[:-1], self._standing))

    def _arrange(self, hand: CardSet) -> None:
        self._deadwood, sets, runs = best_melding(hand)
        self._hand, self._cards = hand, texts(cards_in(hand))
        if (sets, runs) != self._melded:
            self._melded, self._melds = (sets, runs), list(map(texts, melds_of(sets, runs)))


def _standing(table: Table, seat: int, seen: SeatView | None, now: float, grace: float) -> Standing:
    match, deal = table.game.match, table.game.deal
    rules, result = match.rules, deal and deal.result
    return Standing(
        seat=seat,
        dealer=seen.dealer if seen else match.dealer,
        first_upcard=seen.first_upcard.text if seen else None,
        rules=rules.preset,
        settings=rules,
        knock_limit=seen.knock_limit if seen else rules.knock_limit,
        multiplier=rules.multiplier_for(seen.first_upcard) if seen else 1,
        target=rules.goal,
        scores=match.scores,
        seats=[_occupant(occupant, now, grace) for occupant in table.seats],
        result=outcome_of(result, deal.hands, deal.showdown) if deal and result else None,
        winner=table.winner,
        deal=table.game.deal_number,
        sheet=sheet_of(match),
        resigned=table.resigned,
        clock=table.clock,
        remark=table.remark,
        rematch=table.rematch,
        proof=_proof(table),
    )


def _occupant(seat: Seat, now: float, grace: float) -> Occupant:
    cover_in = None if seat.away_since is None else round(max(0, seat.away_since + grace - now), 1)
    is_bot = seat.level is not None
    connected = is_bot or bool(seat.nodes)
    return Occupant(seat.name, is_bot, connected, seat.cover is not None, seat.ready, cover_in)


def _proof(table: Table) -> Proof:
    record, upcoming = table.game.record, commitment_to(table.next_secret)
    if record is None:
        return Proof(upcoming)
    if table.turn is not None:
        return Proof(upcoming, commitment_to(record.secret))
    return Proof(upcoming, commitment_to(record.secret), record.secret, list(record.entropy))
