"""Whether the review's forecasts come true: `python -m benchmarks.calibration`."""

import random
from collections.abc import Iterator

import numpy as np
import typer

from training import batch as b
from training.forecast_learner import expert_rows
from undercut.bots.forecasting import forecast
from undercut.bots.kernels import endings as e
from undercut.bots.kernels import memory as m
from undercut.bots.kernels.compiler import Floats
from undercut.bots.kernels.deadwood import deadwood
from undercut.bots.kernels.options import KNOCK
from undercut.bots.kernels.referee import TURN
from undercut.bots.levels import choose_move
from undercut.bots.network_player import weights_at
from undercut.bots.weight_files import EXPERT
from undercut.records.game import Entry
from undercut.review.appraisal import appraise
from undercut.rules.match import start_match
from undercut.rules.settings import STANDARD
from undercut.table.game import Game

EVENTS = ("Wins", "Goes gin", "Is undercut")
TARGET = 0.03

# For one move: each event's predicted chance, then whether each happened.
Sample = tuple[float, ...]


def expert_moves(deals: int, seed: int) -> Iterator[Sample]:
    """Every choice of both seats, at random scores. Batches leave out the endgame's playouts."""
    batch, weights = b.new_batch(seed, 0.0), weights_at(EXPERT)
    # Every deal that starts is finished, or short ones would count for too much.
    due = np.arange(min(deals, b.BATCH_DEALS))
    unstarted = deals - len(due)
    made: list[list[tuple[int, list[float]]]] = [[] for _ in due]
    while len(due):
        b.list_decisions(batch, due, 2, False)
        rows, possible = expert_rows(batch, due, b.frozen_scores(batch, due, weights))
        chances = forecast(batch.rows[rows], possible).chances
        predicted = np.column_stack(
            [chances[:, : e.WINS].sum(axis=1), chances[:, e.GIN_WIN], chances[:, e.UNDERCUT_LOSS]]
        )
        for index, each in zip(due.tolist(), predicted.tolist(), strict=True):
            made[index].append((int(batch.deals[index, TURN]), each))
        b.play_rows(batch, due, rows)
        for index in due[batch.ended[due] == 1].tolist():
            yield from ((*each, *_happened(batch, index, seat)) for seat, each in made[index])
            made[index] = []
            if unstarted:
                unstarted -= 1
            else:
                due = due[due != index]
        b.deal_again(batch, 0.0)


def _happened(batch: b.Batch, index: int, seat: int) -> tuple[bool, bool, bool]:
    halves = int(batch.halves[index]) * (-1 if seat else 1)
    knocked = bool(batch.last_kinds[index] == KNOCK and batch.deals[index, TURN] == seat)
    is_gin = knocked and deadwood(batch.memories[index, seat, m.HAND]) == 0
    return halves > 0, is_gin, knocked and halves < 0


def casual_knocks(deals: int, seed: int) -> Iterator[Sample]:
    """In matches against the expert, which is shown no past deals."""
    chance, game = random.Random(seed), Game(start_match(STANDARD, 0))
    for number in range(deals):
        match = game.match if game.match.winner is None else start_match(STANDARD, number % 2)
        game = Game(match).dealt(chance.randbytes(32).hex(), ("", ""))
        while game.deal and not game.deal.result:
            seat = game.deal.turn
            view = game.deal.view(seat, match.scores)
            move = choose_move(("casual", "expert")[seat], view, number)
            game = game.after(Entry(seat, move))
            if seat == 0 and game.deal and (result := game.deal.result) and result.knocker == 0:
                outlook = appraise(view).outlooks[move]
                happened = (result.winner == 0, result.kind == "gin", result.winner == 1)
                yield outlook.wins, outlook.gin, outlook.undercut, *happened


def by_tenth(predicted: Floats, happened: Floats) -> Iterator[tuple[int, int, float, float]]:
    """Each tenth that has forecasts: its number, its count, and their predicted and true means."""
    tenths = np.minimum(9, (predicted * 10).astype(int))
    for tenth in np.unique(tenths).tolist():
        inside = tenths == tenth
        means = (float(each[inside].mean(dtype=float)) for each in (predicted, happened))
        yield tenth, int(inside.sum()), next(means), next(means)


def _report(title: str, samples: Iterator[Sample]) -> None:
    table = np.array(list(samples), np.float32).reshape(-1, 2 * len(EVENTS))
    print(f"{title}: {len(table):,} forecasts")
    for column, event in enumerate(EVENTS):
        print(f"  {event:11}    Count Predicted Observed")
        for tenth, count, said, seen in by_tenth(table[:, column], table[:, len(EVENTS) + column]):
            missed = "  missed" * (abs(said - seen) > TARGET)
            band = f"{10 * tenth}-{10 * tenth + 10}%"
            print(f"  {band:11} {count:8,} {said:9.1%} {seen:8.1%}{missed}")


def main(deals: int = 20_000, casual_deals: int = 20_000, seed: int = 0) -> None:
    if deals:
        _report(f"expert against expert, {deals:,} deals", expert_moves(deals, seed))
    if casual_deals:
        _report(f"casual's knocks, {casual_deals:,} deals", casual_knocks(casual_deals, seed))


if __name__ == "__main__":
    typer.run(main)
