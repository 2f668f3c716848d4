"""Who plays whom in a round, as a matching of the greatest weight. Pure."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random
from typing import Literal, NamedTuple

# A walkover is for a rival who has left. A rest scores nothing, and is for when a bye isn't due.
Idleness = Literal["bye", "walkover", "rest"]
_Pair = tuple[int, int]
# Whoever is paired with it has the bye.
_NOBODY = -1
_CANDIDATES, _TRIES = 30, 20


class Contender(NamedTuple):
    """An entrant who is to be paired."""

    number: int
    wins: float = 0.0
    met: frozenset[int] = frozenset()
    byes: int = 0


class Round(NamedTuple):
    """Each contender is in it once."""

    games: list[_Pair]
    idle: dict[int, Idleness]


def pair_swiss(field: Sequence[Contender], rounds_left: int, seed: str) -> Round:
    """As near in score as can be, without leaving the later rounds impossible to pair."""
    chance, costs = Random(seed), {}
    for one, other in combinations(field, 2):
        if other.number not in one.met:
            costs[one.number, other.number] = (one.wins - other.wins) ** 2
    if len(field) % 2:
        for each in _due_a_bye(field):
            # Someone who has just come in has come to play.
            costs[each.number, _NOBODY] = (each.wins + 1) ** 2 + (0 if each.met else 100)
    size = len(field) + len(field) % 2
    # While all have yet to meet half the field, a round can always be paired.
    may_jam = max(len(each.met) + each.byes for each in field) + rounds_left > size // 2
    best = _cheapest(costs, chance, noise=0.001)
    if may_jam:
        candidates = (_cheapest(costs, chance, noise=n) if n else best for n in range(_CANDIDATES))
        best = next((c for c in candidates if _can_follow(c, costs, rounds_left - 1, chance)), best)
    return _round_of(field, [pair for pair in best if _NOBODY not in pair], ())


def pair_round_robin(field: Sequence[Contender], draw: Sequence[int], number: int) -> Round:
    """By the schedule. A latecomer plays someone who is free, or else parts a pair."""
    round_for = schedule(draw)
    here, due = {each.number for each in field}, {each.number for each in _due_a_bye(field)}
    stood_up = {
        own
        for (own, rival), when in round_for.items()
        if when == number and rival != _NOBODY and rival not in here
    }

    def need_of(each: int) -> int:
        return 10 * (each not in draw) + 20 * (each not in due and each not in stood_up)

    weights = {}
    for one, other in combinations(field, 2):
        pair = one.number, other.number
        # One that has slipped from its own round can be made up.
        if other.number not in one.met and (when := round_for.get(pair, 0)) <= number:
            weights[pair] = 1 + (when == number) + sum(map(need_of, pair))
    return _round_of(field, _matching(weights, most_pairs=False), tuple(stood_up))


def schedule(draw: Sequence[int]) -> dict[_Pair, int]:
    """Each pair's round, both ways about, as all but one player go round a circle."""
    fixed, *circle = [*draw, _NOBODY][: len(draw) + len(draw) % 2]
    rounds: dict[_Pair, int] = {}
    for turn in range(len(circle)):
        row = [fixed, *circle[turn:], *circle[:turn]]
        rounds |= dict.fromkeys(zip(row, reversed(row), strict=True), turn + 1)
    return rounds


def _due_a_bye(field: Sequence[Contender]) -> list[Contender]:
    fewest = min(each.byes for each in field)
    return [each for each in field if each.byes == fewest]


def _round_of(field: Sequence[Contender], games: list[_Pair], stood_up: Sequence[int]) -> Round:
    playing = {number for game in games for number in game}
    idle: dict[int, Idleness] = {each.number: "rest" for each in field}
    idle |= dict.fromkeys((each.number for each in _due_a_bye(field)), "bye")
    idle |= dict.fromkeys(idle.keys() & stood_up, "walkover")
    return Round(games, {number: why for number, why in idle.items() if number not in playing})


def _can_follow(
    first: list[_Pair], pairs: Mapping[_Pair, float], rounds: int, chance: Random
) -> bool:
    """Whether trying at random finds that many more rounds, each as full as the first."""
    for _ in range(_TRIES):
        left = dict.fromkeys(pairs.keys() - set(first), 0.0)
        for _ in range(rounds):
            if len(later := _cheapest(left, chance, noise=1)) < len(first):
                break
            left = dict.fromkeys(left.keys() - set(later), 0.0)
        else:
            return True
    return False


def _cheapest(costs: Mapping[_Pair, float], chance: Random, noise: float) -> list[_Pair]:
    weights = {
        pair: int(1e6 * (1e3 - cost - noise * chance.random())) for pair, cost in costs.items()
    }
    return _matching(weights, most_pairs=True)


def _matching(weights: Mapping[_Pair, int], most_pairs: bool) -> list[_Pair]:
    # Only a worker loads it.
    import rustworkx

    graph = rustworkx.PyGraph()
    numbers = sorted({number for pair in weights for number in pair})
    node = dict(zip(numbers, graph.add_nodes_from(numbers), strict=True))
    graph.add_edges_from([(node[a], node[b], weight) for (a, b), weight in weights.items()])
    found = rustworkx.max_weight_matching(graph, most_pairs, weight_fn=int)
    pairs = ((graph[a], graph[b]) for a, b in found)
    return sorted(pair if pair in weights else (pair[1], pair[0]) for pair in pairs)
