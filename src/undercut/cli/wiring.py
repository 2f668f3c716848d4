"""Builds a node's services, handing each only what it needs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from undercut.bus.interface import Bus
from undercut.cluster.node import Node
from undercut.site.alerts.alerter import Alerter
from undercut.site.alerts.devices import AlertDevices
from undercut.site.archive.games import REVIEWS, Archive
from undercut.site.archive.uploads import Uploads
from undercut.site.coach.progress import Progress
from undercut.site.coach.retries import Retries
from undercut.site.contests.challenges import Challenges
from undercut.site.contests.daily import Daily
from undercut.site.contests.daily_results import DailyResults
from undercut.site.contests.entrance import Entrance
from undercut.site.lobby.activity import Activity
from undercut.site.lobby.matchmaker import Matchmaker
from undercut.site.lobby.search import Search
from undercut.site.moderation.objections import Objections
from undercut.site.moderation.renaming import Renaming
from undercut.site.play.actions import Actions
from undercut.site.play.agenda import Agenda
from undercut.site.play.attendance import Attendance
from undercut.site.play.bot_seats import BotSeats
from undercut.site.play.expiry import Expiry
from undercut.site.play.rematches import Rematches
from undercut.site.play.rooms import Rooms
from undercut.site.play.seating import Seating
from undercut.site.play.unattended import UnattendedBots
from undercut.site.players.accounts import Accounts
from undercut.site.players.deletion import Deletion
from undercut.site.players.export import Export, Part
from undercut.site.players.history import History
from undercut.site.players.keeping import Keeping
from undercut.site.players.merging import Merging
from undercut.site.players.passkeys import Passkeys
from undercut.site.players.recaps import Recaps
from undercut.site.players.sign_ins import SignIns
from undercut.site.puzzles.practice import Practice
from undercut.site.ratings.leaderboard import Leaderboard
from undercut.site.ratings.rater import Rater
from undercut.site.services import Services
from undercut.site.tournaments.bulletin import Bulletin
from undercut.site.tournaments.desk import Desk
from undercut.site.tournaments.director import Director
from undercut.store.store import Store


@asynccontextmanager
async def running_site(
    store: Store,
    bus: Bus,
    node: Node,
    *,
    grace: float,
    bot_delay: float,
    is_limited: bool,
    push_service: str | None = None,
) -> AsyncIterator[Services]:
    """Closes the store and the bus at the end."""
    rooms = Rooms(store.tables, bus, node, grace)
    bots = BotSeats(rooms, node, bot_delay)
    seating = Seating(rooms, store.tables, store.players, node, is_limited)
    reviewing = node.pool(REVIEWS)
    archive = Archive(store.tables, store.reviews, reviewing, node)
    entrance = Entrance(store.contests, seating, node)
    daily = Daily(store.contests, entrance, node)
    challenges = Challenges(store.contests, store.tables, entrance, archive)
    progress = Progress(store.grades, store.results, archive, rooms, node)
    puzzles = Practice(store.puzzles, store.blunders, archive, reviewing, node)
    sign_ins = SignIns(store.devices, node)
    keeping = Keeping(store.keys, store.tallies, store.ratings, node)
    matchmaker = Matchmaker(store.queue, seating, node)
    activity = Activity(store.queue, store.nodes, store.tables, rooms, node)
    rater = Rater(store.ratings, store.results, rooms, node)
    objections = Objections(store.complaints, seating, node)
    Renaming(store.moderation, store.tables, rooms, node)
    rematches = Rematches(rooms, seating, store.tables, store.complaints, store.follow_ups, node)
    UnattendedBots(rooms, bots, store.follow_ups, node)
    director = Director(store.tournaments, store.follow_ups, seating, archive, rooms, node)
    bulletin = Bulletin(store.tournaments, store.tables, node)
    alerts = AlertDevices(store.subscriptions, node, push_service)
    Alerter(store.subscriptions, store.follow_ups, rooms, node, push_service)
    exported: dict[str, Part] = {
        "grades": progress.exported,
        "daily": daily.exported,
        "challenges": challenges.exported,
        "puzzles": puzzles.exported,
        "rating": rater.exported,
        "rivals": objections.exported,
        "devices": sign_ins.exported,
        "keys": keeping.exported,
        "tournaments": bulletin.exported,
        "alerts": alerts.exported,
    }
    services = Services(
        seating=seating,
        attendance=Attendance(rooms, bots, store.tables, node),
        actions=Actions(rooms, bots),
        rematches=rematches,
        agenda=Agenda(seating, rematches, store.tables, node),
        accounts=Accounts(store.players),
        sign_ins=sign_ins,
        keeping=keeping,
        passkeys=Passkeys(store.keys, node),
        merging=Merging(store.merges, store.players, store.tables, rooms, node),
        history=History(store.results, store.tallies, archive, rooms, node),
        recaps=Recaps(archive, store.results, store.tallies, rater, keeping, node),
        export=Export(store.tables, store.results, archive, exported),
        deletion=Deletion(store.players, store.tables, rooms, node),
        archive=archive,
        uploads=Uploads(node),
        progress=progress,
        retries=Retries(archive, reviewing),
        puzzles=puzzles,
        daily=daily,
        daily_results=DailyResults(
            daily, store.contests, store.follow_ups, archive, reviewing, rooms, node
        ),
        challenges=challenges,
        matchmaker=matchmaker,
        search=Search(matchmaker, activity, seating, node),
        activity=activity,
        rater=rater,
        leaderboard=Leaderboard(store.ratings, node),
        objections=objections,
        desk=Desk(store.tournaments, director, node, is_limited),
        bulletin=bulletin,
        alerts=alerts,
        membership=node.membership,
    )
    try:
        await node.start()
        await bus.start(rooms.hear_of)
        services.attendance.start()
        Expiry(rooms, store.tables, node).start()
        for service in (bots, sign_ins, matchmaker, activity):
            service.start()
        yield services
    finally:
        await node.stop()
        await bus.close()
        await store.close()
