"""`undercut bot`."""

import sys
from typing import Annotated

import typer

from undercut.cli.compiling import mention_compiling
from undercut.cli.failure import CommandError
from undercut.rules.errors import GinError, IllegalError


def bot(
    level: Annotated[
        str, typer.Option(help="beginner, casual, club, expert, simple, plain or weights:PATH.")
    ] = "casual",
    seed: Annotated[int, typer.Option(help="The same seed and view give the same move.")] = 0,
) -> None:
    """Read one view a line, and write one move a line."""
    from undercut.bots.roster import bot_named, warm_up
    from undercut.protocol.pipe import read_view

    choose, warm = bot_named(level), False
    for number, line in enumerate(sys.stdin.buffer, 1):
        if not line.strip():
            continue
        try:
            view = read_view(line)
            if not warm:
                # Only the first answer is allowed to be slow, even if that move is forced.
                mention_compiling(level)
                warm_up(level)
                warm = True
            move = view.legal[0] if len(view.legal) == 1 else choose(view, seed)
            if move not in view.legal:
                raise IllegalError(f"The position allows '{move}', but legal leaves it out.")
        except GinError as error:
            raise CommandError(f"line {number}: {error}") from None
        print(move, flush=True)
