"""The levels against each other and against outside rivals: `python -m benchmarks.strength`."""

import sys
from itertools import pairwise
from typing import Annotated

import typer

from undercut.arena.run import run_arena
from undercut.bots.levels import LEVELS
from undercut.bots.roster import WEIGHTS
from undercut.bots.weight_files import EXPERT
from undercut.rules.settings import PRESETS, Rules, read_rules

OPEN_SPIEL = f"exec:{sys.executable} -m benchmarks.open_spiel_bot"
TURNCOAT = f"exec:{sys.executable} -m benchmarks.turncoat_bot"
RIVALS = {"rivals": ["simple", "plain"], "open-spiel": [OPEN_SPIEL], "turncoat": [TURNCOAT]}
_CUSTOM = "standard target=50 knock_limit=5 gin_bonus=40 undercut_bonus=10"


def rate(first: str, second: str, matches: int, rules: Rules, seed: int, label: str = "") -> None:
    report = run_arena(first, second, matches, seed=seed, rules=rules, showdowns=True)
    low, high = report.ci95
    print(
        f"{first} v {second} {label}: {report.win_rate:.1%} ({low:.1%} to {high:.1%}) of "
        f"{report.matches}, {report.ms_per_move[0]:.2f} ms a move, forfeits {report.forfeits}",
        flush=True,
    )


def main(
    part: Annotated[
        str, typer.Argument(help="rivals, levels, rules, open-spiel, turncoat or a bot")
    ],
    matches: int = 4000,
    seed: int = 2035,
    reading: Annotated[bool, typer.Option(help="Whether the expert reads its rival.")] = True,
) -> None:
    expert = "expert" if reading else f"{WEIGHTS}{EXPERT}"
    tournament = PRESETS["tournament"]
    if part == "levels":
        for weaker, stronger in pairwise(
            expert if level == "expert" else level for level in LEVELS
        ):
            rate(stronger, weaker, matches, PRESETS["standard"], seed)
    elif part == "rules":
        for text, length in [
            *((name, "match") for name in (*PRESETS, _CUSTOM)),
            ("standard", "deal"),
        ]:
            rate(expert, "casual", matches, read_rules(text, length), seed, f"[{text}, {length}]")
    else:
        for rival in RIVALS.get(part, [part]):
            rate(expert, rival, matches, tournament, seed)


if __name__ == "__main__":
    typer.run(main)
