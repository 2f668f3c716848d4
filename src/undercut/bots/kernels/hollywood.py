"""Plays Hollywood's sheet to its end on given results, to find who tends to win from it."""

import numpy as np

from undercut.bots.kernels.compiler import Ints, kernel
from undercut.rules.hollywood import GAMES

# A sheet is an array by seat: points in each game, deals entered in each, and the reach.
DEALS, REACH, WIDTH = GAMES, 2 * GAMES, 2 * GAMES + 1
TARGET, MATCH_BONUS, DEAL_BONUS, SHUTOUT_DOUBLES = range(4)


@kernel
def _enter(sheet: Ints, target: int, result: int) -> bool:
    """Seat 0 scores a result above zero, and seat 1 one below. True while a game is open."""
    seat, is_open = int(result < 0), False
    has_entered = result == 0
    for game in range(GAMES):
        if max(sheet[0, game], sheet[1, game]) >= target:
            continue
        if not has_entered:
            sheet[seat, REACH] = min(GAMES, max(sheet[seat, REACH], game) + 1)
            has_entered = True
        if result and game < sheet[seat, REACH]:
            sheet[seat, game] += abs(result)
            sheet[seat, DEALS + game] += 1
        is_open = is_open or sheet[seat, game] < target
    return is_open


@kernel
def _lead(sheet: Ints, terms: Ints) -> float:
    """Seat 0's, once all three have closed. The games won break a tie."""
    lead = 0.0
    for game in range(GAMES):
        winner = int(sheet[1, game] > sheet[0, game])
        is_shutout = terms[SHUTOUT_DOUBLES] and not sheet[1 - winner, DEALS + game]
        prize = 0.1 + terms[MATCH_BONUS] + (sheet[winner, game] if is_shutout else 0)
        lead += sheet[0, game] - sheet[1, game] + (-prize if winner else prize)
        lead += terms[DEAL_BONUS] * (sheet[0, DEALS + game] - sheet[1, DEALS + game])
    return lead


@kernel
def final_leads(start: Ints, terms: Ints, results: Ints, futures: Ints) -> np.ndarray:
    """Seat 0's lead at the end, by this deal's result and then by the run of later ones."""
    leads, sheet = np.empty((len(results), len(futures))), start.copy()
    for row in range(len(results)):
        for future in range(len(futures)):
            for seat in range(2):
                for place in range(WIDTH):
                    sheet[seat, place] = start[seat, place]
            is_open, deal = _enter(sheet, terms[TARGET], results[row]), 0
            while is_open:
                later = futures[future, deal % futures.shape[1]]
                is_open, deal = _enter(sheet, terms[TARGET], later), deal + 1
            leads[row, future] = _lead(sheet, terms)
    return leads
