"""What valuing Hollywood's sheet gains: the expert against itself playing each deal for points.

python -m benchmarks.hollywood [PAIRS] [RULES]
"""

import sys
from dataclasses import replace
from math import sqrt
from multiprocessing import get_context
from random import Random
from statistics import mean, stdev

from undercut.bots.levels import choose_move
from undercut.rules.cards import DECK
from undercut.rules.deal import start_deal
from undercut.rules.match import start_match
from undercut.rules.settings import Rules, read_rules


def wins(rules: Rules, seed: int, seat: int) -> bool:
    """Whether the bot that sees the sheet wins from that seat."""
    chance, match = Random(seed), start_match(rules, seed % 2)
    for_points = replace(rules, hollywood=False, deals=20)
    while not match.is_over:
        deal = start_deal(rules, chance.sample(DECK, len(DECK)), match.dealer)
        while not deal.result:
            view = match.view(deal, deal.turn)
            if deal.turn != seat:
                view = view._replace(rules=for_points, hollywood=None)
            deal = deal.play(deal.turn, choose_move("expert", view, seed))
        match = match.after(deal.result)
    return match.winner == seat


def share_of_pair(rules: Rules, seed: int) -> float:
    return mean(float(wins(rules, seed, seat)) for seat in (0, 1))


def main(pairs: str = "2000", preset: str = "standard") -> None:
    rules = read_rules(f"{preset} hollywood=true")
    with get_context("spawn").Pool() as pool:
        shares = pool.starmap(share_of_pair, [(rules, seed) for seed in range(int(pairs))], 20)
    error = 1.96 * stdev(shares) / sqrt(len(shares))
    print(f"{preset}: {mean(shares):.1%} ± {error:.1%} of {2 * len(shares):,} matches")


if __name__ == "__main__":
    main(*sys.argv[1:])
