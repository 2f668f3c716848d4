"""A seat's view frame, built field by field from what that seat may know."""

from typing import cast

import msgspec

from undercut.rules.cards import CardSet, cards_in, texts
from undercut.rules.deal import Result
from undercut.rules.match import Match
from undercut.rules.melds import Arrangement, best_arrangement, deadwood_after_discards
from undercut.rules.settings import Rules
from undercut.rules.showdown import Showdown
from undercut.rules.shuffle import commitment_to
from undercut.table.frames import Occupant, Outcome, Proof, SheetLine, Spread, View, Wait
from undercut.table.presence import awaited_seat
from undercut.table.state import Seat, Table


class Viewpoint:
    """Builds one seat's frames. Most of a frame is as it was, so those parts are kept."""

    __slots__ = (
        "_grace",
        "_hand",
        "_match",
        "_occupants",
        "_proof",
        "_seat",
        "_seats",
        "_secrets",
        "_settings",
        "_sheet",
        "_spread",
    )

    def __init__(self, seat: int, grace: float) -> None:
        self._seat = seat
        self._grace = grace
        self._hand = -1
        self._match: Match | None = None
        self._seats: tuple[Seat, Seat] | None = None
        self._secrets = ("", False)

    def frame(self, table: Table, now: float) -> View:
        seat, match, deal = self._seat, table.game.match, table.game.deal
        rules, turn = match.rules, table.turn
        seen = deal.view(seat, match.scores) if deal else None
        phase = seen.phase if seen and turn is not None else table.phase
        self._refresh(table, seen.hand if seen else 0, turn is None, now)
        after = {}
        if seen and turn == seat:
            legal = texts(seen.legal)
            if phase == "discard":
                after = {card.text: n for card, n in deadwood_after_discards(seen.hand).items()}
        else:
            legal = ["next"] if phase == "showdown" and not table.seats[seat].ready else []
        hand, melds, deadwood = self._spread
        awaited, result = awaited_seat(table), deal and deal.result
        return View(
            step=table.step,
            seat=seat,
            dealer=seen.dealer if seen else match.dealer,
            turn=turn,
            phase=phase,
            hand=hand,
            melds=melds,
            deadwood=deadwood,
            deadwood_after=after,
            upcard=seen.upcard.text if seen and seen.upcard else None,
            first_upcard=seen.first_upcard.text if seen else None,
            stock=seen.stock if seen else 0,
            rules=rules.preset,
            settings=self._settings,
            knock_limit=seen.knock_limit if seen else rules.knock_limit,
            multiplier=rules.multiplier_for(seen.first_upcard) if seen else 1,
            target=rules.goal,
            scores=match.scores,
            log=texts(seen.log) if seen else [],
            legal=legal,
            seats=self._occupants,
            result=outcome_of(result, deal.hands, deal.showdown) if deal and result else None,
            winner=table.winner if turn is None else None,
            deal=table.game.deal_number,
            sheet=self._sheet,
            resigned=table.resigned,
            clock=table.clock,
            waiting_for=None
            if awaited is None
            else Wait(awaited, int(10 * (now - table.waiting_since)) / 10),
            remark=table.remark,
            rematch=table.rematch,
            proof=self._proof,
        )

    def _refresh(self, table: Table, hand: CardSet, has_ended: bool, now: float) -> None:
        if hand != self._hand:
            melds, _, deadwood = best_arrangement(hand)
            self._hand = hand
            self._spread = texts(cards_in(hand)), list(map(texts, melds)), deadwood
        if table.game.match is not self._match:
            self._match, self._sheet = table.game.match, sheet_of(table.game.match)
            self._settings = _encoded_once(table.game.match.rules)
        if table.seats is not self._seats:
            self._occupants = [_occupant(seat, now, self._grace) for seat in table.seats]
            is_counting = any(seat.away_since is not None for seat in table.seats)
            self._seats = None if is_counting else table.seats
        if (table.next_secret, has_ended) != self._secrets:
            self._secrets, self._proof = (table.next_secret, has_ended), _proof(table)


def _encoded_once(rules: Rules) -> Rules:
    """Stands in for the record in a frame, which is all that it is good for."""
    return cast(Rules, msgspec.Raw(msgspec.json.encode(rules)))


def outcome_of(result: Result, hands: tuple[CardSet, CardSet], shown: Showdown | None) -> Outcome:
    if shown:
        spreads = [shown.knocker, shown.defender][:: -1 if result.knocker else 1]
    else:
        spreads = [best_arrangement(hand) for hand in hands]
    return Outcome(
        *result,
        hands=[texts(cards_in(hand)) for hand in hands],
        spreads=[spread_of(arrangement) for arrangement in spreads],
        layoffs=[texts(cards) for cards in shown.layoffs] if shown else [],
        bonus=shown.bonus if shown else 0,
        multiplier=shown.multiplier if shown else 1,
    )


def spread_of(arrangement: Arrangement) -> Spread:
    melds, loose, deadwood = arrangement
    return Spread([texts(meld) for meld in melds], texts(loose), deadwood)


def sheet_of(match: Match) -> list[SheetLine]:
    lines = [SheetLine(result.kind, result.winner, result.points) for result in match.results]
    return lines + [SheetLine(*bonus) for bonus in match.bonuses] if match.bonuses else lines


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
