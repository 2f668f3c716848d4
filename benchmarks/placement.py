"""Whether "You play like Club" is true of the bots: `python -m benchmarks.placement --help`."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from statistics import mean, median, stdev
from typing import NamedTuple

import typer

from undercut.bots.levels import LEVELS, choose_move
from undercut.bots.roster import warm_up
from undercut.records.game import Entry
from undercut.review.grading import review_deal
from undercut.rules.match import start_match
from undercut.rules.settings import Rules, read_rules
from undercut.rules.view import PastDeal
from undercut.site.coach.grades import grade_of
from undercut.site.coach.level import (
    FEWEST_DEALS,
    RECENT_DEALS,
    given_up_a_deal,
    loss_a_decision,
    skill_from,
)
from undercut.site.moderation.moderator import FEWEST_DECISIONS, TOO_GOOD
from undercut.store.grades import Grade
from undercut.table.game import Game

_NEAR_THE_END = 25


class Played(NamedTuple):
    """One seat's deal."""

    grade: Grade
    is_near_the_end: bool


def play(rules: Rules, levels: Sequence[str], deals: int, seed: int) -> Iterator[list[Played]]:
    """By seat. The bots are shown their game's earlier deals, as on the site."""
    chance, game = random.Random(f"{seed} {levels}"), Game(start_match(rules, 0))
    past: list[tuple[PastDeal, ...]] = [(), ()]
    for number in range(deals):
        if (match := game.match).is_over:
            match, past = start_match(rules, number % 2), [(), ()]
        game = Game(match).dealt(chance.randbytes(32).hex(), ("", ""))
        bot_seed = chance.getrandbits(30)
        while game.deal and not game.deal.result:
            seat = game.deal.turn
            view = game.deal.view(seat, match.scores, past[seat])
            game = game.after(Entry(seat, choose_move(levels[seat], view, bot_seed)))
        assert game.record and game.deal
        past = [(*past[seat], game.deal.as_past(seat)) for seat in (0, 1)]
        review = review_deal(rules, 1, game.record, match.scores)
        grades = [grade_of("", 0, rules, game.record, game.deal.result, review, s) for s in (0, 1)]
        is_near = rules.goal is not None and max(match.scores) >= rules.goal - _NEAR_THE_END
        # A deal can end before its dealer has had a turn.
        if all(grades):
            yield [Played(grade, is_near) for grade in grades if grade]


def placing(level: str, runs: Sequence[Sequence[Played]], deals: int) -> str:
    """Each run is against one rival, and is cut into stretches that share no deal."""
    truth = list(LEVELS).index(level)
    skills = [
        skill_from([each.grade for each in run[start : start + deals]])
        for run in runs
        for start in range(0, len(run) - deals + 1, deals)
    ]
    placed = [skill.placement for skill in skills if skill and skill.placement]
    if not placed:
        return "too few deals"
    errors = [abs(list(LEVELS).index(each.level) - truth) for each in placed]
    return (
        f"within one {mean(error <= 1 for error in errors):6.1%},"
        f" exact {mean(error == 0 for error in errors):6.1%},"
        f" in range {mean(each.low <= truth <= each.high for each in placed):6.1%},"
        f" range {median(each.high - each.low for each in placed):.2f} levels, {len(placed)} times"
    )


def losses(played: Sequence[Played]) -> str:
    grades = [each.grade for each in played]
    near = [each.grade for each in played if each.is_near_the_end]
    return (
        f"{len(grades)} deals of {mean(grade.decisions for grade in grades):.1f} decisions:"
        f" {given_up_a_deal(grades):.2f} a deal, {loss_a_decision(grades):.3f} a decision"
    ) + (f" ({loss_a_decision(near):.3f} near a match's end)" if near else "")


def leads(runs: Sequence[Sequence[Played]]) -> str:
    """How often `undercut admin suspects` would list it, as soon as it has played enough."""
    found, stretch = [], []
    for each in (each for run in runs for each in run):
        stretch.append(each.grade)
        if sum(grade.decisions for grade in stretch) >= FEWEST_DECISIONS:
            found.append(loss_a_decision(stretch))
            stretch = []
    listed = sum(loss < TOO_GOOD for loss in found)
    return f"a suspect {listed} times in {len(found)}, from {min(found):.3f} to {max(found):.3f}"


def luck(run: Sequence[Played]) -> str:
    grades = [each.grade for each in run]
    points = [grade.points or 0 for grade in grades]
    cards = [(each.points or 0) + each.given_up - each.rival_gave_up for each in grades]
    return (
        f"scores {mean(points):+5.1f} a deal, of which the cards are {mean(cards):+4.1f}"
        f" ± {1.96 * stdev(cards) / len(cards) ** 0.5:.1f}, with a spread of {stdev(cards):.0f}"
    )


def main(deals: int = 600, seed: int = 2, rules: str = "standard", length: str = "match") -> None:
    """Every pair of levels plays that many deals. Seeds 0 and 1 set the scale: check on another."""
    warm_up("expert")
    runs: defaultdict[str, list[Sequence[Played]]] = defaultdict(list)
    for levels in combinations_with_replacement(LEVELS, 2):
        played = list(play(read_rules(rules, length), levels, deals, seed))
        for seat, level in enumerate(levels):
            runs[level].append([both[seat] for both in played])
        print(f"{levels[0]:8} against {levels[1]:8} {luck([one for one, _ in played])}", flush=True)
    for level in LEVELS:
        print(f"{level}, {losses([each for run in runs[level] for each in run])}")
        by_rival = [loss_a_decision([each.grade for each in run]) for run in runs[level]]
        print(f"  by rival, from {min(by_rival):.3f} to {max(by_rival):.3f}")
        print(f"  {leads(runs[level])}")
        for stretch in (FEWEST_DEALS, 20, RECENT_DEALS):
            print(f"  after {stretch:3} deals: {placing(level, runs[level], stretch)}")


if __name__ == "__main__":
    typer.run(main)
