"""The record of services that the web layer is given."""

from typing import NamedTuple

from undercut.cluster.membership import Membership
from undercut.site.alerts.devices import AlertDevices
from undercut.site.archive.games import Archive
from undercut.site.archive.uploads import Uploads
from undercut.site.coach.progress import Progress
from undercut.site.coach.retries import Retries
from undercut.site.contests.challenges import Challenges
from undercut.site.contests.daily import Daily
from undercut.site.contests.daily_results import DailyResults
from undercut.site.lobby.activity import Activity
from undercut.site.lobby.matchmaker import Matchmaker
from undercut.site.lobby.search import Search
from undercut.site.moderation.objections import Objections
from undercut.site.play.actions import Actions
from undercut.site.play.agenda import Agenda
from undercut.site.play.attendance import Attendance
from undercut.site.play.rematches import Rematches
from undercut.site.play.seating import Seating
from undercut.site.players.accounts import Accounts
from undercut.site.players.deletion import Deletion
from undercut.site.players.export import Export
from undercut.site.players.history import History
from undercut.site.players.keeping import Keeping
from undercut.site.players.merging import Merging
from undercut.site.players.passkeys import Passkeys
from undercut.site.players.recaps import Recaps
from undercut.site.players.sign_ins import SignIns
from undercut.site.puzzles.practice import Practice
from undercut.site.ratings.leaderboard import Leaderboard
from undercut.site.ratings.rater import Rater
from undercut.site.tournaments.bulletin import Bulletin
from undercut.site.tournaments.desk import Desk


class Services(NamedTuple):
    """A route calls these, and never the store."""

    seating: Seating
    attendance: Attendance
    actions: Actions
    rematches: Rematches
    agenda: Agenda
    accounts: Accounts
    sign_ins: SignIns
    keeping: Keeping
    passkeys: Passkeys
    merging: Merging
    history: History
    recaps: Recaps
    export: Export
    deletion: Deletion
    archive: Archive
    uploads: Uploads
    progress: Progress
    retries: Retries
    puzzles: Practice
    daily: Daily
    daily_results: DailyResults
    challenges: Challenges
    matchmaker: Matchmaker
    search: Search
    activity: Activity
    rater: Rater
    leaderboard: Leaderboard
    objections: Objections
    desk: Desk
    bulletin: Bulletin
    alerts: AlertDevices
    membership: Membership
