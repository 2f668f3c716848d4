"""Tables and finished deals as the JSON that the store keeps."""

import msgspec
from msgspec.structs import replace

from undercut.records.game import DealRecord
from undercut.rules.deal import Result
from undercut.rules.match import Match
from undercut.rules.settings import Rules
from undercut.table.game import Game
from undercut.table.state import Table


class _StoredGame(msgspec.Struct):
    """The facts only: the position and the scores are worked out again on loading."""

    rules: Rules
    dealer: int
    results: tuple[Result, ...]
    deal: DealRecord | None


def _store_game(game: Game) -> _StoredGame:
    return _StoredGame(game.match.rules, game.match.dealer, game.match.results, game.record)


def _restore_game(_: type, stored: object) -> Game:
    kept = msgspec.convert(stored, _StoredGame)
    match = Match(kept.rules, kept.dealer)
    for result in kept.results:
        match = match.after(result)
    return Game(match._replace(dealer=kept.dealer), kept.deal)


_ENCODER = msgspec.json.Encoder(enc_hook=_store_game)
_TABLE_DECODER = msgspec.json.Decoder(Table, dec_hook=_restore_game)


def encode(value: Table | DealRecord) -> str:
    return _ENCODER.encode(value).decode()


def decode_table(text: str, earlier: Table | None = None) -> Table:
    """An earlier state of the same table spares replaying the moves that it already has."""
    table = decode_summary(text)
    return replace(table, game=table.game.replayed(earlier.game if earlier else None))


def decode_summary(text: str) -> Table:
    """Seats and scores only, for long lists of finished games: it skips replaying the last deal."""
    return _TABLE_DECODER.decode(text)


def decode_deal(text: str) -> DealRecord:
    return msgspec.json.decode(text, type=DealRecord)
