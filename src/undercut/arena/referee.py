"""Plays one match between two contestants."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from undercut.arena.contestants import Contestant
from undercut.arena.program import ForfeitError
from undercut.arena.terms import MAX_DEAD_DEALS, Terms
from undercut.protocol.moves import NEXT
from undercut.protocol.outcomes import outcome_of
from undercut.protocol.pipe import Context
from undercut.rules.deal import Deal, Result, start_deal
from undercut.rules.match import Match, start_match
from undercut.rules.moves import Move
from undercut.rules.view import PastDeal, SeatView

SIDES = "AB"


@dataclass
class PlayedMatch:
    """A match by side, not by seat: 0 is A and 1 is B, in the results too."""

    number: int
    winner: int | None = None
    is_tied: bool = False
    results: list[Result] = field(default_factory=list)
    moves: list[int] = field(default_factory=lambda: [0, 0])
    seconds: list[float] = field(default_factory=lambda: [0.0, 0.0])
    forfeited_by: int | None = None
    # Why the match ended early.
    incident: str | None = None


def is_stuck(match: Match) -> bool:
    recent = match.results[-MAX_DEAD_DEALS:]
    return len(recent) == MAX_DEAD_DEALS and all(result.winner is None for result in recent)


class Referee:
    """Deals one match, asks for each move and keeps the score."""

    def __init__(self, terms: Terms, contestants: Sequence[Contestant], number: int) -> None:
        self._terms = terms
        self._contestants = contestants
        self._played = PlayedMatch(number)
        self._match = start_match(terms.rules, terms.first_dealer(number))
        self._seat_of_a = terms.seat_of_a(number)
        self._seeds = [terms.bot_seed(number, seat) for seat in (0, 1)]
        self._step = 0
        # By seat.
        self._past: list[tuple[PastDeal, ...]] = [(), ()]

    def play(self) -> PlayedMatch:
        played = self._played
        try:
            while not self._match.is_over and not is_stuck(self._match):
                self._play_deal()
        except ForfeitError as cause:
            side = played.forfeited_by
            assert side is not None
            played.winner = 1 - side
            played.incident = f"{SIDES[side]} forfeits match {played.number + 1}: it {cause}."
            return played
        played.winner, played.is_tied = self._side(self._match.winner), self._match.is_tied
        if not self._match.is_over:
            played.incident = (
                f"Nobody wins match {played.number + 1}: "
                f"it was stopped after {MAX_DEAD_DEALS} dead deals in a row."
            )
        return played

    def _play_deal(self) -> None:
        match, number = self._match, self._played.number
        deal = start_deal(match.rules, self._terms.deck(number, len(match.results)), match.dealer)
        context = Context(match=number + 1, deal=len(match.results) + 1)
        self._step += 1
        while not (result := deal.result):
            view = match.view(deal, deal.turn, self._past[deal.turn])
            deal = deal.play(deal.turn, self._ask(view, context))
            self._step += 1
        self._match = match.after(result)
        by_side = result._replace(
            knocker=self._side(result.knocker), winner=self._side(result.winner)
        )
        self._played.results.append(by_side)
        if self._terms.showdowns:
            self._show(deal, result, context)
        self._past = [(*self._past[seat], deal.as_past(seat)) for seat in (0, 1)]

    def _show(self, deal: Deal, result: Result, context: Context) -> None:
        context = context._replace(result=outcome_of(result, deal.hands, deal.showdown))
        for seat in (0, 1):
            view = self._match.view(deal, seat, self._past[seat])
            self._ask(view._replace(legal=(NEXT,)), context)

    def _ask(self, view: SeatView, context: Context) -> Move:
        played, side, seed = self._played, view.seat ^ self._seat_of_a, self._seeds[view.seat]
        context = context._replace(step=self._step)
        try:
            move, seconds = self._contestants[side].answer(view, seed, context)
        except ForfeitError:
            played.forfeited_by = side
            raise
        if seconds is not None and view.phase != "showdown":
            played.moves[side] += 1
            played.seconds[side] += seconds
        return move

    def _side(self, seat: int | None) -> int | None:
        return None if seat is None else seat ^ self._seat_of_a
