"""Every built-in bot, by the name that the command line uses."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from undercut.bots import levels, simple
from undercut.rules.errors import MalformedError
from undercut.rules.moves import Move
from undercut.rules.view import SeatView

Bot = Callable[[SeatView, int], Move]

NAMES = (*levels.LEVELS, "simple", "plain")
WEIGHTS = "weights:"


def check_name(name: str, *other_forms: str) -> None:
    """Quick, since it loads nothing. `other_forms` are what else the caller would accept."""
    if name not in NAMES and not (name.startswith(WEIGHTS) and name != WEIGHTS):
        known = ", ".join((*NAMES, f"{WEIGHTS}PATH", *other_forms))
        raise MalformedError(f"There is no bot called {name!r:.40}. The bots are {known}.")


def needs_kernels(name: str) -> bool:
    """Whether its first move may wait for a compilation."""
    if name in levels.LEVELS:
        return levels.needs_kernels(name)
    return name == "plain" or name.startswith(WEIGHTS)


def warm_up(name: str) -> None:
    """Gets any compilation over before a clock starts."""
    if needs_kernels(name):
        from undercut.bots.warming import run_every_kernel

        run_every_kernel()


def bot_named(name: str) -> Bot:
    check_name(name)
    if name in levels.LEVELS:
        return partial(levels.choose_move, name)
    if name == "simple":
        return simple.choose
    from undercut.bots.network_player import player_from
    from undercut.bots.weight_files import PLAIN

    return player_from(PLAIN if name == "plain" else Path(name.removeprefix(WEIGHTS)))
