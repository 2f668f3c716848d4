"""The cards and the score at a table."""

from undercut.records.game import DealRecord, Entry
from undercut.rules.cards import texts
from undercut.rules.deal import Deal
from undercut.rules.match import Match
from undercut.rules.shuffle import shuffled_deck


class Game:
    """A match with its latest deal, both as a position and as the record that rebuilds it."""

    __slots__ = ("deal", "match", "record")

    def __init__(
        self, match: Match, record: DealRecord | None = None, deal: Deal | None = None
    ) -> None:
        self.match = match
        self.record = record
        self.deal = deal

    @property
    def deal_number(self) -> int:
        """Counts from 1, dead deals included; 0 before the first."""
        return len(self.match.results) + (self.deal is not None and self.deal.result is None)

    def dealt(self, secret: str, entropy: tuple[str, str]) -> "Game":
        deck = " ".join(texts(shuffled_deck(secret, entropy)))
        record = DealRecord(self.match.dealer, secret, entropy, deck)
        return Game(self.match, record, record.start(self.match.rules))

    def replayed(self, earlier: "Game | None") -> "Game":
        """With the position that the record leads to."""
        if self.record is None:
            return self
        if earlier and earlier.deal and earlier.record and self.record.continues(earlier.record):
            deal, played = earlier.deal, len(earlier.record.moves)
        else:
            deal, played = self.record.start(self.match.rules), 0
        for entry in self.record.entries(played):
            deal = deal.play(entry.seat, entry.move)
        return Game(self.match, self.record, deal)

    def after(self, entry: Entry) -> "Game":
        assert self.deal and self.record
        deal = self.deal.play(entry.seat, entry.move)
        match = self.match.after(deal.result) if deal.result else self.match
        return Game(match, self.record.followed_by(entry), deal)
