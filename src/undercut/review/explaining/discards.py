"""What separates one discard from another: the rival's use for it, or the hand that it leaves."""

from collections.abc import Mapping

from undercut.review.causes import (
    BreaksMeld,
    Cards,
    Cause,
    Chances,
    Counts,
    Deadwood,
    Feeds,
    GinCards,
    KnockCards,
    Outs,
    UnderTheCount,
    Ways,
)
from undercut.review.explaining import counts
from undercut.review.explaining.comparison import Common, Comparison
from undercut.review.explaining.counts import named
from undercut.review.explaining.weighing import gap_between, gap_if_as_safe
from undercut.rules.cards import ALL_CARDS, Card, card_set
from undercut.rules.melds import best_arrangement, deadwood

# The most that a point of deadwood is taken to be worth, so that one is never blamed for a blunder.
_POINT = 1.5
# The deadwood that one card to meld is taken to be worth, where both favour the best discard.
_OUT = 4
# Two chances that differ by less than this don't separate their cards.
_CLEARLY = 0.04
# From here on, or once they have taken two cards, a rival may go gin at any turn.
_LATE_STOCK = 20


class _Fields(Common):
    """Those of `Discards`."""

    left: Counts
    dangers: Chances | None


def cause(pair: Comparison) -> Cause | None:
    best, other, hand = pair.best.card, pair.other.card, pair.view.hand
    assert best
    assert other
    gap = gap_between(pair.view, pair.best, pair.other)
    # Late in the stock, playouts may have overruled the networks.
    if gap < pair.gap / 2:
        return None
    by_hand = gap_if_as_safe(pair.view, pair.best, pair.other, (best, other))
    is_by_safety = by_hand < gap * 2 / 3
    fields: _Fields = {
        **pair.common,
        "left": Counts(deadwood(hand ^ best.bit), deadwood(hand ^ other.bit)),
        "dangers": _if_safer(pair.appraisal.danger, best, other) if is_by_safety else None,
    }
    feeds = _feeds(pair, best, other, fields) if is_by_safety else None
    if by_hand < gap / 3 or (feeds and by_hand < gap / 2):
        return feeds
    return _hand(pair, best, other, by_hand, fields) or feeds


def _if_safer(risk: Mapping[Card, float], best: Card, other: Card) -> Chances | None:
    chances = Chances(round(risk[best], 3), round(risk[other], 3))
    return chances if chances.other >= chances.best + _CLEARLY else None


def _feeds(pair: Comparison, best: Card, other: Card, fields: _Fields) -> Feeds | None:
    known, melds = pair.known, fields["dangers"]
    gins = _if_safer(pair.appraisal.gives_gin, best, other)
    if gins and (not melds or gins.other - gins.best > (melds.other - melds.best) / 2):
        fields = {**fields, "dangers": None}
    elif melds:
        gins = None
    else:
        return None
    taken, thrown = counts.taken_near(other, known), counts.thrown_near(best, known)
    ways = (counts.ways_to_meld(card, known.unseen | known.rival_holds) for card in (best, other))
    return Feeds(gins, named(taken), named(thrown), Counts(*ways), **fields)


def _hand(pair: Comparison, best: Card, other: Card, gap: float, fields: _Fields) -> Cause | None:
    """Among the counts that favour the best discard, the one nearest to ending the deal."""
    view, unseen, left = pair.view, pair.known.unseen, fields["left"]
    kept = (view.hand ^ best.bit, view.hand ^ other.bit)
    saved, doubling = left.other - left.best, view.rules.multiplier_for(view.first_upcard)
    to_gin = [(view.rules.gin_bonus + each) * doubling for each in left]
    is_near_gin = view.stock <= _LATE_STOCK or pair.known.rival_holds.bit_count() > 1
    if pair.needs and is_near_gin and to_gin[0] < pair.needs.rival <= to_gin[1]:
        return UnderTheCount(**fields)
    meld = counts.meld_of(other, kept[0]) if saved > 0 else 0
    is_heavier = saved * _POINT * doubling >= gap or (saved > 2 and pair.needs is not None)
    if meld and (is_heavier or meld.bit_count() == 3):
        return BreaksMeld(named(meld), **fields)

    draws = [counts.after_draws(each, unseen) for each in kept]
    gins = Cards(*(named(card_set(c for c in each if each[c] == 0)) for each in draws))
    if len(gins.best) > len(gins.other):
        return GinCards(gins, **fields)
    if meld:
        return BreaksMeld(named(meld), **fields)

    melding = [counts.melding_cards(each, ALL_CARDS & ~view.hand) for each in kept]
    given_up = melding[1] & ~melding[0]
    lost = Cards(named(given_up & unseen), named(melding[0] & ~melding[1] & unseen))
    # Where only gin can knock, points count for little.
    heavier = Deadwood(lost, view.stock, **fields) if is_heavier and view.knock_limit else None
    outs = len(lost.other) - len(lost.best)
    if outs > 0 and not (heavier and saved > _OUT * outs):
        return Outs(lost, named(given_up & ~unseen), **fields)

    knocks = Counts(*(sum(after <= view.knock_limit for after in d.values()) for d in draws))
    if knocks.best >= knocks.other + 3 and min(left) > view.knock_limit:
        return KnockCards(knocks, unseen.bit_count(), **fields)
    if heavier and saved > 1:
        return heavier

    if counts.meld_of(best, view.hand) or counts.meld_of(other, view.hand):
        return heavier
    free = unseen | card_set(best_arrangement(view.hand).loose)
    ways = Counts(counts.ways_to_meld(best, free), counts.ways_to_meld(other, free))
    return Ways(ways, **fields) if ways.other >= max(2 * ways.best, ways.best + 2) else heavier
