"""Whole matches against rivals of random styles, with seat 0 reading each as the match goes on."""

import numpy as np

from training import batch as b
from training.batch import BATCH_DEALS, Batch
from training.compiler import uncached_kernel
from training.dealing import deal_at_random
from training.experience import new_experience, sample, store
from training.optimizer import Optimizer
from training.rivals import PLANS, styled_scores
from training.styles import habits_of, random_style, style_for_next_deal
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.evidence import EVIDENCE, gather_evidence
from undercut.bots.kernels.habits import HABITS, edge_over
from undercut.bots.kernels.referee import TURN
from undercut.bots.network import activations, outputs
from undercut.bots.reading import UPDATER_INPUTS, updated, updater_rows
from undercut.bots.weight_files import Weights
from undercut.rules.settings import STANDARD


class Matches:
    """One match for each of a batch's deals."""

    def __init__(
        self,
        batch: Batch,
        variety: float,
        planner: Weights,
        updater: Optimizer,
        chance: np.random.Generator,
    ) -> None:
        self._batch = batch
        self._variety = variety
        self._planner = planner
        self._updater = updater
        self._chance = chance
        self._styles = [random_style(chance) for _ in range(BATCH_DEALS)]
        self._columns = np.array(self._styles, np.float32)
        # The points that each seat still needs, and whether this deal counts toward them.
        self._needs = np.full((BATCH_DEALS, 2), STANDARD.target)
        self._counts = np.zeros(BATCH_DEALS, np.int64)
        self._examples = new_experience(UPDATER_INPUTS, 0, HABITS)
        batch.habits[:] = [habits_of(style) for style in self._styles]

    def play_rivals(self) -> None:
        """Until it is seat 0's turn in every deal that goes on."""
        batch = self._batch
        while len(due := b.due_to(batch, 1)):
            plans = self._columns[due, PLANS] > 0
            planners, due = due[plans], np.concatenate([due[plans], due[~plans]])
            b.list_decisions(batch, due, 2, False)
            network = b.frozen_scores(batch, planners, self._planner)
            scores = styled_scores(batch, self._columns, due, network)
            b.play_rows(batch, due, b.best_rows(batch, due, scores))

    def deal_again(self) -> int:
        """Reads and replaces the deals that have ended, and counts them."""
        batch, ended = self._batch, np.flatnonzero(self._batch.ended)
        rows = updater_rows(batch.readings[ended], evidence_of(batch, ended))
        batch.readings[ended] = updated(
            batch.readings[ended], outputs(self._updater.averaged(), rows)
        )
        for index, row in zip(ended.tolist(), rows, strict=True):
            # The target is the next deal's style, which may not be the one just seen.
            style = style_for_next_deal(self._styles[index], self._chance)
            store(self._examples, row)[:] = habits_of(style)
            points = int(batch.halves[index] / 2) * self._counts[index]
            self._needs[index, int(points < 0)] -= abs(points)
            if self._needs[index].min() <= 0:
                style = random_style(self._chance)
                self._needs[index], batch.readings[index] = STANDARD.target, 0
            self._styles[index] = style
            self._columns[index], batch.habits[index] = style, habits_of(style)
        _deal(batch, ended, self._needs, self._counts, self._variety)
        return len(ended)

    def fit_updater(self, rate: float) -> None:
        if examples := sample(self._examples, self._chance):
            rows, habits = (each[:128] for each in examples)
            seen = activations(self._updater.layers, rows)
            chances = (1 + np.tanh(seen[-1] / 2)) / 2
            self._updater.step(seen, (chances - habits) / len(rows), rate)


@uncached_kernel
def evidence_of(batch: Batch, ended: Ints) -> Floats:
    evidence = np.empty((len(ended), EVIDENCE), np.float32)
    for position, index in enumerate(ended):
        memory, turns = batch.memories[index, 1], batch.turns[index, : batch.turn_counts[index]]
        knocked = batch.deals[index, TURN] == 1 and batch.last_kinds[index] == o.KNOCK
        gather_evidence(evidence[position], turns, memory[m.HAND], knocked, memory[m.LIMIT])
    return evidence


@uncached_kernel
def _deal(batch: Batch, ended: Ints, needs: Ints, counts: Ints, variety: float) -> None:
    """A deal under other rules has a score of its own, so it doesn't count toward the match."""
    for index in ended:
        memories = batch.memories[index]
        counts[index] = np.random.random() >= variety
        # Any variety at all gives half of the deals no opening offer.
        deal_at_random(batch.deals[index], memories, 1e-9 if counts[index] else 1.0)
        for seat in range(2 * counts[index]):
            memories[seat, m.MY_NEED] = memories[1 - seat, m.RIVAL_NEED] = needs[index, seat]
        batch.edges[index] = edge_over(batch.readings[index])
        batch.ended[index] = batch.turn_counts[index] = 0
