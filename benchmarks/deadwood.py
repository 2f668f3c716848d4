"""Ten-card deadwood beside OpenSpiel's, on the same hands: `python -m benchmarks.deadwood`."""

import random
import time
from collections.abc import Callable

import numpy as np
import pyspiel

from undercut.bots.kernels.deadwood import deadwood_of_each
from undercut.rules.cards import DECK, card_set
from undercut.rules.melds import deadwood

HANDS = 100_000


def hands_a_second(solve_all: Callable[[], object]) -> float:
    timings = []
    for _ in range(5):
        started = time.process_time()
        solve_all()
        timings.append(time.process_time() - started)
    return HANDS / min(timings)


def main() -> None:
    chance = random.Random(0)
    hands = [chance.sample(DECK, 10) for _ in range(HANDS)]
    peer = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    theirs = [[peer.card_int(c.text[0] + c.text[1].lower()) for c in hand] for hand in hands]
    ours = [card_set(hand) for hand in hands]
    batch, found = np.array(ours), np.empty(HANDS, np.int64)
    deadwood_of_each(batch, found)
    if found.tolist() != [peer.min_deadwood(hand) for hand in theirs]:
        raise SystemExit("The solvers disagree.")
    rates = {
        "OpenSpiel": hands_a_second(lambda: [peer.min_deadwood(hand) for hand in theirs]),
        "plain Python": hands_a_second(lambda: [deadwood(hand) for hand in ours]),
        "kernel, in a batch": hands_a_second(lambda: deadwood_of_each(batch, found)),
    }
    for name, rate in rates.items():
        print(f"{name:20}{rate:14,.0f} hands a second{rate / rates['OpenSpiel']:8.1f} times")


if __name__ == "__main__":
    main()
