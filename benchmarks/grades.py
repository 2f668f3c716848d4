"""Whether the review's grades mean something: `python -m benchmarks.grades`."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import mean, stdev

import msgspec
import typer

from undercut.bots.levels import LEVELS, choose_move
from undercut.bots.roster import warm_up
from undercut.bots.weight_files import PLAIN
from undercut.records.game import Entry
from undercut.review.appraisal import appraise
from undercut.review.causes import Judgement
from undercut.review.grading import review_deal
from undercut.rules.match import start_match
from undercut.rules.moves import move_named
from undercut.rules.settings import STANDARD
from undercut.table.game import Game

_GAPS = (0, 0.5, 1, 2, 4, 6)


def deals_between(levels: tuple[str, str], count: int) -> Iterator[tuple[Game, tuple[int, int]]]:
    """Each with the scores before it."""
    chance, game = random.Random(0), Game(start_match(STANDARD, 0))
    for seed in range(count):
        match = game.match if game.match.winner is None else start_match(STANDARD, seed % 2)
        game = Game(match).dealt(chance.randbytes(32).hex(), ("", ""))
        while game.deal and not game.deal.result:
            seat = game.deal.turn
            move = choose_move(levels[seat], game.deal.view(seat, match.scores), seed)
            game = game.after(Entry(seat, move))
        yield game, match.scores


def with_margin(values: list[float]) -> str:
    return f"{mean(values):5.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def main(deals: int = 1000) -> None:
    warm_up("expert")
    seconds, agreement, forecasts = [], defaultdict(list), []
    sizes, causes = [], Counter[type]()
    for level in LEVELS:
        given_up = []
        for game, scores in deals_between((level, "expert"), deals):
            assert game.record and game.deal and game.deal.result
            started = time.process_time()
            review = review_deal(STANDARD, 1, game.record, scores)
            seconds.append(time.process_time() - started)
            given_up.append(review.given_up[0])
            sizes.append(len(msgspec.json.encode(review)))
            causes.update(type(each.cause) for each in review.decisions if each.cause)
            positions, result = game.record.positions(STANDARD), game.deal.result
            for each in review.decisions:
                if level == "expert":
                    points = result.points if result.winner == each.seat else -result.points
                    forecasts.append((each.expected, points))
                elif each.loss:
                    second = appraise(positions[each.index].view(each.seat, scores), PLAIN).losses
                    agrees = second[move_named(each.move)] > second[move_named(each.best)]
                    agreement[max(gap for gap in _GAPS if gap <= each.loss)].append(agrees)
        print(f"{level:9} gives up {with_margin(given_up)} points a deal", flush=True)
    for gap, agreed in sorted(agreement.items()):
        print(f"Gaps from {gap}: the plain network agrees in {mean(agreed):.0%} of {len(agreed)}")
    for low in (-30, -15, -5, 5, 15):
        band = [pair for pair in forecasts if low <= pair[0] < low + (10 if -20 < low < 15 else 15)]
        print(f"Expected {mean(e for e, _ in band):+5.1f}, scored {mean(p for _, p in band):+5.1f}")
    print(f"{1 - causes[Judgement] / causes.total():.1%} of {causes.total()} mistakes have a cause")
    print(", ".join(f"{kind.__name__} {count}" for kind, count in causes.most_common()))
    print(f"A deal's review is stored in {mean(sizes) / 1000:.1f} kB")
    print(f"A deal's review: {1000 * mean(seconds):.0f} ms, at most {1000 * max(seconds):.0f} ms")


if __name__ == "__main__":
    typer.run(main)
