"""The bit tricks on sets of cards, by name.

The bots' kernels compile these same functions, so none of them may call another.
In the examples, `cards` reads a set and `cards_in` lists one.
"""

from undercut.rules.cards import ACES, ALL_CARDS, ONE_SUIT, CardSet


def by_suit(held: CardSet) -> tuple[int, int, int, int]:
    """Each suit's ranks, with the ace as bit 0.

    >>> by_suit(cards("AC 2C 3H"))
    (3, 0, 4, 0)
    """
    return held & ONE_SUIT, held >> 16 & ONE_SUIT, held >> 32 & ONE_SUIT, held >> 48


def of_rank(rank: int) -> CardSet:
    """All four cards of a rank, counted from the ace's 0.

    >>> cards_in(of_rank(6))
    [7C, 7D, 7H, 7S]
    """
    return ACES << rank


def of_same_ranks(held: CardSet) -> CardSet:
    """All four cards of every rank that is held.

    >>> cards_in(of_same_ranks(cards("2H KS")))
    [2C, KC, 2D, KD, 2H, KH, 2S, KS]
    """
    return ((held | held >> 16 | held >> 32 | held >> 48) & ONE_SUIT) * ACES


def set_ranks(held: CardSet) -> CardSet:
    """The ranks held in three suits or more, each as its club.

    >>> cards_in(set_ranks(cards("7D 7H 7S 9C 9D")))
    [7C]
    """
    clubs, diamonds, hearts, spades = held & ONE_SUIT, held >> 16, held >> 32, held >> 48
    return clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)


def in_suit(clubs: CardSet, suit: int) -> CardSet:
    """The same ranks in another suit.

    >>> cards_in(in_suit(cards("7C"), 3))
    [7S]
    """
    return clubs << 16 * suit


def above(held: CardSet, steps: int) -> CardSet:
    """The cards that many ranks higher, by three at most.

    >>> cards_in(above(cards("5C QC"), 2))
    [7C]
    """
    return held << steps & ALL_CARDS


def below(held: CardSet, steps: int) -> CardSet:
    """The cards that many ranks lower, by three at most.

    >>> cards_in(below(cards("AD 5D"), 1))
    [4D]
    """
    return held >> steps & ALL_CARDS


def beside(held: CardSet, steps: int) -> CardSet:
    """The cards that many ranks higher or lower, by three at most.

    >>> cards_in(beside(cards("KC 5H"), 1))
    [QC, 4H, 6H]
    """
    return (held << steps | held >> steps) & ALL_CARDS


def in_runs(held: CardSet) -> CardSet:
    """The cards that are in a run of three or more.

    >>> cards_in(in_runs(cards("QC KC AD 4H 5H 6H")))
    [4H, 5H, 6H]
    """
    starts = held & held >> 1 & held >> 2
    return starts | starts << 1 | starts << 2


def first_card(held: CardSet) -> CardSet:
    """The first by suit, then rank.

    >>> cards_in(first_card(cards("AS 9D KD")))
    [9D]
    """
    return held & -held


def without_first(held: CardSet) -> CardSet:
    """All but the first by suit, then rank.

    >>> cards_in(without_first(cards("AS 9D KD")))
    [KD, AS]
    """
    return held & held - 1


def first_run(held: CardSet) -> CardSet:
    """The first card and those in sequence with it: adding it carries through exactly those.

    >>> cards_in(first_run(cards("2D 3D 4D 6D 7D 8D")))
    [2D, 3D, 4D]
    """
    return held & ~(held + (held & -held))


def next_subset(subset: CardSet, held: CardSet) -> CardSet:
    """Starting from `held` itself, this visits every subset and ends on the empty one.

    >>> cards_in(next_subset(cards("2C 9H"), cards("2C 9H")))
    [9H]
    >>> cards_in(next_subset(cards("9H"), cards("2C 9H")))
    [2C]
    """
    return subset - 1 & held
