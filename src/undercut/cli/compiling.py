"""Explains the wait before a bot's first move."""

import sys


def mention_compiling(*names: str) -> None:
    from undercut.bots.roster import needs_kernels

    if sys.stderr.isatty() and any(map(needs_kernels, names)):
        print("Loading the bot. Its first run compiles for some seconds.", file=sys.stderr)
