import random

import numpy as np
import pytest

from training import batch as b
from training.dealing import start
from training.matches import evidence_of
from training.optimizer import Optimizer, random_layers
from training.recipe import STAGES, train
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels import referee as fast
from undercut.bots.levels import choose_move
from undercut.bots.network import score
from undercut.bots.reading import evidence_in
from undercut.bots.view_to_memory import memory_of, rival_memory_of
from undercut.bots.weight_files import SHIPPED, load_arrays, load_weights
from undercut.rules.cards import DECK
from undercut.rules.deal import start_deal
from undercut.rules.moves import TAKE
from undercut.rules.settings import PRESETS


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_fast_referee_follows_the_real_one(rules):
    for seed in range(20):
        deal = start_deal(rules, random.Random(seed).sample(DECK, 52), 1)
        fast_deal = np.array([card.index for card in deal.deck] + [0, 0])
        memories = np.stack([memory_of(deal.view(seat, (0, 0))) for seat in (0, 1)])
        start(fast_deal, memories, 0, rules.opening_offer)
        while not deal.result:
            view = deal.view(deal.turn, (0, 0))
            move = choose_move("casual", view, seed)
            if len(view.legal) > 1 and move != TAKE:
                seen = memory_of(view)
                seen[m.PHASE] = memories[deal.turn, m.PHASE]
                assert fast_deal[fast.TURN] == deal.turn
                assert memories[deal.turn].tolist() == seen.tolist()
                imagined = rival_memory_of(view)
                for field in (m.HAND, m.PHASE):
                    imagined[field] = memories[1 - deal.turn, field]
                assert memories[1 - deal.turn].tolist() == imagined.tolist()
                kind = {"discard": o.SHED, "knock": o.KNOCK}.get(move.verb, o.DECLINE)
                ended, halves = fast.play(
                    fast_deal, memories, kind, move.card.index if move.card else -1
                )
            deal = deal.play(deal.turn, move)
        sign = -1 if deal.result.kind == "undercut" else 1
        assert ended
        assert halves * (deal.showdown.multiplier if halves else 1) == 2 * sign * deal.result.points


def test_training_and_play_take_the_same_evidence_from_a_deal():
    batch, only = b.new_batch(0, 0.0), np.array([0])
    for seed in range(20):
        rules = PRESETS["standard" if seed % 2 else "tournament"]
        deal = start_deal(rules, random.Random(seed).sample(DECK, 52), 1)
        batch.deals[0] = [card.index for card in deal.deck] + [0, 0]
        batch.memories[0] = [memory_of(deal.view(seat, (0, 0))) for seat in (0, 1)]
        batch.turn_counts[0] = 0
        start(batch.deals[0], batch.memories[0], 0, rules.opening_offer)
        while not deal.result:
            view = deal.view(deal.turn, (0, 0))
            move = choose_move("casual", view, seed)
            if len(view.legal) > 1 and move != TAKE:
                kind = {"discard": o.SHED, "knock": o.KNOCK}.get(move.verb, o.DECLINE)
                batch.options[0] = kind, move.card.index if move.card else m.NO_CARD
                b.play_rows(batch, only, only)
            deal = deal.play(deal.turn, move)
        in_play = evidence_in(deal.as_past(0), 1, deal.knock_limit)
        assert in_play.any()
        assert in_play.tolist() == evidence_of(batch, only)[0].tolist()


def test_every_shipped_file_has_stages():
    assert {file.stem for file in SHIPPED.iterdir()} == set(STAGES) - {"best-response"}


@pytest.mark.parametrize("name", ["reader", "forecaster"])
def test_a_short_run_writes_arrays_like_the_shipped_ones(name, tmp_path):
    train(name, tmp_path, scale=600 / STAGES[name][-1].deals, report=print)
    made, shipped = (load_arrays(folder / f"{name}.npz") for folder in (tmp_path, SHIPPED))
    assert [array.shape for array in made] == [array.shape for array in shipped]
    assert all(np.isfinite(array).all() for array in made)


def test_descent_learns_a_curve():
    chance = np.random.default_rng(0)
    rows = chance.normal(size=(256, 2)).astype(np.float32)
    targets = np.abs(rows[:, 0]) - rows[:, 1]
    optimizer = Optimizer(random_layers((2, 16, 16, 1), chance))
    for _ in range(800):
        optimizer.fit(rows, targets[:, None], 5e-3)
    assert np.abs(score(optimizer.averaged(), rows) - targets).mean() < 0.05


def test_a_short_run_writes_weights_and_a_second_resumes_from_its_checkpoint(tmp_path):
    reports = []
    for _ in range(2):
        reports.append([])
        train("expert", tmp_path, scale=300 / STAGES["expert"][0].deals, report=reports[-1].append)
    assert np.isfinite(load_weights(tmp_path / "expert.npz").actor[0]).all()
    assert len(reports[0]) > len(reports[1])


def test_a_checkpoint_from_another_version_is_refused_by_name(tmp_path):
    (tmp_path / "plain.checkpoint").write_bytes(b"ctraining.gone\nLearner\n.")
    with pytest.raises(ValueError, match=r"plain\.checkpoint is from another version"):
        train("plain", tmp_path, scale=0, report=print)
