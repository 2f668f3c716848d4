"""How fast a rating settles: `python -m benchmarks.ratings`. docs/ratings.md has the method."""

from math import sqrt
from random import Random
from statistics import fmean

import typer

from undercut.site.ratings.glicko import Game, Strength, updated
from undercut.site.ratings.scale import PERIOD, SETTLED_BELOW, START

_MARKS = (0, 5, 10, 20, 30, 50, 100, 200)
_STARTS = (50, 75, 100, 125, 150, 200, 350)
_A_DAY = 24 * 3600 / PERIOD


def season(
    start: float, spread: float, players: int, seed: int
) -> list[tuple[float, float, float]]:
    """After each day's game: the true error, the deviation, and the share within two of them."""
    chance = Random(seed)
    truths = [chance.gauss(START.value, spread) for _ in range(players)]
    known = [START._replace(deviation=start)] * players
    days = []
    for _ in range(_MARKS[-1] + 1):
        errors = [abs(each.value - truth) for each, truth in zip(known, truths, strict=True)]
        covered = fmean(e < 2 * each.deviation for e, each in zip(errors, known, strict=True))
        deviation = fmean(each.deviation for each in known)
        days.append((sqrt(fmean(error**2 for error in errors)), deviation, covered))
        # At random, as on a small site, where a player takes whoever is there.
        order = chance.sample(range(players), players)
        for one, other in zip(order[::2], order[1::2], strict=False):
            won = chance.random() < 1 / (1 + 10 ** ((truths[other] - truths[one]) / 400))
            known[one], known[other] = (
                _after(known[one], known[other], won),
                _after(known[other], known[one], not won),
            )
    return days


def _after(own: Strength, rival: Strength, won: bool) -> Strength:
    return updated(own, [Game(rival.value, rival.deviation, won)], _A_DAY)


def main(players: int = 4000, spread: float = 100, seed: int = 1) -> None:
    """Players of fixed strength, spread normally, each play one game a day."""
    print("Games           " + "".join(f"{games:6}" for games in _MARKS))
    seasons = {start: season(start, spread, players, seed) for start in _STARTS}
    for start, days in seasons.items():
        print(f"Error from {start:3}  " + "".join(f"{days[games][0]:6.0f}" for games in _MARKS))
    ours = seasons[int(START.deviation)]
    print("Our deviation   " + "".join(f"{ours[games][1]:6.0f}" for games in _MARKS))
    print("Within two      " + "".join(f"{ours[games][2]:6.0%}" for games in _MARKS))
    settled = next(games for games, day in enumerate(ours) if day[1] < SETTLED_BELOW)
    print(f"Provisional for {settled} games")


if __name__ == "__main__":
    typer.run(main)
