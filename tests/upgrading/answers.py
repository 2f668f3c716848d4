"""What a site says about its players and tables, in a form that every release must agree on."""

import html
import re

from tests.client import Player

# A view's fields in docs/api.md, as the first release had them.
VIEW_FIELDS = """
    type step seat dealer turn phase hand melds deadwood deadwood_after upcard first_upcard stock
    rules settings knock_limit multiplier target scores deal log legal winner resigned proof
"""
LATER_SETTINGS = ("deals", "hollywood")


class Returning(Player):
    """A browser that still has its cookie."""

    def __init__(self, server, token):
        self.server, self.token = server, token
        self.headers = {"Cookie": f"undercut={token}"}


def players_of(server, known):
    return {name: Returning(server, token) for name, token in known["tokens"].items()}


def answers_of(server, known):
    players = players_of(server, known)
    anyone = next(iter(players.values()))
    return {
        "my_games": {name: my_games(player) for name, player in players.items()},
        "exports": {name: exported(player) for name, player in players.items()},
        "records": {
            label: anyone.request("GET", f"/api/v1/tables/{table}/record").text
            for label, table in known["tables"].items()
        },
        # Last, because sitting down can start a deal.
        "views": {
            f"{label}: {name}": _first_view(players[name], known["tables"][label])
            for label, names in known["sitters"].items()
            for name in names
        },
    }


def my_games(player):
    page = player.request("GET", "/games")
    assert page.status_code == 200
    # The first releases called a bot by its level alone.
    text = re.sub(r'<span class="bot-name">.*?</span>', "", page.text)
    return {
        "figures": _words(r"<div>(<dt>.*?</dd>)", text),
        "deals": re.findall(r"of the ([\d,]+) deal", text),
        "rivals": _words(r'<tr>(<th scope="row">.*?)</tr>', text),
        "games": _words(r'<a href="/t/(\w+/replay">.*?)</a>', text),
    }


def exported(player):
    export = player.request("GET", "/games/export").json()
    games = {
        game["id"]: [game["status"], game.get("seat"), len(game["record"] or "")]
        for game in export["games"]
    }
    assert len(games) == len(export["games"])
    return {"player": export["player"], "games": games}


def coach_answers(player):
    """What format 3 added, but for grades: a later grader works those out again."""
    export = player.request("GET", "/games/export").json()
    puzzles = export["puzzles"]
    return {
        "graded": sorted([each["table_id"], each["deal"]] for each in export["grades"]["deals"]),
        "daily": export["daily"],
        "challenges": export["challenges"],
        "tries": sorted([each["puzzle"], each["move"]] for each in puzzles["tries"]),
        "puzzles": [puzzles["tried"], puzzles["solved"]],
        "blunders": sorted([b["table_id"], b["deal"], b["move"]] for b in puzzles["blunders"]),
    }


def _first_view(player, table):
    seat = player.sit(table)
    seat.close()
    view, result = seat.view, seat.view["result"]
    shown = ("kind", "knocker", "winner", "points", "hands")
    return {field: view[field] for field in VIEW_FIELDS.split()} | {
        "settings": {k: v for k, v in view["settings"].items() if k not in LATER_SETTINGS},
        "seats": [[each["name"], each["bot"], each["covered"]] for each in view["seats"]],
        "result": result and {field: result[field] for field in shown},
    }


def _words(pattern, page):
    found = re.findall(pattern, page, re.DOTALL)
    return [" ".join(html.unescape(re.sub(r'<.*?>|/replay">', " ", f)).split()) for f in found]
