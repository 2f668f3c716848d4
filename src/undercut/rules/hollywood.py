"""Hollywood's sheet: three games at once, and how far along them each player has got."""

from typing import NamedTuple

Pair = tuple[int, int]
GAMES = 3


class Column(NamedTuple):
    """One of the three games. Both fields are by seat, and leave out any bonuses."""

    points: Pair = (0, 0)
    # The deals that were entered in it.
    deals: Pair = (0, 0)

    def winner(self, target: int) -> int | None:
        """None while it is open."""
        return next((seat for seat in (0, 1) if self.points[seat] >= target), None)


class Hollywood(NamedTuple):
    """The sheet between deals. Its games count from 0.

    >>> sheet = Hollywood().after(0, 30, target=100).after(0, 40, target=100)
    >>> [column.points for column in sheet.columns], sheet.games_for(0, target=100)
    ([(70, 0), (40, 0), (0, 0)], [0, 1, 2])
    """

    columns: tuple[Column, ...] = (Column(),) * GAMES
    # By seat: how many of the games, from the first, the last deal that they won could go into.
    reach: Pair = (0, 0)

    def open_games(self, target: int) -> list[int]:
        return [game for game, each in enumerate(self.columns) if each.winner(target) is None]

    def games_for(self, seat: int, target: int) -> list[int]:
        """Where that seat's next win would be entered."""
        still_open = self.open_games(target)
        return [game for game in still_open if game <= max(self.reach[seat], still_open[0])]

    def after(self, seat: int, points: int, target: int) -> "Hollywood":
        games, columns = self.games_for(seat, target), list(self.columns)
        for game in games:
            before = columns[game]
            columns[game] = Column(
                credit(before.points, seat, points), credit(before.deals, seat, 1)
            )
        reach = min(GAMES, max(self.reach[seat], games[0]) + 1)
        return Hollywood(tuple(columns), credit(self.reach, seat, reach - self.reach[seat]))


def credit(scores: Pair, seat: int | None, points: int) -> Pair:
    return scores[0] + points * (seat == 0), scores[1] + points * (seat == 1)
