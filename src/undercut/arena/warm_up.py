"""Gets a bot's compilation over before any clock starts."""

from random import Random

from undercut.bots.roster import Bot
from undercut.rules.cards import DECK
from undercut.rules.deal import start_deal
from undercut.rules.settings import Rules


def warm_up(bot: Bot, rules: Rules) -> None:
    """A whole deal, since some kernels are needed only late in one."""
    deal = start_deal(rules, Random(0).sample(DECK, len(DECK)), 0)
    while not deal.result:
        deal = deal.play(deal.turn, bot(deal.view(deal.turn, (0, 0)), 0))
