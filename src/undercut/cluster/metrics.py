"""What a node counts, for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("undercut_sockets", "Players' open sockets.")
WATCHERS = Gauge("undercut_watchers", "Watchers' open sockets.")
TABLES = Gauge("undercut_tables", "Tables with a socket on this node.")
STORE_UP = Gauge("undercut_store_up", "1 while the database can be written.")
MOVE_SECONDS = Histogram(
    "undercut_move_seconds",
    "From receiving a move to acknowledging it.",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1),
)
BOT_MOVES = Counter("undercut_bot_moves", "Moves made by bots and stand-ins.", ["level"])
BOT_THINKING_SECONDS = Histogram(
    "undercut_bot_thinking_seconds",
    "From a bot's turn coming until it has chosen, any queue included.",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.5, 1, 2.5),
)
ALERTS = Counter("undercut_alerts", "Alerts handed to push services, by what came of it.", ["fate"])
REFUSALS = Counter("undercut_refusals", "Requests and frames refused.", ["code"])
CONFLICTS = Counter("undercut_conflicts", "Commits that lost to another node and were retried.")
WORKER_DEATHS = Counter("undercut_worker_deaths", "Worker processes that died and were replaced.")
STALLED = Counter("undercut_stalled_sockets", "Sockets closed because they stopped reading.")
PROBLEMS = Counter("undercut_problems", "Problems logged, repeats included.", ["event"])
