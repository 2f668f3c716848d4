from random import Random

import numpy as np
import pytest

from tests.positions import deal_with
from undercut.bots.hollywood import like_needs, prices
from undercut.bots.kernels import memory as m
from undercut.bots.kernels.hollywood import final_leads
from undercut.bots.view_to_memory import memory_of
from undercut.protocol.pipe import read_view, write_view
from undercut.rules.deal import Result
from undercut.rules.hollywood import Column, Hollywood
from undercut.rules.match import start_match
from undercut.rules.settings import read_rules

RULES = read_rules("standard hollywood=true")


def sheet(*points, reach):
    return Hollywood(
        tuple(Column(pair, (int(pair[0] > 0), int(pair[1] > 0))) for pair in points), reach
    )


@pytest.mark.parametrize("preset", ["standard", "traditional"])
def test_the_kernel_scores_as_the_rules_do(preset):
    rules, chance = read_rules(f"{preset} hollywood=true"), Random(1)
    terms = np.array([100, rules.match_bonus, rules.deal_bonus, rules.shutout_doubles])
    for _ in range(300):
        results = [chance.choice([-1, 1]) * chance.randint(1, 70) for _ in range(40)]
        match, later = start_match(rules, 0), iter(results)
        while not match.is_over:
            points = next(later)
            match = match.after(Result("knock", 0, int(points < 0), abs(points)))
        start = np.zeros((2, 7), np.int64)
        ((lead,),) = final_leads(start, terms, np.array(results[:1]), np.array([results[1:]]))
        assert (round(lead), int(lead < 0)) == (match.scores[0] - match.scores[1], match.winner)


def test_the_first_win_is_worth_far_more_than_its_points():
    nothing, least, thirty = prices(Hollywood(), RULES, np.array([0, 1, 31]))
    assert nothing == pytest.approx(0.5)
    assert least - nothing > thirty - least > 0


def test_a_point_in_three_games_is_worth_more_than_one_in_two():
    lopsided = sheet((30, 40), (20, 0), (10, 0), reach=(3, 1))
    few, many, lost_few, lost_many = prices(lopsided, RULES, np.array([5, 25, -5, -25]))
    assert many - few > 1.15 * (lost_few - lost_many) > 0


def test_with_one_game_left_and_the_totals_level_it_is_an_ordinary_game():
    last_game = sheet((110, 40), (40, 110), (80, 80), reach=(3, 3))
    assert all(abs(need - 20) <= 6 for need in like_needs(last_game, RULES, 1))


def test_a_bot_doesnt_rush_to_close_a_game_that_would_lose_it_the_whole():
    behind = sheet((40, 120), (60, 105), (97, 20), reach=(3, 3))
    small, large = prices(behind, RULES, np.array([5, 65]))
    assert small < 0.01 and large > 0.99
    view = deal_with(RULES).view(0, (197, 245), hollywood=behind)
    assert memory_of(view)[m.MY_NEED] > 30


def test_the_pipe_carries_the_sheet():
    columns = sheet((70, 20), (40, 0), (0, 0), reach=(2, 1))
    view = deal_with(RULES).view(0, (110, 20), hollywood=columns)
    assert b'"columns":[[70,20],[40,0],[0,0]]' in write_view(view)
    assert read_view(write_view(view)) == view
