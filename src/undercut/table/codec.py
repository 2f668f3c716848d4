"""Tables and finished deals as the JSON that the store keeps."""

from functools import partial

import msgspec

from undercut.rules.deal import Result
from undercut.rules.match import Match
from undercut.rules.record import DealRecord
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


def _restore_game(_: type, stored: object, with_deal: bool = True) -> Game:
    kept = msgspec.convert(stored, _StoredGame)
    match = Match(kept.rules, kept.dealer)
    for result in kept.results:
        match = match.after(result)
    deal = kept.deal.positions(kept.rules)[-1] if kept.deal and with_deal else None
    return Game(match._replace(dealer=kept.dealer), kept.deal, deal)


_ENCODER = msgspec.json.Encoder(enc_hook=_store_game)
_TABLE_DECODER = msgspec.json.Decoder(Table, dec_hook=_restore_game)
_SUMMARY_DECODER = msgspec.json.Decoder(Table, dec_hook=partial(_restore_game, with_deal=False))


def encode(value: Table | DealRecord) -> str:
    return _ENCODER.encode(value).decode()


def decode_table(text: str) -> Table:
    return _TABLE_DECODER.decode(text)


def decode_summary(text: str) -> Table:
    """Seats and scores only, for long lists of finished games: it skips replaying the last deal."""
    return _SUMMARY_DECODER.decode(text)


def decode_deal(text: str) -> DealRecord:
    return msgspec.json.decode(text, type=DealRecord)
