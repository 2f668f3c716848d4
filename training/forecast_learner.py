"""Learns how a deal will end after each option, when the expert plays both seats from there."""

from pathlib import Path

import numpy as np

from training import batch as b
from training.batch import BATCH_DEALS, Batch
from training.compiler import uncached_kernel
from training.experience import Experience, keep_choice, new_experience, sample, store
from training.learner import HIDDEN
from training.optimizer import Optimizer, random_layers
from training.stage import Stage, Step, latest
from undercut.bots.forecasting import FORECASTER_OUTPUTS, forecasts_from
from undercut.bots.kernels import endings as e
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels import referee as r
from undercut.bots.kernels.choosing import best_option
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.deadwood import deadwood
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.kernels.stakes import POINTS_A_UNIT
from undercut.bots.network import activations, outputs
from undercut.bots.weight_files import EXPERT, SECOND

# An outlook is each ending's chance, then each chance times its points.
_OUTLOOK = 2 * e.ENDINGS
# A choice's notes are the best option's outlook and these two. A row's targets lack the last.
_POSSIBLE, _SLIPPED = _OUTLOOK, _OUTLOOK + 1
# How much of a target is what happened later, against what was next forecast.
_LAMBDA = 0.8
# In every other deal seat 0 slips this often, so that bad moves are learned too. Seat 1 learns
# nothing from those deals, since its rival isn't the expert.
_SLIPS = 0.15


class ForecastLearner:
    """It starts from the hidden layers of the expert's first network, and reads the same rows."""

    def __init__(self, folder: Path, chance: np.random.Generator) -> None:
        self.chance = chance
        last = random_layers((HIDDEN[-1], FORECASTER_OUTPUTS), chance)
        self.network = Optimizer([*latest(EXPERT, folder).actor[:-2], *last])
        self.loss = 1.5

    def arrays(self) -> list[Floats]:
        return self.network.averaged()

    def status(self) -> str:
        return f"loss {self.loss:.3f}"

    def begin(self, stage: Stage, folder: Path) -> Step:
        batch = b.new_batch(int(self.chance.integers(2**31)), stage.variety)
        experience = new_experience(FEATURES, _SLIPPED + 1, _POSSIBLE + 1)
        expert = latest(EXPERT, folder)._replace(second=latest(SECOND, folder))
        due = np.arange(BATCH_DEALS)

        def step(rate: float) -> int:
            b.list_decisions(batch, due, 2, True)
            best, possible = expert_rows(batch, due, b.frozen_scores(batch, due, expert))
            chances, points = forecasts_from(
                outputs(self.network.layers, batch.rows[best]), possible
            )
            outlooks = np.hstack([chances, chances * points])
            _store_knocks(batch, experience)
            b.play_rows(batch, due, _choose(batch, experience, best, outlooks))
            _store_outlooks(batch, experience)
            if examples := sample(experience, self.chance):
                self._fit(*examples, rate)
            return b.deal_again(batch, stage.variety)

        return step

    def _fit(self, rows: Floats, targets: Floats, rate: float) -> None:
        seen = activations(self.network.layers, rows)
        chances, points = forecasts_from(seen[-1], targets[:, _POSSIBLE].astype(np.int64))
        ended, scored = targets[:, : e.ENDINGS], targets[:, e.ENDINGS : _OUTLOOK]
        slope = np.hstack([chances - ended, 2 * (ended * points - scored)[:, : e.DEAD]])
        self.network.step(seen, slope / len(rows), rate)
        loss = -float((ended * np.log(chances + 1e-9)).sum()) / len(rows)
        self.loss += (loss - self.loss) / 300


@uncached_kernel
def expert_rows(batch: Batch, due: Ints, scores: Floats) -> tuple[Ints, Ints]:
    """The expert's row for each decision, and the endings that it leaves possible."""
    rows, possible = np.empty(len(due), np.int64), np.empty(len(due), np.int64)
    for position, index in enumerate(due):
        start, end = batch.starts[position], batch.starts[position + 1]
        memory = batch.memories[index, batch.deals[index, r.TURN]]
        rows[position] = start + best_option(memory, batch.options[start:end], scores[start:end])
        kind, card = batch.options[rows[position]]
        possible[position] = e.possible_endings(memory, kind, card)
    return rows, possible


@uncached_kernel
def _learns(index: int, seat: int) -> bool:
    return index % 2 == 0 or seat == 0


@uncached_kernel
def _settle(outlook: Floats, knocker: int, halves: int, is_mine: bool) -> None:
    """Makes the outlook certain of how a knock came out. `halves` are the knocker's."""
    if halves < 0:
        ending = e.UNDERCUT_LOSS if is_mine else e.UNDERCUT_WIN
    elif deadwood(knocker) == 0:
        ending = e.GIN_WIN if is_mine else e.GIN_LOSS
    else:
        ending = e.KNOCK_WIN if is_mine else e.KNOCK_LOSS
    outlook[:_OUTLOOK] = 0
    outlook[ending], outlook[e.ENDINGS + ending] = 1, abs(halves) // 2 / POINTS_A_UNIT


@uncached_kernel
def _store_knocks(batch: Batch, experience: Experience) -> None:
    """A knock needn't be played to be learned, since the rival's hand settles it."""
    for index in range(BATCH_DEALS):
        seat = batch.deals[index, r.TURN]
        memory, rival = batch.memories[index, seat], batch.memories[index, 1 - seat, m.HAND]
        for row in range(batch.starts[index], batch.starts[index + 1]):
            kind, card = batch.options[row]
            if kind == o.KNOCK and _learns(index, seat) and np.random.random() < 0.5:
                kept, targets = o.kept_after(memory, kind, card), store(experience, batch.rows[row])
                _settle(targets, kept, r.half_points(memory, kept, rival), True)
                targets[_POSSIBLE] = e.possible_endings(memory, kind, card)


@uncached_kernel
def _choose(batch: Batch, experience: Experience, best: Ints, outlooks: Floats) -> Ints:
    rows = best.copy()
    for index in range(BATCH_DEALS):
        seat = batch.deals[index, r.TURN]
        if not _learns(index, seat):
            continue
        other = np.random.randint(batch.starts[index], batch.starts[index + 1])
        if index % 2 and np.random.random() < _SLIPS and batch.options[other, o.KIND] != o.KNOCK:
            rows[index] = other
        notes = keep_choice(experience, index, seat, batch.rows[rows[index]])
        for column in range(_OUTLOOK):
            notes[column] = outlooks[index, column]
        kind, card = batch.options[rows[index]]
        notes[_POSSIBLE] = e.possible_endings(batch.memories[index, seat], kind, card)
        notes[_SLIPPED] = rows[index] != best[index]
    return rows


@uncached_kernel
def _store_outlooks(batch: Batch, experience: Experience) -> None:
    """Stores each ended deal's choices. What follows a slip says nothing of the choices before."""
    outlook = np.empty(_OUTLOOK, np.float32)
    for index in np.flatnonzero(batch.ended):
        last = batch.deals[index, r.TURN]
        halves = -batch.halves[index] if last else batch.halves[index]
        for seat in range(2):
            outlook[:] = 0
            outlook[e.DEAD] = 1
            if batch.last_kinds[index] == o.KNOCK:
                _settle(outlook, batch.memories[index, last, m.HAND], halves, seat == last)
            for step in range(experience.counts[index, seat] - 1, -1, -1):
                notes = experience.notes[index, seat, step]
                targets = store(experience, experience.chosen_rows[index, seat, step])
                targets[_POSSIBLE], kept = notes[_POSSIBLE], _LAMBDA * (1 - notes[_SLIPPED])
                for column in range(_OUTLOOK):
                    targets[column] = outlook[column]
                    outlook[column] = kept * outlook[column] + (1 - kept) * notes[column]
            experience.counts[index, seat] = 0
