"""Reviews a deal, and gives hints. Each decision is judged from its seat's view alone."""

from msgspec.structs import replace

from undercut.records.game import STAND_IN, DealRecord
from undercut.review.appraisal import Appraisal, appraise
from undercut.review.explaining import cause_of, habit_of
from undercut.review.reasons import reason_for
from undercut.review.report import NOISE, DealReview, Decision, Hint, Option, verdict_on
from undercut.rules.errors import IllegalError
from undercut.rules.moves import Move
from undercut.rules.settings import Rules
from undercut.rules.view import SeatView


def review_deal(
    rules: Rules, number: int, record: DealRecord, scores: tuple[int, int]
) -> DealReview:
    decisions, given_up = [], [0.0, 0.0]
    for index, (deal, entry) in enumerate(
        zip(record.positions(rules), record.entries(), strict=False)
    ):
        view = deal.view(entry.seat, scores)
        appraisal = appraise(view)
        is_mistake = appraisal.losses[entry.move] >= NOISE
        decision = _decision(view, appraisal, entry.move, entry.move if is_mistake else None)
        decisions.append(replace(decision, deal=number, index=index, mark=entry.mark))
        given_up[entry.seat] += 0 if entry.mark == STAND_IN else decision.loss
    return DealReview(number, decisions, [round(total, 2) for total in given_up])


def grade(view: SeatView, move: Move) -> Decision:
    """It has a cause unless the move is forced: the best is set against the most tempting."""
    if move not in view.legal:
        raise IllegalError("That move isn't legal here.")
    appraisal = appraise(view)
    others = appraisal.ranked()[1:] if move == appraisal.best else [move]
    return _decision(view, appraisal, move, others[0] if others else None)


def _decision(view: SeatView, appraisal: Appraisal, move: Move, other: Move | None) -> Decision:
    """`other` is the move to explain the best against, if any."""
    loss = appraisal.losses[move]
    return Decision(
        deal=0,
        seat=view.seat,
        index=0,
        move=move.text,
        best=appraisal.best.text,
        loss=loss,
        verdict=verdict_on(loss),
        reason="",
        mark="",
        expected=round(appraisal.expected, 1),
        losses={each.text: price for each, price in appraisal.losses.items()},
        options=_options(appraisal),
        cause=other and cause_of(view, appraisal, other),
        habit=habit_of(view, appraisal, move) if loss else "",
    )


def _options(appraisal: Appraisal) -> list[Option]:
    """Rounded, since the site stores and sends them all."""
    outlooks = ((move, appraisal.outlooks[move]) for move in appraisal.ranked())
    return [
        Option(
            move=str(move),
            loss=appraisal.losses[move],
            wins=round(outlook.wins, 3),
            gin=round(outlook.gin, 3),
            undercut=round(outlook.undercut, 3),
            points=round(outlook.points, 1),
        )
        for move, outlook in outlooks
    ]


def hint_for(view: SeatView) -> Hint:
    """The best move, explained against the likeliest move that is really worse."""
    best, losses, _, danger = appraise(view)
    others = sorted((move for move in losses if move != best), key=losses.__getitem__)
    if not others:
        return Hint(str(best), "It is the only move.")
    rival_choice = next((move for move in others if losses[move] >= NOISE / 2), others[-1])
    return Hint(str(best), reason_for(view, best, rival_choice, danger, past=False))
