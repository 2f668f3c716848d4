"""`undercut serve`."""

import math
from typing import Annotated

import typer

from undercut.cli.options import DatabaseOption, ServeOptions, database_url


def _finite(seconds: float) -> float:
    if not math.isfinite(seconds):
        raise typer.BadParameter("give a number of seconds.")
    return seconds


def serve(
    host: Annotated[
        str, typer.Option(envvar="UNDERCUT_HOST", help="0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="UNDERCUT_PORT", min=0, max=65535)] = 8000,
    database: DatabaseOption = None,
    grace: Annotated[
        float,
        typer.Option(
            envvar="UNDERCUT_GRACE",
            min=0,
            callback=_finite,
            help="Seconds before a stand-in takes a dropped seat.",
        ),
    ] = 15,
    bot_delay: Annotated[
        float,
        typer.Option(
            envvar="UNDERCUT_BOT_DELAY",
            min=0,
            callback=_finite,
            help="Seconds that a bot takes over a move; 0 for none.",
        ),
    ] = 0.8,
    redis: Annotated[
        str | None,
        typer.Option(envvar="UNDERCUT_REDIS", metavar="URL", help="redis://…, for several nodes."),
    ] = None,
    no_rate_limits: Annotated[
        bool,
        typer.Option(
            "--no-rate-limits", envvar="UNDERCUT_NO_RATE_LIMITS", help="For tests and benchmarks."
        ),
    ] = False,
    trusted_proxy: Annotated[
        str | None,
        typer.Option(
            envvar="UNDERCUT_TRUSTED_PROXY",
            metavar="ADDRESSES",
            help="Believe X-Forwarded-For and -Proto from these addresses or networks, by commas.",
        ),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="UNDERCUT_PUBLIC_URL",
            metavar="URL",
            help="The address that players use, such as https://gin.example.org.",
        ),
    ] = None,
    push_service: Annotated[
        str | None,
        typer.Option(
            envvar="UNDERCUT_PUSH_SERVICE",
            metavar="URL",
            help="A push service to send alerts to, besides those of the common browsers.",
        ),
    ] = None,
) -> None:
    """Run the site."""
    from undercut.cli.server import run_server

    run_server(
        ServeOptions(
            host,
            port,
            database_url(database),
            grace,
            bot_delay,
            redis,
            not no_rate_limits,
            trusted_proxy,
            public_url,
            push_service,
        )
    )
