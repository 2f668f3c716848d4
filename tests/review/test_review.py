import json
import random

import msgspec
import pytest

from tests.bots.leaks import assert_blind_to_unseen_cards
from tests.games import played_game
from tests.positions import deal_with, play
from tests.rigging import ONE_FROM_GIN
from tests.server import run_undercut
from undercut.records.writer import write_record
from undercut.review.appraisal import appraise
from undercut.review.grading import grade, hint_for, review_deal
from undercut.review.report import BLUNDER, NOISE
from undercut.review.wording import reason_for
from undercut.rules.moves import move_named
from undercut.rules.settings import PRESETS, read_rules


def decisions_of(game):
    reviews = (
        review_deal(game.rules, d.number, d.record, d.before.scores) for d in game.replayed()
    )
    return [decision for review in reviews for decision in review.decisions]


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_every_legal_move_is_priced_and_explained_from_the_view_alone(rules):
    chance = random.Random(1)
    for view, found in assert_blind_to_unseen_cards(appraise, len(rules.preset), rules):
        assert set(found.losses) == set(view.legal)
        assert all(0 <= loss < 300 for loss in found.losses.values())
        assert hint_for(view).move == str(found.best)
        decision = grade(view, chance.choice(view.legal))
        assert reason_for(decision, None).endswith(".") or len(view.legal) == 1


def test_throwing_away_gin_or_a_meld_is_a_blunder():
    deal = play(deal_with(**ONE_FROM_GIN), "draw")
    losses = appraise(deal.view(0, (0, 0))).losses
    assert losses[move_named("knock 2D")] == 0
    assert min(losses[move_named(move)] for move in ("discard 8C", "discard 2S")) > BLUNDER


def test_only_gaps_beyond_the_noise_are_mistakes_and_the_expert_makes_none():
    decisions = decisions_of(played_game(1, levels=("beginner", "expert")))
    assert {each.loss for each in decisions if each.seat == 1} == {0}
    assert {each.verdict for each in decisions if 0 < each.loss < NOISE} == {"fine"}
    mistakes = [each for each in decisions if each.loss >= NOISE]
    assert mistakes
    assert all(each.cause and each.verdict in ("mistake", "blunder") for each in mistakes)


def test_the_review_command_gives_the_same(tmp_path):
    game = played_game(2, read_rules("standard target=30"))
    (tmp_path / "game.txt").write_text(write_record(game))
    printed = json.loads(run_undercut("review", tmp_path / "game.txt", "--json").stdout)[
        "decisions"
    ]
    fields = ("deal", "seat", "move", "best", "loss")
    assert [[each[f] for f in fields] for each in printed] == [
        [getattr(each, f) for f in fields] for each in decisions_of(game)
    ]
    assert [each["options"] for each in printed] == [
        msgspec.to_builtins(each.options) for each in decisions_of(game)
    ]
    assert list(printed[0]["options"][0]) == ["move", "loss", "wins", "gin", "undercut", "points"]
    assert "Zoë gave up" in run_undercut("review", tmp_path / "game.txt").stdout
