"""The sums behind a level, its range, and luck."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games import played_game
from undercut.review.grading import review_deal
from undercut.rules.settings import make_rules
from undercut.site.coach.grades import grade_of
from undercut.site.coach.habits import habits_in
from undercut.site.coach.level import SCALE, deals_needed, skill_from
from undercut.site.coach.luck import luck_from
from undercut.store.grades import Grade, Totals

LOSSES = st.floats(0, 1e6)


def deal(given_up, decisions=11, weight=1.0, scale=1.0, slips="[]"):
    return Grade("t", 1, 0, weight, decisions, given_up, scale, 0, 0, 0, slips)


@pytest.mark.parametrize(("place", "level"), list(enumerate(SCALE)))
def test_a_bots_own_losses_are_its_place_however_long_its_deals(place, level):
    for decisions in (4, 11, 20):
        placement = skill_from([deal(SCALE[level] * decisions, decisions)] * 20).placement
        assert (placement.place, placement.level) == (pytest.approx(place), level)


def test_the_range_narrows_with_deals_and_is_wider_for_an_erratic_player():
    def width(grades):
        placement = skill_from(grades).placement
        return placement.high - placement.low

    widths = [width([deal(5)] * count) for count in (3, 10, 20, 100)]
    assert all(earlier > later for earlier, later in pairwise(widths))
    assert width([deal(0)] * 19 + [deal(100)]) > 2 * widths[2]


@given(st.lists(st.builds(deal, LOSSES, st.integers(1, 100)), min_size=3))
def test_any_play_has_a_place_on_the_scale_and_within_its_range(grades):
    place, low, high = skill_from(grades).placement
    assert -0.5 <= low <= place <= high <= 3


def test_stubs_add_up_to_deals_and_cannot_flatter():
    stubs = [deal(0, 1, 1 / 11)] * 11
    assert (skill_from(stubs[:10]), deals_needed(stubs[:10]), deals_needed(stubs)) == (None, 3, 2)
    assert skill_from([*stubs, deal(12)]) == (pytest.approx(6), 2, None)


def test_a_doubled_deal_is_halved_and_a_one_deal_game_is_scaled_up():
    scales = set()
    for rules in (make_rules("oklahoma"), make_rules(length="deal")):
        for each in played_game(3, rules).replayed():
            review, end = review_deal(rules, 1, each.record, each.before.scores), each.positions[-1]
            grade = grade_of("t", 0, rules, each.record, end.result, review, 0)
            scales.add((rules.length, rules.multiplier_for(end.first_upcard), grade.scale))
    assert scales == {("match", 1, 1), ("match", 2, 0.5), ("deal", 1, 1.25)}


def test_a_habit_needs_a_real_mistake_and_a_damaged_row_is_skipped():
    slip = '[{"habit": "%s", "cost": %d, "index": 0, "move": "draw", "loss": %d}]'
    slips = [slip % ("draw", 3, 3), slip % ("melds", 9, 1), slip % ("feeding", 8, 4), "{"]
    habits = habits_in([deal(0, slips=each) for each in slips])
    assert [(each.habit, each.cost) for each in habits] == [("feeding", 2), ("draw", 0.75)]


@given(st.builds(Totals, st.integers(1, 10**6), st.integers(-(10**6), 10**6), *[LOSSES] * 3))
def test_lucks_parts_add_up_as_they_are_shown(totals):
    luck = luck_from(totals)
    assert luck.cards + luck.own_play + luck.rivals_play + luck.aided_play == totals.points


def test_losing_through_ones_own_play_is_not_bad_luck():
    verdicts = [luck_from(Totals(25, -400, given_up)).verdict for given_up in (0, 400, 800)]
    assert verdicts == ["unlucky", "even", "lucky"]
