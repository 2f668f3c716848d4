"""One table's row in format 1, as the rows of format 2.

It repeats a few of the game's sums on purpose: a migration must go on doing what it did, however
the rest of the code changes.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import Row

from undercut.store.migrations.format_1_state import read_state
from undercut.store.migrations.salvage import as_text

Fields: TypeAlias = dict[str, Any]

_DAY = 24 * 3600
_LASTS = {"waiting": 3 * _DAY, "playing": 30 * _DAY}
_MOST_DRAWS, _MOST_TURNS = 29, 100
_PHRASE_CODES = {
    "Hello!": "hello",
    "Good luck": "good_luck",
    "Nicely played": "nicely_played",
    "Ouch!": "ouch",
    "Back in a moment": "back_soon",
    "Good game": "good_game",
}
_COUNTED_AS = {"gin": "gins", "big_gin": "gins", "knock": "knocks", "undercut": "undercuts"}


class OldTable(NamedTuple):
    """A row of format 1, with its state read. That is None if it is damaged."""

    row: Row[*tuple[Any, ...]]
    state: Fields | None

    @property
    def players(self) -> list[str | None]:
        """The columns only repeat the state, so they count only without it."""
        if self.state:
            return [seat.get("player") for seat in self.state["seats"]]
        return [each and as_text(each) for each in (self.row.player0, self.row.player1)]


class Converted(NamedTuple):
    """The new rows for one table."""

    table: Fields
    results: Sequence[Fields] = ()
    tallies: Sequence[Fields] = ()
    deals: Sequence[Fields] = ()
    # What to log, if the old row wasn't sound.
    problem: str | None = None


def read_row(row: Row[*tuple[Any, ...]]) -> OldTable:
    return OldTable(row, read_state(row.id, as_text(row.state)))


def convert(old: OldTable, existing: Set[str], last_up: float) -> Converted:
    """Whatever the row holds, both databases accept what this returns."""
    row, players = old.row, [player if player in existing else None for player in old.players]
    is_dated = isinstance(row.touched, float) and 0 < row.touched <= last_up
    touched = row.touched if is_dated else last_up
    table = {"id": row.id, "version": int(1000 * touched), "due": None}
    table |= {"player0": players[0], "player1": players[1]}
    if old.state is None:
        return _damaged(table, as_text(row.state), touched)
    try:
        converted = _sound(table, old.state, players, touched)
    except (LookupError, ValueError):
        return _damaged(table, as_text(row.state), touched)
    return converted if is_dated else converted._replace(problem="table_redated")


def _damaged(table: Fields, text: str, touched: float) -> Converted:
    """Closed, with a result that nobody won, so that exports still own up to it."""
    table_id = table["id"]
    if not (isinstance(table_id, str) and re.fullmatch("[0-9a-z]{1,64}", table_id)):
        table_id = sha256(repr(table_id).encode()).hexdigest()[:16]
    result = {"table_id": table_id, "ended": touched, "reason": "expired", "winner": None}
    for seat in (0, 1):
        result |= {f"player{seat}": table[f"player{seat}"], f"name{seat}": ""}
        result |= {f"level{seat}": None, f"score{seat}": 0}
    # Left as JSON, its unknown fields would pass for a newer release's, which nothing may erase.
    kept = {"id": table_id, "status": "expired", "state": f"damaged in format 1: {text}"}
    return Converted(table | kept, [result], problem="table_damaged")


def _sound(table: Fields, state: Fields, players: list[str | None], touched: float) -> Converted:
    deals = _forget_the_deleted(state, players)
    status = "playing" if state["game"]["deal"] else "waiting"
    state["terms"] = {name: state.pop(name) for name in ("clock", "aids") if name in state}
    state["expires_at"] = touched + _LASTS[status]
    if remark := state.get("remark"):
        remark["phrase"] = _PHRASE_CODES[remark["phrase"]]
    if state.get("rematch"):
        # Both players were seated at once, so there is no offer to show.
        state["rematch"] = {"table": state["rematch"], "offered_by": None}
    ending = _ending(state, touched)
    for field in ("resigned", "expired"):
        state.pop(field, None)
    if ending is None:
        listing = {"status": status, "due": state["expires_at"]}
        return Converted(table | listing | {"state": _encode(state)})
    state["ending"] = ending
    status = "expired" if ending["winner"] is None else "finished"
    return Converted(
        table | {"status": status, "state": _encode(state)},
        [_result(state["id"], state, players)],
        list(_tallies(state["id"], state, players)),
        deals,
    )


def _forget_the_deleted(state: Fields, players: list[str | None]) -> list[Fields]:
    """Returns the deal that this cuts short, if any."""
    game, deals = state["game"], []
    for index, (seat, player) in enumerate(zip(state["seats"], players, strict=True)):
        if player is None:
            seat.pop("name", None)
        if player or seat.get("player") is None:
            continue
        seat["player"] = "deleted"
        if state.get("expired") or state.get("resigned") is not None or _score(game)[1] is not None:
            continue
        # Seated while they were being deleted, so nothing resigned for them.
        if game["deal"] is None:
            state["expired"] = True
        else:
            state |= {"resigned": index, "step": state.get("step", 0) + 1}
            if not _is_played_out(game):
                number = len(game["results"]) + 1
                record = _encode(game["deal"])
                deals.append({"table_id": state["id"], "number": number, "record": record})
    return deals


def _is_played_out(game: Fields) -> bool:
    """Whether the deal on the table ended in a knock, or went dead."""
    verbs = [move.split()[1] for move in game["deal"].get("moves", ())]
    is_spent = verbs.count("draw") == _MOST_DRAWS or verbs.count("discard") == _MOST_TURNS
    return "knock" in verbs or (is_spent and verbs[-1] == "discard")


def _ending(state: Fields, touched: float) -> Fields | None:
    scores, winner = _score(state["game"])
    if state.get("expired"):
        # Format 1 has one word for both, but no table ran out this soon, or by a player's move.
        is_early = touched < state["created"] + _LASTS["waiting"]
        is_cancelled = not state["game"]["deal"] and (is_early or state.get("receipts"))
        reason, winner = "cancelled" if is_cancelled else "expired", None
    elif state.get("resigned") is not None:
        reason, winner = "resigned", 1 - state["resigned"]
    elif winner is not None:
        reason = "score"
    else:
        return None
    if max(scores) >= 2**31:
        raise ValueError("No game scores this much.")
    return {"reason": reason, "winner": winner, "scores": scores}


def _encode(fields: Fields) -> str:
    return msgspec.json.encode(fields).decode()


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
        key = rival.get("level") or sha256(str(rival["player"]).encode()).hexdigest()[:16]
        wins = Counter(_COUNTED_AS[kind] for kind, _, seat, _ in results if seat == index)
        tally = {"player": player, "last_table": table_id, "last_ended": state["created"]}
        tally |= {"won": int(winner == index), "lost": int(winner != index), "deals": len(results)}
        tally |= {name: wins[name] for name in ("gins", "knocks", "undercuts")}
        yield from (tally | {"rival": each} for each in ("", key))
