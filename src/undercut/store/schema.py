"""The database's relations, as the latest migration leaves them.

`due`, `beat` and the queue's times are in the site's own time. Other times are by the calendar.
"""

from typing import Any

from sqlalchemy import BigInteger, Column, Double, ForeignKey, Index, Integer, MetaData, Text
from sqlalchemy import Table as Relation

metadata = MetaData()

# The queue's `until`, for someone who has left or been paired. It is earlier than any time.
NOT_WAITING = -1.0


def _player(name: str, **options: Any) -> Column[str]:
    """For rows that go when that player is deleted."""
    return Column(name, Text, ForeignKey("players.id", ondelete="CASCADE"), **options)


def _owner() -> Column[str]:
    return _player("player", primary_key=True)


players = Relation(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created", Double, nullable=False),
    # When a moderator barred them from playing strangers.
    Column("banned", Double),
)

# Sign-in tokens never expire. The codes that carry a player to another device do.
tokens = Relation(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("expires", Double),
    # Codes for the browser and system that last used it, and about when.
    Column("device", Text),
    Column("used", Double),
)

# Tokens that were signed out lately, so that every node closes their sockets.
sign_outs = Relation(
    "sign_outs",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("beat", Double, nullable=False),
)

passkeys = Relation(
    "passkeys",
    metadata,
    Column("id", Text, primary_key=True),
    _player("player", nullable=False, index=True),
    Column("public_key", Text, nullable=False),
    Column("sign_count", BigInteger, nullable=False),
    Column("device", Text, nullable=False),
    Column("created", Double, nullable=False),
)

# What a passkey has been asked to sign. Each is good once.
passkey_challenges = Relation(
    "passkey_challenges",
    metadata,
    Column("challenge", Text, primary_key=True),
    Column("expires", Double, nullable=False, index=True),
)

recovery_codes = Relation(
    "recovery_codes",
    metadata,
    Column("hash", Text, primary_key=True),
    _player("player", nullable=False, index=True),
    Column("created", Double, nullable=False),
)

# The foreign keys are what stops a player being seated while they are deleted.
tables = Relation(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("player0", Text, ForeignKey("players.id", name="fk_tables_player0")),
    Column("player1", Text, ForeignKey("players.id", name="fk_tables_player1")),
    Column("due", Double, index=True),
    Column("state", Text, nullable=False),
    Index("ix_tables_player0", "player0", "status"),
    Index("ix_tables_player1", "player1", "status"),
)

# Append-only: a deal moves here from its table's row in the commit that ends it.
deals = Relation(
    "deals",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("record", Text, nullable=False),
)

# Written in the commit that ends a game. Only its players' ids and names ever change.
results = Relation(
    "results",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("ended", Double, nullable=False),
    Column("reason", Text, nullable=False),
    Column("winner", Integer),
    Column("player0", Text),
    Column("player1", Text),
    Column("name0", Text, nullable=False),
    Column("name1", Text, nullable=False),
    Column("level0", Text),
    Column("level1", Text),
    Column("score0", Integer, nullable=False),
    Column("score1", Integer, nullable=False),
    Index("ix_results_player0", "player0", "ended", "table_id"),
    Index("ix_results_player1", "player1", "ended", "table_id"),
)

# A player's running totals against each rival, and against the rival "" for all of them.
tallies = Relation(
    "tallies",
    metadata,
    Column("player", Text, primary_key=True),
    Column("rival", Text, primary_key=True),
    Column("last_table", Text, nullable=False),
    Column("last_ended", Double, nullable=False),
    Column("won", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("deals", Integer, nullable=False),
    Column("gins", Integer, nullable=False),
    Column("knocks", Integer, nullable=False),
    Column("undercuts", Integer, nullable=False),
    Column("tied", Integer, nullable=False, server_default="0"),
    Index("ix_tallies_last_ended", "player", "last_ended"),
)

follow_ups = Relation(
    "follow_ups",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("details", Text, nullable=False),
    Column("due", Double, nullable=False, index=True),
    Column("failures", Integer, nullable=False),
)

reviews = Relation(
    "reviews",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("reviewer", Text, nullable=False),
    Column("given_up0", Double, nullable=False),
    Column("given_up1", Double, nullable=False),
    Column("review", Text, nullable=False),
)

# The games that have been seen to, even if nothing in them counted.
graded_games = Relation(
    "graded_games",
    metadata,
    _owner(),
    Column("table_id", Text, primary_key=True),
    Column("grader", Integer, nullable=False),
)

# One player's part in one deal.
grades = Relation(
    "grades",
    metadata,
    _owner(),
    Column("table_id", Text, primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("ended", Double, nullable=False),
    Column("weight", Double, nullable=False),
    Column("decisions", Integer, nullable=False),
    Column("given_up", Double, nullable=False),
    Column("scale", Double, nullable=False),
    Column("points", Integer),
    Column("rival_gave_up", Double, nullable=False),
    Column("aided_gave_up", Double, nullable=False),
    Column("slips", Text, nullable=False),
    Index("ix_grades_ended", "player", "ended", "table_id", "deal"),
)

grade_totals = Relation(
    "grade_totals",
    metadata,
    _owner(),
    # The latest grader for which a walk back through the player's games has been started.
    Column("caught_up", Integer, nullable=False),
    Column("deals", Integer, nullable=False),
    Column("points", Integer, nullable=False),
    Column("given_up", Double, nullable=False),
    Column("rival_gave_up", Double, nullable=False),
    Column("aided_gave_up", Double, nullable=False),
)

# Each comes back to its player as a puzzle.
blunders = Relation(
    "blunders",
    metadata,
    _owner(),
    Column("table_id", Text, primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("move", Integer, primary_key=True),
    Column("returns", Double, nullable=False),
    Column("solved", Integer, nullable=False),
    # Made when it first comes back. It can always be made again.
    Column("puzzle", Text),
    Index("ix_blunders_returns", "player", "returns"),
)

puzzles = Relation(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("lesson", Text, nullable=False),
    Column("level", Integer, nullable=False),
    # Rises with each puzzle of a lesson and level, so that the oldest can go.
    Column("number", Integer, nullable=False),
    Column("grader", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Index("ix_puzzles_shelf", "lesson", "level", "number"),
)

puzzle_tries = Relation(
    "puzzle_tries",
    metadata,
    _owner(),
    Column("puzzle", Text, primary_key=True, index=True),
    Column("meeting", Integer, nullable=False),
    Column("move", Text, nullable=False),
    Column("tried", Double, nullable=False),
)

solvers = Relation(
    "solvers",
    metadata,
    _owner(),
    Column("steps", Integer, nullable=False),
    Column("tried", Integer, nullable=False),
    Column("solved", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("own_after", Integer, nullable=False),
)

# Decks that several people play: a day's, or a challenge's.
contests = Relation(
    "contests",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("setup", Text, nullable=False),
    Column("source", Text, unique=True),
    Column("expert", Text),
)

# A player's one try at a contest.
entries = Relation(
    "entries",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("contest", Text, primary_key=True),
    _owner(),
    Column("table_id", Text, nullable=False),
    Column("entered", Double, nullable=False),
    Column("given_up", Double),
    Column("margin", Integer),
    Index("ix_entries_player", "player", "kind", "entered"),
)

# A row outlasts its game for a while, so that the same two aren't paired again at once.
queue = Relation(
    "queue",
    metadata,
    _owner(),
    Column("joined", Double, nullable=False),
    Column("heard", Double, nullable=False),
    # Until when they can be taken to be there.
    Column("until", Double, nullable=False, index=True),
    # Their latest pairing.
    Column("table_id", Text),
    Column("paired", Double, index=True),
    Column("rival", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
)

ratings = Relation(
    "ratings",
    metadata,
    _owner(),
    Column("value", Double, nullable=False, index=True),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("played", Double, nullable=False),
    # 0 once they have left the leaderboard.
    Column("listed", Integer, nullable=False),
    # Rated games abandoned lately, and when the queue takes them again, in the site's time.
    Column("strikes", Integer, nullable=False),
    Column("barred_until", Double, nullable=False),
)

rating_changes = Relation(
    "rating_changes",
    metadata,
    _owner(),
    Column("table_id", Text, primary_key=True),
    Column("ended", Double, nullable=False),
    Column("old", Double, nullable=False),
    Column("new", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Index("ix_rating_changes_ended", "player", "ended"),
)

blocks = Relation(
    "blocks",
    metadata,
    _owner(),
    _player("blocked", primary_key=True, index=True),
    Column("created", Double, nullable=False),
)

reports = Relation(
    "reports",
    metadata,
    _owner(),
    Column("table_id", Text, primary_key=True),
    _player("reported", nullable=False, index=True),
    # What they were called at that table.
    Column("name", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("closed", Double),
)

# The site's own secrets, made when they are first needed.
site_keys = Relation(
    "site_keys",
    metadata,
    Column("purpose", Text, primary_key=True),
    Column("secret", Text, nullable=False),
)

# Where a device takes alerts. It goes with that device's token, however that goes.
subscriptions = Relation(
    "subscriptions",
    metadata,
    Column("token", Text, ForeignKey("tokens.hash", ondelete="CASCADE"), primary_key=True),
    Column("endpoint", Text, nullable=False, unique=True),
    Column("public_key", Text, nullable=False),
    Column("auth", Text, nullable=False),
    # The site's address as that device knows it. A push service wants one to complain to.
    Column("origin", Text, nullable=False),
    Column("created", Double, nullable=False),
)

tournaments = Relation(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    # Rises with each decision about it, its entrants or its pairings.
    Column("version", BigInteger, nullable=False),
    Column("organiser", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("status", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("state", Text, nullable=False),
)

# A row with neither a player nor a level is a deleted player's.
entrants = Relation(
    "entrants",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("player", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("level", Text),
    Column("status", Text, nullable=False),
    # The round after which they last came in.
    Column("since", Integer, nullable=False),
)

# A game's result stays in `results`, so that there is nothing to count twice.
pairings = Relation(
    "pairings",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("round", Integer, primary_key=True),
    # Entrants' numbers, by seat. A player with no rival has no table.
    Column("first", Integer, primary_key=True),
    Column("second", Integer),
    Column("table_id", Text),
    # Why there is no game, or how the organiser settled it.
    Column("ruling", Text),
    # By seat, the turns that a stand-in played.
    Column("covered0", Integer, nullable=False),
    Column("covered1", Integer, nullable=False),
)

nodes = Relation(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("address", Text, nullable=False),
    Column("beat", Double, nullable=False),
    Column("steady_since", Double, nullable=False),
    Column("written", Double, nullable=False),
    # How many people are in a game there.
    Column("playing", Integer, nullable=False, server_default="0"),
)

# One row.
site = Relation(
    "site",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    # The last heartbeat of a node that has gone, from which the site's time goes on.
    Column("beat", Double, nullable=False),
    # Rises with each restore.
    Column("era", BigInteger, nullable=False),
    # Where the database was last seen. Finding it elsewhere means that it is a copy.
    Column("home", Text),
)
