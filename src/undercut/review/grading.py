"""Reviews a deal, and gives hints. Each decision is judged from its seat's view alone."""

from undercut.records.game import STAND_IN, DealRecord
from undercut.review.appraisal import Appraisal, appraise
from undercut.review.reasons import reason_for
from undercut.review.report import NOISE, DealReview, Decision, Hint, Option, verdict_on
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
        best, losses, _, danger = appraisal
        loss = losses[entry.move]
        decisions.append(
            Decision(
                deal=number,
                seat=entry.seat,
                index=index,
                move=str(entry.move),
                best=str(best),
                loss=loss,
                verdict=verdict_on(loss),
                reason=reason_for(view, best, entry.move, danger) if loss >= NOISE else "",
                mark=entry.mark,
                expected=round(appraisal.expected, 1),
                losses={str(move): each for move, each in losses.items()},
                options=_options(appraisal),
            )
        )
        given_up[entry.seat] += 0 if entry.mark == STAND_IN else loss
    return DealReview(number, decisions, [round(total, 2) for total in given_up])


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
