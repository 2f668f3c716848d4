"""Views that give away cards, to show that a bot makes no use of what it shouldn't know."""

import random

from tests.positions import random_positions, with_unseen_shuffled


def leaky_view(deal):
    """Its log names the cards that the rival drew."""
    return deal.view(deal.turn, (0, 0))._replace(log=deal.log)


def assert_blind_to_unseen_cards(answer, seed, rules):
    """Returns each position's view and `answer`, which must be the same whatever is hidden."""
    chance, answers, differing = random.Random(seed), [], 0
    for deal in random_positions(seed, rules):
        other = with_unseen_shuffled(deal, deal.turn, chance)
        view = deal.view(deal.turn, (0, 0))
        assert view == other.view(deal.turn, (0, 0)), "The view leaks."
        honest = answer(view)
        assert honest == answer(leaky_view(deal)) == answer(leaky_view(other)), "The bot peeks."
        differing += leaky_view(deal) != leaky_view(other)
        answers.append((view, honest))
    assert differing, "The shuffle changed nothing."
    return answers
