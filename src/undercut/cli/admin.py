"""`undercut admin`: moderation, while the site runs."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from undercut.cli.failure import CommandError
from undercut.cli.options import DatabaseOption, database_url

if TYPE_CHECKING:
    from undercut.site.moderation.moderator import Moderator
    from undercut.store.moderation import Profile

T = TypeVar("T")
_Player = Annotated[str, typer.Argument(help="Their id, or at least its first 6 characters.")]

app = typer.Typer(
    help="Moderate a site, while it runs.", no_args_is_help=True, rich_markup_mode=None
)


@app.command()
def reports(
    closed_too: Annotated[bool, typer.Option("--all", help="Include the closed ones.")] = False,
    database: DatabaseOption = None,
) -> None:
    """List the open reports, the latest first."""
    found = _moderate(database, lambda moderator: moderator.reports(closed_too))
    for report, about, by in found:
        print(f"{_date(report.created)}  {report.reason}{'  (closed)' if report.closed else ''}")
        print(f"  about  {_line(about)}")
        if report.name != about.name:
            print(f"  then   {report.name}")
        print(f"  from   {_line(by)}\n  game   /t/{report.table_id}/replay")
    if not found:
        print("There are no reports." if closed_too else "There are no open reports.")


@app.command()
def suspects(database: DatabaseOption = None) -> None:
    """List players whose grades in rated games are too close to the expert's to believe."""
    from undercut.site.coach.level import SCALE

    found = _moderate(database, lambda moderator: moderator.leads())
    for accuracy, player in found:
        print(_line(player))
        print(f"  points given up a decision: {accuracy.loss:.3f}")
        print(f"  decisions: {accuracy.decisions:,}  games: {accuracy.games:,}")
    if found:
        print(f"The expert gives up {SCALE['expert']}, and club {SCALE['club']}.")
        print("These are leads, not proof. Nobody has been banned for them.")
    else:
        print("Nobody stands out.")


@app.command()
def find(
    name: Annotated[str, typer.Argument(help="A part of it, or it and a tag: 'Ann #4f2c'.")],
    database: DatabaseOption = None,
) -> None:
    """Look players up by name."""
    found = _moderate(database, lambda moderator: moderator.find(name))
    print("\n".join(map(_line, found)) or "Nobody has such a name.")


@app.command()
def rename(
    player: _Player,
    name: Annotated[str, typer.Argument(help="Without it, they become a numbered guest.")] = "",
    database: DatabaseOption = None,
) -> None:
    """Replace a player's name, in their past games too."""
    who, given = _act_on(database, player, lambda moderator, who: moderator.rename(who, name))
    print(f"{who.name} is now {given}. A running site changes their games within moments.")


@app.command()
def ban(player: _Player, database: DatabaseOption = None) -> None:
    """Keep a player out of the queue and off the leaderboard."""
    who, _ = _act_on(database, player, lambda moderator, who: moderator.set_banned(who, True))
    print(f"{who.name} is banned." if who.banned is None else f"{who.name} was already banned.")


@app.command()
def unban(player: _Player, database: DatabaseOption = None) -> None:
    """Lift a ban."""
    who, _ = _act_on(database, player, lambda moderator, who: moderator.set_banned(who, False))
    print(
        f"{who.name} wasn't banned." if who.banned is None else f"{who.name} is no longer banned."
    )


@app.command()
def bans(database: DatabaseOption = None) -> None:
    """List the banned players."""
    found = _moderate(database, lambda moderator: moderator.banned())
    print("\n".join(map(_line, found)) or "Nobody is banned.")


@app.command()
def dismiss(player: _Player, database: DatabaseOption = None) -> None:
    """Close the reports about a player, and do nothing else."""
    who, count = _act_on(database, player, lambda moderator, who: moderator.dismiss(who))
    print(f"Reports closed about {who.name}: {count}")


def _act_on(
    database: str | None, player: str, deed: Callable[["Moderator", "Profile"], Awaitable[T]]
) -> tuple["Profile", T]:
    async def work(moderator: "Moderator") -> tuple["Profile", T]:
        who = await moderator.player(player)
        return who, await deed(moderator, who)

    return _moderate(database, work)


def _moderate(database: str | None, work: Callable[["Moderator"], Awaitable[T]]) -> T:
    from undercut.site.moderation.moderator import Moderator
    from undercut.store.errors import RejectedError, StoreError
    from undercut.store.store import Store
    from undercut.table.refusal import RefusedError

    async def run() -> T:
        store = Store(database_url(database), as_it_is=True)
        try:
            return await work(Moderator(store.moderation))
        finally:
            await store.close()

    try:
        return asyncio.run(run())
    except (StoreError, RejectedError, RefusedError) as error:
        raise CommandError(error) from None


def _line(player: "Profile") -> str:
    """The name comes last, so that nothing in it can pass for another field."""
    from undercut.table.tags import tag_of

    rating = f"rated {player.rating:.0f} after {player.games:,}" if player.games else "unrated"
    banned = "" if player.banned is None else f"  banned {_date(player.banned)}"
    return f"{player.id}  #{tag_of(player.id)}  {rating}{banned}  {player.name}"


def _date(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M}"
