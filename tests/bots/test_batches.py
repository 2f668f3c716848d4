import random
import subprocess
import sys

import numpy as np

from tests.bots.finished_deals import past_against, played
from undercut.bots import endgame, network
from undercut.bots.levels import LEVELS, Question, choose_move, choose_quick_moves
from undercut.bots.network_player import batch_scores, list_candidates, network_scores, weights_at
from undercut.bots.weight_files import EXPERT

AFTER_WARMING_UP = """
import gc
from numba.core.dispatcher import Dispatcher
from undercut.bots.roster import warm_up

def compiled():
    return sum(len(each.overloads) for each in gc.get_objects() if isinstance(each, Dispatcher))

warm_up("expert")
before = compiled()
from tests.bots.test_batches import choose_quick_moves, mixed_questions
from undercut.review.grading import hint_for
questions = mixed_questions()
choose_quick_moves(questions)
for question in questions[::3]:
    hint_for(question.view)
print(before > 0, compiled() - before)
"""


def mixed_questions():
    """Every level, with rivals read as weak, as strong and not at all, and some about to win."""
    chance = random.Random(0)
    pasts = [(), past_against("simple", range(4)), past_against("expert", range(4))]
    return [
        Question(
            chance.choice([*LEVELS, *["expert"] * 12]),
            view._replace(past=chance.choice(pasts), scores=chance.choice([(0, 0), (97, 40)])),
            seed,
        )
        for seed in range(60)
        for view in played("expert", seed)[0]
    ]


def test_a_batch_gets_the_moves_that_each_would_get_alone_and_never_plays_out(monkeypatch):
    questions, played_out, play_out = mixed_questions(), [], endgame._play_out

    def noted(*arguments):
        played_out.append(True)
        return play_out(*arguments)

    monkeypatch.setattr(endgame, "_play_out", noted)
    moves = choose_quick_moves(questions)
    assert choose_quick_moves(questions[::-7]) == moves[::-7]
    assert not played_out
    for question, move in zip(questions, moves, strict=True):
        played_out.clear()
        alone = choose_move(*question)
        assert move == (None if played_out else alone)
    assert 0 < moves.count(None) < len(moves) / 20


def test_each_network_is_run_once_for_a_whole_batch(monkeypatch):
    past = past_against("simple", range(4))
    questions = [
        Question("expert", played("expert", seed)[0][1]._replace(past=past), 0)
        for seed in range(30)
    ]
    passes, score = [], network.score

    def counted(layers, rows):
        passes.append(len(rows))
        return score(layers, rows)

    monkeypatch.setattr(network, "score", counted)
    choose_quick_moves(questions)
    assert passes[0] == passes[1] == passes[2] >= 2 * len(questions)
    # Only close calls are scored again.
    assert len(passes) < len(questions)


def test_a_batch_rounds_too_finely_to_change_a_clear_choice():
    weights = weights_at(EXPERT)
    decisions = [list_candidates(weights, question.view) for question in mixed_questions()]
    alone = np.concatenate([network_scores(weights, each) for each in decisions])
    assert np.abs(np.concatenate(batch_scores(weights, decisions)) - alone).max() < 1e-5


def test_rounding_in_a_batch_cannot_sway_a_close_call(monkeypatch):
    view = next(view for view in played("expert", 0)[0] if view.phase == "discard")
    options = len(list_candidates(weights_at(EXPERT), view).options)

    def level_but_for_rounding(layers, rows):
        return np.arange(len(rows), dtype=np.float32) * 1e-6 * (len(rows) > options)

    monkeypatch.setattr(network, "score", level_but_for_rounding)
    question = Question("expert", view, 0)
    assert choose_quick_moves([question] * 2) == [choose_move(*question)] * 2


def test_warming_up_leaves_nothing_to_compile():
    printed = subprocess.check_output([sys.executable, "-c", AFTER_WARMING_UP], text=True)
    assert printed.split() == ["True", "0"]
