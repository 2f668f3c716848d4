"""One table's row in format 1, as the rows of format 2.

It repeats a few of the game's sums on purpose: a migration must go on doing what it did, however
the rest of the code changes.
"""

from collections import Counter
from collections.abc import Iterable, Set
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import Row

Fields: TypeAlias = dict[str, Any]

_DAY = 24 * 3600
_LASTS = {"waiting": 3 * _DAY, "playing": 30 * _DAY}
_PHRASE_CODES = {
    "Hello!": "hello",
    "Good luck": "good_luck",
    "Nicely played": "nicely_played",
    "Ouch!": "ouch",
    "Back in a moment": "back_soon",
    "Good game": "good_game",
}
_COUNTED_AS = {"gin": "gins", "big_gin": "gins", "knock": "knocks", "undercut": "undercuts"}


class Converted(NamedTuple):
    """The new rows for one table."""

    table: Fields
    result: Fields | None = None
    tallies: tuple[Fields, ...] = ()
    is_damaged: bool = False


def convert(row: Row[*tuple[Any, ...]], existing: Set[str]) -> Converted:
    """A row that can't be read is carried over as it is."""
    due = row.touched + _LASTS[row.status] if row.status in _LASTS else None
    players = [player if player in existing else None for player in (row.player0, row.player1)]
    version = max(row.version, int(1000 * row.touched))
    table = {"id": row.id, "version": version, "status": row.status, "due": due}
    table |= {"player0": players[0], "player1": players[1], "state": row.state}
    try:
        state = _new_state(msgspec.json.decode(row.state), row, players)
        table_after = table | {"state": msgspec.json.encode(state).decode()}
        if "ending" not in state:
            return Converted(table_after)
        status = "expired" if state["ending"]["winner"] is None else "finished"
        return Converted(
            table_after | {"status": status, "due": None},
            _result(row.id, state, players),
            tuple(_tallies(row.id, state, players)),
        )
    except (msgspec.DecodeError, LookupError, TypeError, ValueError, AttributeError):
        return Converted(table, is_damaged=True)


def tally_rows(batch: Iterable[Converted]) -> list[Fields]:
    return [tally for each in batch for tally in each.tallies]


def _new_state(state: Fields, row: Row[*tuple[Any, ...]], players: list[str | None]) -> Fields:
    for index, (seat, player) in enumerate(zip(state["seats"], players, strict=True)):
        if "player" in seat and player is None:
            seat["player"] = "deleted"
            # Seated while they were being deleted, so nothing resigned for them.
            if row.status in _LASTS:
                state |= {"resigned": index} if state["game"]["deal"] else {"expired": True}
        if player is None:
            seat.pop("name", None)
    state["terms"] = {name: state.pop(name) for name in ("clock", "aids") if name in state}
    state["expires_at"] = row.touched + _LASTS.get(row.status, 0)
    if "remark" in state:
        state["remark"]["phrase"] = _PHRASE_CODES[state["remark"]["phrase"]]
    if "rematch" in state:
        # Both players were seated at once, so there is no offer to show.
        state["rematch"] = {"table": state["rematch"], "offered_by": None}
    if ending := _ending(state):
        state["ending"] = ending
    return state


def _ending(state: Fields) -> Fields | None:
    resigned, expired = state.pop("resigned", None), state.pop("expired", False)
    scores, winner = _score(state["game"])
    if expired:
        # Format 1 didn't say whether an unstarted table was cancelled, or ran out.
        reason, winner = "expired", None
    elif resigned is not None:
        reason, winner = "resigned", 1 - resigned
    elif winner is not None:
        reason = "score"
    else:
        return None
    return {"reason": reason, "winner": winner, "scores": scores}


def _score(game: Fields) -> tuple[list[int], int | None]:
    rules, scores, deals_won, winner = game["rules"], [0, 0], [0, 0], None
    for _kind, _knocker, seat, points in game["results"]:
        if seat is not None:
            scores[seat] += points
            deals_won[seat] += 1
            if rules["length"] == "deal" or scores[seat] >= rules["target"]:
                winner = seat
    if winner is not None and rules["length"] == "match":
        if rules["shutout_doubles"] and not deals_won[1 - winner]:
            scores[winner] *= 2
        scores[winner] += rules["match_bonus"]
        scores = [scores[seat] + deals_won[seat] * rules["deal_bonus"] for seat in (0, 1)]
    return scores, winner


def _result(table_id: str, state: Fields, players: list[str | None]) -> Fields:
    ending = state["ending"]
    # Format 1 dated a game by its start.
    result = {"table_id": table_id, "ended": float(state["created"])}
    result |= {"reason": ending["reason"], "winner": ending["winner"]}
    for index, seat in enumerate(state["seats"]):
        result[f"player{index}"] = players[index]
        result[f"name{index}"] = seat.get("name", "")
        result[f"level{index}"] = seat.get("level")
        result[f"score{index}"] = ending["scores"][index]
    return result


def _tallies(table_id: str, state: Fields, players: list[str | None]) -> Iterable[Fields]:
    winner, results = state["ending"]["winner"], state["game"]["results"]
    for index, player in enumerate(players):
        if player is None or winner is None:
            continue
        rival = state["seats"][1 - index]
        key = rival.get("level") or sha256(rival["player"].encode()).hexdigest()[:16]
        wins = Counter(_COUNTED_AS[kind] for kind, _, seat, _ in results if seat == index)
        tally = {"player": player, "last_table": table_id, "last_ended": state["created"]}
        tally |= {"won": int(winner == index), "lost": int(winner != index), "deals": len(results)}
        tally |= {name: wins[name] for name in ("gins", "knocks", "undercuts")}
        yield from (tally | {"rival": each} for each in ("", key))
