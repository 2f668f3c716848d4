"""Holds what a site stored against what its crowd was told, once every game has ended."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress

from tests.rigging import sql
from tests.server import wait_until
from undercut.records.reader import read_record

OUTCOMES_THAT_MUST_BE_ZERO = (
    "moves lost",
    "moves applied twice or untold",
    "turns lost to a stand-in",
    "results missing or wrong",
    "results with no finished game",
    "tallies missing or wrong",
    "tallies with no finished game",
    "follow-ups left over",
    "damaged tables not logged",
    "sound tables logged as damaged",
    "tracebacks",
)


async def audit(crowd):
    """Every outcome has a count, even of nothing."""
    url = crowd.nodes[0].database
    counts = Counter({"games finished": len(crowd.games)})
    for table, players in crowd.games.items():
        record = await crowd.request("GET", f"tables/{table}/record")
        counts.update(_audit_moves(read_record(record.content), players))
    counts["follow-ups left over"] = await asyncio.to_thread(_follow_ups_left, url)
    counts.update(_audit_results(url, crowd.games))
    counts.update(_audit_tallies(url, crowd.players))
    counts.update(_audit_logs(crowd.nodes, crowd.damaged))
    return counts


def _audit_moves(game, players):
    counts = Counter()
    for seat, player in enumerate(players):
        stored = [
            (number, place, str(entry.move), entry.mark)
            for number, deal in enumerate(game.deals, 1)
            for place, entry in enumerate(deal.entries())
            if entry.seat == seat
        ]
        own = Counter(each[:3] for each in stored if not each[3])
        told = Counter((move.deal, move.place, move.text) for move in player.acknowledged)
        counts["moves lost"] += (told - own).total()
        counts["moves applied twice or untold"] += (own - told).total()
        counts["turns lost to a stand-in"] += len(stored) - own.total()
    return counts


def _follow_ups_left(url):
    # One that a fault interrupted is tried again after a pause.
    with suppress(AssertionError):
        wait_until(lambda: not sql(url, "SELECT 1 FROM follow_ups"), 60)
    return len(sql(url, "SELECT 1 FROM follow_ups"))


def _audit_results(url, games):
    stored = defaultdict(list)
    for table, *result in sql(url, "SELECT table_id, winner, score0, score1 FROM results"):
        stored[table].append(result)
    told = {t: [[ps[0].view["winner"], *ps[0].view["scores"]]] for t, ps in games.items()}
    return _compare("results", told, stored)


def _audit_tallies(url, players):
    stored = defaultdict(list)
    for player, *tally in sql(url, "SELECT player, last_table, won, lost, deals FROM tallies"):
        stored[player].append(tally)
    told = {}
    for player in players:
        won = int(player.view["winner"] == player.view["seat"])
        # Each plays one game, which is counted against its rival and against everyone.
        told[player.id] = 2 * [[player.table, won, 1 - won, player.view["deal"]]]
    return _compare("tallies", told, stored)


def _compare(name, told, stored):
    return {
        f"{name} missing or wrong": sum(stored.get(key) != rows for key, rows in told.items()),
        f"{name} with no finished game": len(stored.keys() - told.keys()),
    }


def _audit_logs(nodes, damaged):
    named = {line["table"] for node in nodes for line in node.logged("table_damaged")}
    planted = {table[:8] for table in damaged}
    return {
        "damaged tables not logged": len(planted - named),
        "sound tables logged as damaged": len(named - planted),
        "tracebacks": sum(node.output.count("Traceback") for node in nodes),
    }
