"""How close the reader's training rivals come to a program: `python -m benchmarks.families`."""

from collections import defaultdict

import numpy as np
import typer

from benchmarks.strength import RIVALS
from training import batch as b
from training.rivals import styled_scores
from training.styles import Style, family_of, random_style
from undercut.arena.contestants import Answer, Contestant, contestants_for
from undercut.arena.referee import Referee
from undercut.arena.terms import Terms
from undercut.bots.kernels.compiler import Floats
from undercut.bots.kernels.referee import DEAL_SIZE, TURN
from undercut.bots.network_player import batch_scores, list_candidates, weights_at
from undercut.bots.weight_files import SECOND
from undercut.protocol.pipe import Context
from undercut.rules.moves import Move
from undercut.rules.settings import PRESETS
from undercut.rules.view import SeatView

_Discard = tuple[SeatView, Move]


class _Watched:
    """Notes each discard and knock. Draws are left out, since nearly all are obvious."""

    def __init__(self, contestant: Contestant) -> None:
        self._contestant = contestant
        self.discards: list[_Discard] = []

    def answer(self, view: SeatView, seed: int, context: Context) -> Answer:
        answer = self._contestant.answer(view, seed, context)
        if view.phase == "discard":
            self.discards.append((view, answer.move))
        return answer

    def close(self) -> None:
        self._contestant.close()


def discards_of(program: str, matches: int) -> list[_Discard]:
    terms = Terms(("club", program), matches, 0, PRESETS["tournament"], 60, 600, True)
    with contestants_for(terms) as (club, contestant):
        watched = _Watched(contestant)
        for number in range(matches):
            Referee(terms, (club, watched), number).play()
    return watched.discards


def agreements(discards: list[_Discard], styles: list[Style]) -> Floats:
    """By style, then by discard: 1 where that rival makes the same move."""
    weights, due = weights_at(SECOND), np.arange(len(discards))
    decisions = [list_candidates(weights, view) for view, _ in discards]
    deals = np.zeros((len(due), DEAL_SIZE), np.int64)
    deals[:, TURN] = 1
    turns = [sum(a.seat == v.seat and a.verb == "discard" for a in v.log) for v, _ in discards]
    batch = b.new_batch(0, 0.0)._replace(
        deals=deals,
        memories=np.array([[each.memory] * 2 for each in decisions]),
        turn_counts=np.array(turns),
        options=np.concatenate([each.options for each in decisions]),
        starts=np.cumsum([0, *(len(each.options) for each in decisions)]),
    )
    network = np.concatenate(batch_scores(weights, decisions))
    pairs = zip(decisions, discards, strict=True)
    is_made = np.array([move is made for each, (_, made) in pairs for move in each.moves])
    columns = (np.tile(np.array(style, np.float32), (len(due), 1)) for style in styles)
    chosen = (b.best_rows(batch, due, styled_scores(batch, each, due, network)) for each in columns)
    return np.array([is_made[rows] for rows in chosen], np.float32)


def main(programs: list[str], matches: int = 60, members: int = 600) -> None:
    """Each family's nearest member is picked on half of the discards, and scored on the rest."""
    chance, families = np.random.default_rng(0), defaultdict(list)
    for style in (random_style(chance) for _ in range(members)):
        families[family_of(style)].append(style)
    for program in programs:
        discards = discards_of(RIVALS.get(program, [program])[0], matches)
        print(f"{program}, {len(discards):,} discards")
        for family, styles in sorted(families.items()):
            picking, scoring = np.array_split(agreements(discards, styles), 2, axis=1)
            nearest = scoring[picking.mean(axis=1).argmax()].mean()
            median = np.median(scoring.mean(axis=1))
            print(f"  {family:8} nearest {nearest:.0%}, median {median:.0%}", flush=True)


if __name__ == "__main__":
    typer.run(main)
