"""Tables and finished deals as the JSON that the store keeps."""

import dataclasses
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from undercut.records.game import DealRecord
from undercut.rules.deal import Result
from undercut.rules.match import start_match
from undercut.rules.settings import Rules
from undercut.table.game import Game
from undercut.table.state import Table


class DamagedError(Exception):
    """No release could read this. The message never quotes the row, which holds hidden cards."""


class UnfamiliarError(Exception):
    """Sound JSON that we can't read whole. A newer release may have written it."""


class _StoredGame(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    """The facts only: the position is worked out again on loading."""

    rules: Rules
    dealer: int
    results: tuple[Result, ...]
    deal: DealRecord | None


# msgspec would pass over a dataclass's unknown fields, and the next save would drop them.
_KNOWN_FIELDS = {
    part: {field.name for field in dataclasses.fields(kind)}
    for part, kind in (("rules", Rules), ("deal", DealRecord))
}


@lru_cache(256)
def _encoded_rules(rules: Rules) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(rules))


def _store_game(game: Game) -> dict[str, object]:
    match = game.match
    rules = _encoded_rules(match.rules)
    return {"rules": rules, "dealer": match.dealer, "results": match.results, "deal": game.record}


def _restore_game(_: type, stored: dict[str, dict[str, object] | None]) -> Game:
    kept = msgspec.convert(stored, _StoredGame)
    if any(set(stored[part] or ()) - known for part, known in _KNOWN_FIELDS.items()):
        raise msgspec.ValidationError("Object contains unknown field")
    match = start_match(kept.rules, kept.dealer)
    for result in kept.results:
        match = match.after(result)
    return Game(match._replace(dealer=kept.dealer), kept.deal)


_ENCODER = msgspec.json.Encoder(enc_hook=_store_game)
_TABLE_DECODER = msgspec.json.Decoder(Table, dec_hook=_restore_game)
# What replaying nonsense can raise. msgspec's and the rules' errors are ValueErrors.
_NONSENSE = (ValueError, LookupError, TypeError, msgspec.DecodeError)


def encode(value: Table | DealRecord) -> str:
    return _ENCODER.encode(value).decode()


def decode_table(text: str, earlier: Table | None = None) -> Table:
    """An earlier state of the same table spares replaying the moves that it already has."""
    try:
        table = _TABLE_DECODER.decode(text)
        return replace(table, game=table.game.replayed(earlier.game if earlier else None))
    except _NONSENSE as error:
        is_new = any(sign in str(error) for sign in ("unknown field", "Invalid enum value"))
        raise (UnfamiliarError if is_new else DamagedError)(type(error).__name__) from None


def decode_deal(text: str) -> DealRecord:
    try:
        return msgspec.json.decode(text, type=DealRecord)
    except msgspec.DecodeError as error:
        raise DamagedError(type(error).__name__) from None
