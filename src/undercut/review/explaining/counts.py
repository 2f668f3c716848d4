"""What a player could count for themselves."""

from itertools import combinations

from undercut.rules.bits import above, below, beside, of_rank
from undercut.rules.cards import ALL_CARDS, Card, CardSet, card_set, cards_in, texts
from undercut.rules.knowledge import Knowledge
from undercut.rules.melds import best_arrangement, deadwood, deadwood_after_discards


def named(cards: CardSet) -> list[str]:
    """By rank, as a player would list them."""
    return texts(sorted(cards_in(cards), key=lambda card: card.rank))


def meld_of(card: Card, held: CardSet) -> CardSet:
    """Empty if the hand does as well with the card loose."""
    if deadwood(held) == deadwood(held ^ card.bit) + card.value:
        return 0
    return next(card_set(meld) for meld in best_arrangement(held).melds if card in meld)


def melding_cards(kept: CardSet, among: CardSet) -> CardSet:
    """Those that would make or lengthen a meld, so that holding one too adds no deadwood."""
    now = deadwood(kept)
    return card_set(card for card in cards_in(among) if deadwood(kept | card.bit) <= now)


def after_draws(kept: CardSet, among: CardSet) -> dict[Card, int]:
    """For each card, the least deadwood after drawing it and discarding."""
    return {
        card: min(deadwood_after_discards(kept | card.bit).values()) for card in cards_in(among)
    }


def gin_cards(kept: CardSet, among: CardSet) -> CardSet:
    return card_set(card for card, left in after_draws(kept, among).items() if left == 0)


def partners(card: Card) -> list[CardSet]:
    """Each pair of cards that makes a meld with this one."""
    bit, twins = card.bit, cards_in(of_rank(card.rank) ^ card.bit)
    runs = (below(bit, 2) | below(bit, 1), beside(bit, 1), above(bit, 1) | above(bit, 2))
    pairs = [pair & ALL_CARDS for pair in runs] + [card_set(two) for two in combinations(twins, 2)]
    return [pair for pair in pairs if pair.bit_count() == 2]


def ways_to_meld(card: Card, available: CardSet) -> int:
    return sum(pair & available == pair for pair in partners(card))


def taken_near(card: Card, known: Knowledge) -> CardSet:
    """The rival's known cards that could be in a meld with this one, as far as the view shows."""
    possible, near = known.rival_holds | known.unseen, 0
    for pair in partners(card):
        near |= pair if pair & possible == pair else 0
    return near & known.rival_holds


def thrown_near(card: Card, known: Knowledge) -> CardSet:
    near = of_rank(card.rank) ^ card.bit | beside(card.bit, 1)
    return near & card_set(known.rival_discards) & ~known.rival_holds
