"""The entry point."""

import io
import os
import sys

import typer

from undercut.cli import admin, arena, bot, copying, melds, records, serve
from undercut.cli.failure import CommandError
from undercut.rules.errors import GinError

app = typer.Typer(
    help="Gin Rummy in the browser, with a friend or a bot.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    serve.serve,
    melds.melds,
    bot.bot,
    arena.arena,
    records.verify,
    records.review,
    copying.backup,
    copying.restore,
    copying.transfer,
):
    app.command()(command)
app.add_typer(admin.app, name="admin")


def main() -> None:
    # The networks are too small to share out, and threads that wait for a busy core slow them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every terminal has suit symbols.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="undercut")
    except (GinError, CommandError) as error:
        sys.exit(f"undercut: {error}")
