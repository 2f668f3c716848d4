"""Deals that the expert has played, for tests of what it makes of them."""

import random
from functools import cache

from undercut.bots.roster import bot_named
from undercut.rules.cards import DECK
from undercut.rules.deal import start_deal
from undercut.rules.settings import PRESETS

RULES = PRESETS["tournament"]
expert = bot_named("expert")


@cache
def played(rival, seed):
    """The expert sits in seat 0, and doesn't read. Gives its views and the finished deal."""
    deal = start_deal(RULES, random.Random(seed).sample(DECK, 52), seed % 2)
    bots, views = (expert, bot_named(rival)), []
    while not deal.result:
        view = deal.view(deal.turn, (0, 0))
        views += [view] * (deal.turn == 0)
        deal = deal.play(deal.turn, bots[deal.turn](view, seed))
    return views, deal


def past_against(rival, seeds):
    return tuple(played(rival, seed)[1].as_past(0) for seed in seeds)
