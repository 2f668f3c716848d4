"""A puzzle as it is kept: graded in advance for every move, so that marking needs no kernels."""

from typing import Literal, NamedTuple

from msgspec import Struct

from undercut.review.causes import Cause
from undercut.review.report import NOISE, Decision, Habit, Option, verdict_on
from undercut.rules.cards import card_named, card_set, cards_in, texts
from undercut.rules.hollywood import Hollywood
from undercut.rules.moves import action_named, move_named
from undercut.rules.settings import Rules
from undercut.rules.view import DealPhase, SeatView

# What a player can choose. Each has more than one possible answer.
Theme = Literal["draw", "knock", "feeding", "melds"]
# Finer than a theme, and so never shown: most of them are the answer.
Lesson = Literal["draw", "take", "knock_early", "knock_late", "feeding", "melds"]

THEME_OF: dict[Lesson, Theme] = {
    "draw": "draw",
    "take": "draw",
    "knock_early": "knock",
    "knock_late": "knock",
    "feeding": "feeding",
    "melds": "melds",
}


class Shelf(NamedTuple):
    """Puzzles that can stand in for each other."""

    lesson: Lesson
    level: int


class Situation(Struct, omit_defaults=True):
    """A seat's view, in notation. It holds no hidden card."""

    seat: int
    dealer: int
    phase: DealPhase
    hand: list[str]
    upcard: str | None
    first_upcard: str
    stock: int
    rules: Rules
    scores: tuple[int, int]
    log: list[str]
    legal: list[str]
    hollywood: Hollywood | None = None

    def view(self) -> SeatView:
        first_upcard = card_named(self.first_upcard)
        return SeatView(
            seat=self.seat,
            dealer=self.dealer,
            phase=self.phase,
            hand=card_set(map(card_named, self.hand)),
            upcard=card_named(self.upcard) if self.upcard else None,
            first_upcard=first_upcard,
            stock=self.stock,
            rules=self.rules,
            knock_limit=self.rules.limit_for(first_upcard),
            scores=self.scores,
            log=tuple(map(action_named, self.log)),
            legal=tuple(map(move_named, self.legal)),
            hollywood=self.hollywood,
        )


def situation_of(view: SeatView) -> Situation:
    return Situation(
        seat=view.seat,
        dealer=view.dealer,
        phase=view.phase,
        hand=texts(cards_in(view.hand)),
        upcard=view.upcard.text if view.upcard else None,
        first_upcard=view.first_upcard.text,
        stock=view.stock,
        rules=view.rules,
        scores=view.scores,
        log=texts(view.log),
        legal=texts(view.legal),
        hollywood=view.hollywood,
    )


class Fault(Struct):
    """Why a move isn't the best."""

    cause: Cause | None
    habit: Habit | Literal[""]


class Puzzle(Struct):
    """A situation, with every move's price and cause."""

    id: str
    grader: int
    situation: Situation
    # Every legal move, best first.
    options: list[Option]
    # For every move but the best.
    faults: dict[str, Fault]
    # What a rule of thumb would play, or what the player did play in their own game.
    trap: str
    # None for a player's own blunder.
    shelf: Shelf | None = None

    @property
    def best(self) -> str:
        return self.options[0].move

    @property
    def losses(self) -> dict[str, float]:
        return {option.move: option.loss for option in self.options}

    def accepts(self, move: str) -> bool:
        return self.losses[move] < NOISE

    def decision(self, move: str) -> Decision:
        """As the grader would give it, except that the best is set against the trap."""
        losses, fault = self.losses, self.faults[self.trap if move == self.best else move]
        return Decision(
            deal=0,
            seat=self.situation.seat,
            index=0,
            move=move,
            best=self.best,
            loss=losses[move],
            verdict=verdict_on(losses[move]),
            reason="",
            mark="",
            expected=self.options[0].points,
            losses=losses,
            options=self.options,
            cause=fault.cause,
            habit="" if move == self.best else fault.habit,
        )
