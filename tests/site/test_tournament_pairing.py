from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from undercut.site.tournaments.pairing import Contender, pair_round_robin, pair_swiss


class Evening:
    """Checks the rules of every round that it is given, and makes up its results."""

    def __init__(self, players, seed):
        self.chance = Random(seed)
        self.everyone = {number: Contender(number) for number in range(players)}
        self.here = set(self.everyone)
        self.draw = self.chance.sample(sorted(self.here), players)
        self.games, self.idle = [], Counter()

    @property
    def field(self):
        return [self.everyone[number] for number in sorted(self.here)]

    def play(self, paired):
        seated = [number for game in paired.games for number in game]
        assert sorted([*seated, *paired.idle]) == sorted(self.here)
        fewest = min(each.byes for each in self.field)
        for number, why in paired.idle.items():
            own = self.everyone[number]
            assert why != "bye" or own.byes == fewest
            byes, wins = own.byes + (why == "bye"), own.wins + (why != "rest")
            self.everyone[number] = own._replace(byes=byes, wins=wins)
        for game in paired.games:
            share = self.chance.choice([0, 0, 0, 0.5, 1, 1, 1])
            for number, rival, won in zip(game, game[::-1], (share, 1 - share), strict=True):
                own = self.everyone[number]
                assert rival not in own.met
                self.everyone[number] = own._replace(met=own.met | {rival}, wins=own.wins + won)
        self.games += paired.games
        self.idle.update(paired.idle.values())
        return paired

    def let_one_in(self):
        number = len(self.everyone)
        self.everyone[number] = Contender(number)
        self.here.add(number)
        return number

    def churn(self):
        if self.chance.random() < 0.3:
            self.let_one_in()
        if self.chance.random() < 0.4 and len(self.here) > 2:
            self.here.remove(self.chance.choice(sorted(self.here)))
        if self.chance.random() < 0.2:
            self.here.add(self.chance.choice(sorted(self.everyone)))


def most_rounds(players):
    return players + players % 2 - 1


@pytest.mark.parametrize("players", range(3, 17))
def test_in_a_round_robin_all_meet_once_and_an_odd_field_has_a_bye_each(players):
    evening = Evening(players, seed=players)
    for number in range(1, most_rounds(players) + 1):
        evening.play(pair_round_robin(evening.field, evening.draw, number))
    assert sorted(map(tuple, map(sorted, evening.games))) == list(combinations(range(players), 2))
    assert evening.idle == Counter(bye=players * (players % 2))


@settings(max_examples=120)
@given(st.integers(4, 24), st.integers(1, 15), st.integers(0, 999))
def test_a_swiss_pairs_everyone_in_every_round_even_when_all_must_meet(players, rounds, seed):
    evening = Evening(players, seed)
    for left in range(min(rounds, most_rounds(players)), 0, -1):
        paired = evening.play(pair_swiss(evening.field, left, f"{seed} {left}"))
        assert list(paired.idle.values()) == ["bye"] * (players % 2)


def test_a_swiss_pairs_equal_scores_and_gives_the_bye_to_the_lowest():
    field = [Contender(n, wins, frozenset([99])) for n, wins in enumerate([2, 1, 0, 2, 1])]
    assert pair_swiss(field, 1, "seed") == ([(0, 3), (1, 4)], {2: "bye"})


def test_the_largest_swiss_pairs_nearly_everyone_with_an_equal():
    evening, gaps = Evening(256, seed=0), []
    for left in range(7, 0, -1):
        paired, by_number = pair_swiss(evening.field, left, str(left)), evening.everyone
        gaps += [abs(by_number[a].wins - by_number[b].wins) for a, b in paired.games]
        evening.play(paired)
    assert len(gaps) == 7 * 128 and max(gaps) <= 1 and gaps.count(0) > 0.95 * len(gaps)


@given(st.booleans(), st.integers(4, 14), st.integers(0, 999))
def test_the_rules_hold_as_people_come_and_go(is_swiss, players, seed):
    evening = Evening(players, seed)
    rounds = min(5, most_rounds(players)) if is_swiss else most_rounds(players)
    for number in range(1, rounds + 1):
        evening.play(
            pair_swiss(evening.field, rounds + 1 - number, str(seed))
            if is_swiss
            else pair_round_robin(evening.field, evening.draw, number)
        )
        evening.churn()


@given(st.booleans(), st.integers(5, 15), st.integers(0, 999))
def test_a_latecomer_plays_in_the_next_round(is_swiss, players, seed):
    evening = Evening(players, seed)
    evening.play(pair_round_robin(evening.field, evening.draw, 1))
    latecomer = evening.let_one_in()
    field = evening.field
    paired = pair_swiss(field, 2, "") if is_swiss else pair_round_robin(field, evening.draw, 2)
    assert latecomer not in evening.play(paired).idle
    assert len(paired.idle) == len(field) % 2


@pytest.mark.parametrize("players", [5, 8])
def test_the_others_still_all_meet_when_one_leaves_a_round_robin(players):
    evening = Evening(players, seed=1)
    evening.here.remove(0)
    for number in range(1, most_rounds(players) + 1):
        evening.play(pair_round_robin(evening.field, evening.draw, number))
    assert len(evening.games) == (players - 1) * (players - 2) // 2
    assert evening.idle["walkover"] == players - 1
