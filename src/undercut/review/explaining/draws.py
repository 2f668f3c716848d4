"""What separates taking the upcard from drawing or passing."""

from statistics import fmean

from undercut.review.causes import (
    Cause,
    Chances,
    DrawForGin,
    DrawToKnock,
    StockEnds,
    TakeCostsOuts,
    TakeFeeds,
    TakeForOuts,
    TakeGainsLittle,
    TakeLow,
    TakeToKnock,
    TakeToMeld,
)
from undercut.review.explaining import counts
from undercut.review.explaining.comparison import Common, Comparison
from undercut.review.explaining.counts import named
from undercut.review.explaining.weighing import gap_if_safe
from undercut.rules.cards import CardSet, card_set
from undercut.rules.melds import best_arrangement, deadwood
from undercut.rules.moves import TAKE
from undercut.rules.view import DEAD_STOCK

# In deadwood: what a take must save to be for that, and how near a knock is near enough.
_WORTH_TAKING = _NEAR_A_KNOCK = 3
# A card this likely to meld for the rival is worth a warning.
_RISKY = 0.3


class _Fields(Common):
    """Those of `Upcard`."""

    then: str
    now: int
    left: int
    unseen: int


class _Take:
    """The hand with the upcard and after the best move that follows, beside the hand without."""

    def __init__(self, pair: Comparison) -> None:
        hand, upcard, then = pair.view.hand, pair.view.upcard, pair.appraisal.after_take
        assert upcard
        assert then
        self.upcard, self.then, unseen = upcard, then, pair.known.unseen
        self.kept = (hand | upcard.bit) ^ (then.card.bit if then.card else 0)
        self.now, self.left = deadwood(hand), deadwood(self.kept)
        self.meld = counts.meld_of(upcard, self.kept)
        self.draws = counts.after_draws(hand, unseen)
        self.drawn = round(fmean(self.draws.values()), 1)
        # Against the other move. A pass leaves the hand as it is.
        self.saved = (self.now if pair.view.phase == "offer" else self.drawn) - self.left
        self.gin_cards = card_set(card for card, left in self.draws.items() if left == 0)
        self.outs = counts.melding_cards(hand, unseen)
        outs_after = counts.melding_cards(self.kept, unseen)
        self.gained, self.lost = outs_after & ~self.outs, self.outs & ~outs_after
        self.fields: _Fields = {
            **pair.common,
            "then": then.text,
            "now": self.now,
            "left": self.left,
            "unseen": unseen.bit_count(),
        }


def cause(pair: Comparison) -> Cause | None:
    take = _Take(pair)
    is_last_draw = pair.view.stock == DEAD_STOCK + 1 and take.then.verb == "discard"
    if is_last_draw and (ending := _stock_ends(pair, take)):
        return ending
    return _for_taking(pair, take) if pair.best == TAKE else _against_taking(pair, take)


def _stock_ends(pair: Comparison, take: _Take) -> Cause | None:
    wins, loses = pair.wins, Chances(*(round(each.loses, 3) for each in pair.outlooks))
    gain = wins.best - wins.other if pair.best == TAKE else loses.other - loses.best
    is_better = wins.best - loses.best > wins.other - loses.other
    return StockEnds(wins, loses, **take.fields) if is_better and gain > 0.03 else None


def _for_taking(pair: Comparison, take: _Take) -> Cause | None:
    view, is_knock = pair.view, take.then.verb == "knock"
    if is_knock:
        enough = view.knock_limit if take.left else 0
        draws = sum(left <= enough for left in take.draws.values())
        if draws < len(take.draws) * 2 / 3:
            return TakeToKnock(draws, **take.fields)
    melds = TakeToMeld(named(take.meld), take.outs.bit_count(), **take.fields)
    if take.meld and take.saved >= _WORTH_TAKING:
        return melds
    gins = counts.gin_cards(take.kept, pair.known.unseen)
    if not is_knock and gins.bit_count() > take.gin_cards.bit_count():
        return TakeForOuts(named(gins), True, [], **take.fields)
    outs = take.gained.bit_count() - take.lost.bit_count()
    saved = take.saved if view.knock_limit else 0
    if not is_knock and outs > 0 and 2 * outs > saved:
        return TakeForOuts(named(take.gained), False, named(take.lost), **take.fields)
    if take.meld:
        return melds if take.saved > 0 else None
    return TakeLow(take.drawn, **take.fields) if saved >= 1 else None


def _against_taking(pair: Comparison, take: _Take) -> Cause | None:
    view, thrown = pair.view, take.then.card if take.then.verb == "discard" else None
    if take.gin_cards and take.left and view.phase != "offer":
        return DrawForGin(named(take.gin_cards), **take.fields)
    knocks = sum(left <= view.knock_limit for left in take.draws.values())
    if knocks > 1 and take.left > view.knock_limit + _NEAR_A_KNOCK and view.phase != "offer":
        return DrawToKnock(knocks, **take.fields)
    danger = round(pair.appraisal.danger[thrown], 3) if thrown else 0
    is_risky = danger > _RISKY and take.saved >= _WORTH_TAKING
    if thrown and is_risky and gap_if_safe(view, pair.best, take.then, thrown) < pair.gap / 3:
        return TakeFeeds(danger, **take.fields)
    is_costly = thrown and take.lost.bit_count() > take.gained.bit_count()
    lost = named(take.lost) if is_costly else []
    if take.meld:
        broken = _broken(view.hand, take)
        return TakeCostsOuts(lost, broken, **take.fields) if lost or broken else None
    drawn, is_dealer = take.drawn if view.knock_limit else None, view.seat == view.dealer
    return TakeGainsLittle(take.outs.bit_count(), drawn, lost, is_dealer, **take.fields)


def _broken(hand: CardSet, take: _Take) -> list[str]:
    melded = take.kept ^ card_set(best_arrangement(take.kept).loose)
    melds = map(card_set, best_arrangement(hand).melds)
    return next((named(meld) for meld in melds if (meld & ~melded).bit_count() > 1), [])
