"""Whole games between bots, from a seed."""

import random

from undercut.bots.levels import choose_move
from undercut.records.game import Entry, GameRecord
from undercut.rules.match import start_match
from undercut.rules.settings import STANDARD
from undercut.table.game import Game


def played_game(seed, rules=STANDARD, levels=("beginner", "casual"), names=("Zoë", "South")):
    chance, game, deals = random.Random(seed), Game(start_match(rules, seed % 2)), []
    while not game.match.is_over:
        game = game.dealt(chance.randbytes(32).hex(), (chance.randbytes(16).hex(), ""))
        while not game.deal.result:
            seat = game.deal.turn
            move = choose_move(levels[seat], game.match.view(game.deal, seat), seed)
            game = game.after(Entry(seat, move, chance.choice(["hint", "stand-in", *[""] * 18])))
        deals.append(game.record)
    return GameRecord(rules, names, ("", levels[1]), tuple(deals), date="2026-12-25")
