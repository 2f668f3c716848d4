import numpy as np
import pytest

from benchmarks.calibration import by_tenth, casual_knocks
from tests.positions import deal_with, play, random_positions
from tests.review.pinning import GAME
from tests.rigging import ONE_FROM_GIN
from undercut.bots.kernels.endings import DEAD, GIN_LOSS, GIN_WIN
from undercut.review.appraisal import appraise
from undercut.review.grading import review_deal
from undercut.rules.moves import BIG_GIN, TAKE, move_named
from undercut.rules.settings import PRESETS, STANDARD
from undercut.rules.view import DEAD_STOCK


def outlooks_in(deal):
    return appraise(deal.view(deal.turn, (0, 0))).outlooks


def test_options_are_every_legal_move_best_first():
    for deal in GAME.replayed():
        for each in review_deal(GAME.rules, deal.number, deal.record, deal.before.scores).decisions:
            legal = deal.positions[each.index].legal()
            assert sorted(option.move for option in each.options) == sorted(map(str, legal))
            losses = [option.loss for option in each.options]
            assert losses == sorted(losses) == [each.losses[o.move] for o in each.options]
            assert (each.options[0].move, each.options[0].points) == (each.best, each.expected)
            for option in each.options:
                assert 0 <= option.gin <= option.wins <= 1
                assert 0 <= option.undercut <= 1.001 - option.wins
                assert option.wins == round(option.wins, 3)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_each_legal_move_ends_in_exactly_one_way(rules):
    for deal in random_positions(3, rules):
        outlooks = outlooks_in(deal)
        assert set(outlooks) == set(deal.legal())
        for outlook in outlooks.values():
            assert sum(outlook.chances) == pytest.approx(1, abs=1e-5)
            assert min(*outlook.chances, *outlook.stakes) >= 0
            assert deal.knock_limit or outlook.undercut == 0


def test_gin_is_certain_and_any_other_knock_wins_or_is_undercut():
    outlooks = outlooks_in(play(deal_with(**ONE_FROM_GIN), "draw"))
    gin, knock = outlooks[move_named("knock 2D")], outlooks[move_named("knock TC")]
    assert (gin.wins, gin.gin, gin.undercut) == (1, 1, 0)
    assert gin.points == gin.stakes[GIN_WIN] > STANDARD.gin_bonus
    assert (knock.gin, knock.wins + knock.undercut) == (0, pytest.approx(1))
    assert knock.wins > 0.9


def test_a_hand_that_keeps_gin_back_can_lose_only_to_gin():
    kept = outlooks_in(play(deal_with(**ONE_FROM_GIN), "draw"))[move_named("discard 2D")]
    assert kept.undercut == 0
    assert kept.wins + kept.chances[GIN_LOSS] + kept.chances[DEAD] == pytest.approx(1)
    assert kept.wins > 0.9


def test_big_gin_is_gin():
    cards = {"first": "AS 2S 3S 4H 4D 4C 7C 8C 9C TC", "stock": "JC", "upcard": "KH"}
    deal = play(deal_with(PRESETS["traditional"], **cards), "pass", "pass", "draw")
    assert outlooks_in(deal)[BIG_GIN].gin == 1


def test_a_take_is_forecast_with_its_best_discard():
    assert outlooks_in(deal_with(first=ONE_FROM_GIN["first"], upcard="TC"))[TAKE].gin == 1
    for deal in random_positions(4):
        if TAKE in deal.legal() and deal.stock > 10:
            after = appraise(play(deal, "take").view(deal.turn, (0, 0)))
            expected = pytest.approx(after.outlooks[after.best].chances, abs=1e-4)
            assert outlooks_in(deal)[TAKE].chances == expected


def test_a_discard_that_ends_the_deal_dead_wins_nothing():
    deal = play(deal_with(), "draw")
    while deal.stock > DEAD_STOCK:
        deal = play(deal, f"discard {deal.log[-1].card}", "draw")
    discards = [each for move, each in outlooks_in(deal).items() if move.verb == "discard"]
    assert len(discards) == 11
    assert {(o.wins, o.gin, o.undercut, o.points, o.chances[DEAD]) for o in discards} == {
        (0, 0, 0, 0, 1)
    }


def test_past_deals_change_nothing():
    *_, last = random_positions(5)
    past = (last.play(last.turn, last.legal()[0]).as_past(0),) * 5
    for deal in random_positions(6):
        view = deal.view(deal.turn, (0, 0))
        assert appraise(view._replace(past=past)) == appraise(view)


def test_calibration_goes_by_tenths_with_certainty_in_the_last():
    predicted, happened = np.array([0, 0.05, 0.5, 0.9, 1]), np.array([0, 1, 1, 0, 1])
    assert list(by_tenth(predicted, happened)) == [
        (0, 2, 0.025, 0.5),
        (5, 1, 0.5, 1),
        (9, 2, 0.95, 0.5),
    ]


def test_calibration_pairs_a_knocks_forecast_with_its_result():
    knocks = list(casual_knocks(20, 0))
    assert knocks
    for _, gin, _, won, went_gin, was_undercut in knocks:
        assert (gin, won) == (went_gin, not was_undercut)
