"""Positions written as text."""

import random

from undercut.rules.cards import DECK, card_set
from undercut.rules.deal import start_deal
from undercut.rules.moves import move_named
from undercut.rules.settings import STANDARD
from undercut.rules.typed import read_cards


def held(text):
    return card_set(read_cards(text))


def deck_with(first="", second="", upcard="", stock=""):
    """The cards given, where they belong; the rest fill the gaps in a fixed order."""
    parts = [read_cards(text) for text in (first, second, upcard, stock)]
    spare = [card for card in DECK if not any(card in part for part in parts)]
    random.Random(0).shuffle(spare)
    for part, size in zip(parts, (10, 10, 1, 31), strict=True):
        part += [spare.pop() for _ in range(size - len(part))]
    return [card for part in parts for card in part]


def deal_with(rules=STANDARD, dealer=1, **cards):
    """Seat 0 moves first unless it deals."""
    return start_deal(rules, deck_with(**cards), dealer)


def play(deal, *moves):
    for move in moves:
        deal = deal.play(deal.turn, move_named(move))
    return deal


def random_positions(seed, rules=STANDARD):
    """Every position of one deal played at random, until it ends."""
    chance = random.Random(seed)
    deal = start_deal(rules, chance.sample(DECK, 52), seed % 2)
    while not deal.result:
        yield deal
        deal = deal.play(deal.turn, chance.choice(deal.legal()))


def with_unseen_shuffled(deal, seat, chance):
    """Another deal that looks the same from this seat."""
    public = card_set(a.card for a in deal.log if a.verb == "take") | card_set(deal.pile)
    hidden = deal.hands[1 - seat] & ~public
    unseen = [card for card in DECK if card.bit & hidden] + list(deal.deck[-deal.stock :])
    swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    other = start_deal(deal.rules, [swap.get(card, card) for card in deal.deck], deal.dealer)
    for action in deal.log:
        other = other.play(action.seat, action.move)
    return other
