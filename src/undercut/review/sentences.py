"""The sentences for each cause. Their blanks are the cause's fields, and `best`."""

from collections.abc import Iterator
from functools import singledispatch
from typing import NamedTuple

from undercut.review import causes as c
from undercut.review.blanks import tenths
from undercut.review.report import BLUNDER, NOISE


class ByReader(NamedTuple):
    """A sentence that speaks of a player, as each reader gets it."""

    mover: str
    rival: str
    onlooker: str


class Aside(NamedTuple):
    """A sentence that the reason can do without, where room is short."""

    sentence: str | ByReader


Sentences = Iterator[str | ByReader | Aside]

# Shorter than this, the stock is worth a mention.
_SHORT_STOCK = 15
# Likelier than this, an undercut is.
_REAL_RISK = 0.15


def sentences_for(best: str, cause: c.Cause) -> Sentences:
    if cause.needs == (0, 0):
        yield "One deal decides this game, so any win will do."
    elif cause.needs:
        yield ByReader(
            "The score matters: you need {needs.mover} to win, and your rival {needs.rival}.",
            "The score matters: your rival needs {needs.mover} to win, and you {needs.rival}.",
            "The score matters: the player needs {needs.mover} to win, the rival {needs.rival}.",
        )
    elif cause.gap < NOISE / 2 and not isinstance(cause, c.Judgement | c.Gin):
        yield Aside("It is close.")
    yield from _about(cause, best)
    if isinstance(cause, c.Discards) and cause.dangers and not isinstance(cause, c.Feeds):
        yield Aside(
            ByReader(
                "{other:label} is also likelier to help your rival: "
                "{dangers.other:percent}, against {dangers.best:percent}.",
                "{other:label} also looks likelier to help you: "
                "{dangers.other:percent}, against {dangers.best:percent}.",
                "{other:label} is also likelier to help the rival: "
                "{dangers.other:percent}, against {dangers.best:percent}.",
            )
        )


def is_told_in_tenths(cause: c.Cause) -> bool:
    """Two chances that are compared are told alike, and finely enough to differ."""
    match cause:
        case c.SureKnock() | c.SurerWin():
            pair = set(map(tenths, cause.wins))
        case c.Undercut() if not cause.ends_deal:
            pair = {tenths(cause.undercut), tenths(cause.loses)}
        case c.StockEnds():
            return False
        case _:
            return True
    return len(pair - {None}) == 2


@singledispatch
def _about(cause: c.Compared, best: str) -> Sentences:
    if cause.gap < NOISE / 4:
        yield "{other:doing} is about as good as {best:doing}."
    elif cause.gap < (NOISE + BLUNDER) / 2:
        yield "It is a close matter of judgement between {best:doing} and {other:doing}."
    else:
        yield "{best:doing} rates about {gap:points} above {other:doing}, for no one plain reason."
        yield "It is a matter of judgement."
    if not isinstance(cause, c.Judgement):
        return
    if cause.odds:
        yield (
            "Knocking wins {odds.knock_wins:percent} and is undercut {odds.undercut:percent}; "
            "playing on wins {odds.wait_wins:percent} and loses {odds.wait_loses:percent}."
        )
    if cause.is_disputed and cause.gap >= NOISE:
        yield "The forecasts don't bear this grade out, so trust it less."


# Knocking, against playing on.


@_about.register
def _gin(cause: c.Gin, best: str) -> Sentences:
    if best == "knock":
        yield "All eleven cards meld: that is Big Gin, with a bonus of {bonus}."
    else:
        yield "{best:doing} is gin: a sure win, with a bonus of {bonus}."
    if cause.other.startswith("discard"):
        yield "{other:doing} passes that up."
    elif cause.left:
        yield "{other:doing} leaves {left} deadwood, and gets no bonus."
    else:
        yield "{other:doing} is only plain gin."


@_about.register
def _sure_knock(cause: c.SureKnock, best: str) -> Sentences:
    yield "Knocking on {left} with {best:label} wins {wins.best:often}, for about {stake}."
    yield "{other:doing} instead wins {wins.other:often}, and goes gin {gin:often}."
    if cause.points:
        yield Aside(
            "On average, knocking is worth {points.best:signed}, waiting {points.other:signed}."
        )


@_about.register
def _wait_for_gin(cause: c.WaitForGin, best: str) -> Sentences:
    yield from _small_knock(cause.undercut)
    yield "{best:doing} instead goes gin {gin:often}, for about {gin_stake}."
    if cause.gin_cards:
        yield Aside("Next turn, {gin_cards:or} would do it.")
    yield from _for_waiting(cause.points)


@_about.register
def _wait_to_undercut(cause: c.WaitToUndercut, best: str) -> Sentences:
    yield from _small_knock(cause.undercut)
    yield "{best:doing} instead wins by an undercut {undercuts:often}, and by gin {gin:often}."
    yield from _for_waiting(cause.points)


@_about.register
def _undercut(cause: c.Undercut, best: str) -> Sentences:
    yield (
        "Knocking on {left} with {other:label} is undercut {undercut:often}, "
        "which costs about {cost}."
    )
    if cause.ends_deal:
        yield "{best:doing} instead ends the deal with no score."
    else:
        yield "{best:doing} instead loses {loses:often}, by about {loses_by}."
        yield from _for_waiting(cause.points)


def _small_knock(undercut: float) -> Sentences:
    if undercut < _REAL_RISK:
        yield "Knocking on {left} with {other:label} wins about {stake:points}."
    else:
        yield (
            "Knocking on {left} with {other:label} scores about {stake:points} if it wins, "
            "but is undercut {undercut:often}."
        )


def _for_waiting(points: c.Points | None) -> Sentences:
    if points:
        yield Aside(
            "On average, waiting is worth {points.best:signed}, knocking {points.other:signed}."
        )


@_about.register
def _last_knock(cause: c.LastKnock, best: str) -> Sentences:
    yield "{other:doing} ends the deal with no score."
    yield "Knocking on {left} with {best:label} wins {wins:often}, for about {stake}."


@_about.register
def _lower_knock(cause: c.LowerKnock, best: str) -> Sentences:
    yield "{best:doing} leaves {left.best} deadwood; {other:doing} leaves {left.other}."
    yield Aside("The lower knock scores more, and is harder to undercut.")


@_about.register
def _surer_win(cause: c.SurerWin, best: str) -> Sentences:
    yield "{best:doing} wins the deal {wins.best:often}; {other:doing}, {wins.other:often}."


# One discard against another.

_LEAVES = "{best:doing} leaves {left.best} deadwood; {other:doing} leaves {left.other}."


@_about.register
def _breaks_meld(cause: c.BreaksMeld, best: str) -> Sentences:
    yield "{other:doing} takes a card from the meld {meld:meld}, and leaves {left.other} deadwood."
    yield "{best:doing} leaves {left.best}."


@_about.register
def _feeds(cause: c.Feeds, best: str) -> Sentences:
    if cause.gins:
        yield ByReader(
            "{other:doing} gives your rival gin {gins.other:percent} of the time; "
            "{best:doing}, {gins.best:percent}.",
            "For all your rival knows, {other:doing} gives you gin {gins.other:percent} of the "
            "time; {best:doing}, {gins.best:percent}.",
            "{other:doing} gives the rival gin {gins.other:percent} of the time; "
            "{best:doing}, {gins.best:percent}.",
        )
    else:
        yield ByReader(
            "{other:doing} helps your rival meld {dangers.other:percent} of the time; "
            "{best:doing}, {dangers.best:percent}.",
            "For all your rival knows, {other:doing} helps you meld {dangers.other:percent} of "
            "the time; {best:doing}, {dangers.best:percent}.",
            "{other:doing} helps the rival meld {dangers.other:percent} of the time; "
            "{best:doing}, {dangers.best:percent}.",
        )
    if cause.taken:
        yield ByReader(
            "They picked up {taken:and}.",
            "You picked up {taken:and}.",
            "The rival picked up {taken:and}.",
        )
    elif cause.thrown:
        yield ByReader(
            "They threw {thrown:and}, which makes {best:label} safer.",
            "You threw {thrown:and}, which makes {best:label} safer.",
            "The rival threw {thrown:and}, which makes {best:label} safer.",
        )
    elif cause.ways.other > cause.ways.best > 0:
        yield Aside(
            ByReader(
                "They could use {other:label} in {ways.other:way}, "
                "and {best:label} in {ways.best:way}.",
                "You might use {other:label} in {ways.other:way}, "
                "and {best:label} in {ways.best:way}.",
                "They could use {other:label} in {ways.other:way}, "
                "and {best:label} in {ways.best:way}.",
            )
        )
    yield from _and_deadwood(cause.left)


def _and_deadwood(left: c.Counts) -> Sentences:
    if left.other >= left.best + 2:
        yield Aside("{best:doing} also leaves less deadwood: {left.best}, against {left.other}.")
    elif left.best > left.other + 2:
        yield Aside("That is worth the extra deadwood: {left.best}, against {left.other}.")


@_about.register
def _gin_cards(cause: c.GinCards, best: str) -> Sentences:
    yield "{best:doing} leaves the hand waiting on {cards.best:or} for gin."
    if cause.cards.other:
        yield "{other:doing} leaves it waiting on only {cards.other:or}."
    else:
        yield "{other:doing} leaves no card that would make gin."


@_about.register
def _knock_cards(cause: c.KnockCards, best: str) -> Sentences:
    yield (
        "{best:doing} leaves {left.best} deadwood, "
        "and then {counts.best} of the {unseen} unseen cards would allow a knock."
    )
    if cause.counts.other:
        yield "{other:doing} leaves {left.other}, and only {counts.other} would."
    else:
        yield "{other:doing} leaves {left.other}, and none would."


@_about.register
def _outs(cause: c.Outs, best: str) -> Sentences:
    yield "{other:doing} gives up {lost.other:chance} to meld: {lost.other:and}."
    if cause.lost.best:
        yield "{best:doing} gives up only {lost.best:and}."
    elif len(cause.gone) > 1:
        yield "{best:doing} gives up none, since {gone:and} are gone."
    elif cause.gone:
        yield "{best:doing} gives up none, since {gone:and} is gone."
    else:
        yield "{best:doing} gives up none."
    if not cause.dangers:
        yield from _and_deadwood(cause.left)


@_about.register
def _deadwood(cause: c.Deadwood, best: str) -> Sentences:
    yield _LEAVES
    if len(cause.lost.best) <= len(cause.lost.other):
        if not cause.lost.best and not cause.dangers:
            yield Aside("Letting {best:label} go gives up no chance to meld.")
    elif cause.stock > _SHORT_STOCK:
        yield "It isn't worth holding {best:label} in the hope of {lost.best:or}."
    else:
        yield "With the stock down to {stock}, it is too late to wait for {lost.best:or}."


@_about.register
def _under_the_count(cause: c.UnderTheCount, best: str) -> Sentences:
    yield "{other:doing} leaves {left.other} deadwood, enough to lose the game to a gin."
    yield "{best:doing} leaves {left.best}, which isn't."


@_about.register
def _ways(cause: c.Ways, best: str) -> Sentences:
    yield "{other:label} is the better card to keep: it has {ways.other:way} left to make a meld."
    if cause.ways.best:
        yield "{best:label} has only {ways.best:way}."
    else:
        yield "{best:label} has none."


# Taking the upcard, against drawing or passing.

_DRAWING_MELDS = "Drawing has {draws:chance} to meld, among {unseen} unseen cards."


@_about.register
def _take_to_knock(cause: c.TakeToKnock, best: str) -> Sentences:
    if cause.left:
        yield "{best:doing} allows a knock on {left} at once."
    else:
        yield "{best:doing} makes gin at once."
    if cause.other == "pass":
        yield "Passing lets that go."
    elif not cause.draws:
        yield "Drawing can't."
    elif cause.left:
        yield "Drawing allows one with {draws} of the {unseen} unseen cards."
    else:
        yield "Drawing makes gin with only {draws} of the {unseen} unseen cards."


@_about.register
def _take_to_meld(cause: c.TakeToMeld, best: str) -> Sentences:
    yield "{best:doing} makes the meld {meld:meld}, and cuts the deadwood from {now} to {left}."
    if cause.other == "pass":
        yield "Passing lets that go."
    elif cause.draws:
        yield _DRAWING_MELDS
    else:
        yield "Drawing has no chance to meld."


@_about.register
def _take_low(cause: c.TakeLow, best: str) -> Sentences:
    yield "{best:doing} in place of {then:label} cuts the deadwood from {now} to {left}."
    if cause.other == "pass":
        yield "Passing lets that go."
    else:
        yield "Drawing leaves about {drawn:.0f}, on average."


@_about.register
def _take_for_outs(cause: c.TakeForOuts, best: str) -> Sentences:
    if cause.is_gin:
        yield "{best:doing} in place of {then:label} leaves {gained:or} to make gin."
    else:
        yield "{best:doing} in place of {then:label} adds {gained:chance} to meld: {gained:and}."
    if cause.lost:
        yield "It gives up only {lost:and}, which {other:doing} would keep."
    else:
        yield "{other:doing} lets that go."


@_about.register
def _stock_ends(cause: c.StockEnds, best: str) -> Sentences:
    yield "Drawing makes this the deal's last turn, and taking {upcard:label} keeps it going."
    if best == "take":
        yield "Taking wins it {wins.best:often}; drawing, {wins.other:often}."
    else:
        yield "Taking loses it {loses.other:often}; drawing, {loses.best:often}."


@_about.register
def _draw_for_gin(cause: c.DrawForGin, best: str) -> Sentences:
    if cause.now:
        yield "Drawing {gin_cards:or} would make gin."
    else:
        yield "Drawing makes gin with any card."
    yield "{other:doing} gives that up, and leaves {left} deadwood."


@_about.register
def _draw_to_knock(cause: c.DrawToKnock, best: str) -> Sentences:
    yield "Drawing allows a knock with {draws} of the {unseen} unseen cards."
    yield "{other:doing} gives that up, and leaves {left} deadwood."


@_about.register
def _take_gains_little(cause: c.TakeGainsLittle, best: str) -> Sentences:
    if cause.drawn is None:
        yield "{other:doing} makes no meld, and only gin can win this deal."
    elif cause.left < cause.now:
        yield "{other:doing} makes no meld: it only cuts the deadwood from {now} to {left}."
    else:
        yield "{other:doing} makes no meld, and doesn't cut the deadwood."
    if cause.lost:
        yield Aside(
            "The best discard after it, {then:label}, gives up {lost:chance} to meld: {lost:and}."
        )
    if best == "pass" and cause.is_dealer:
        yield "Passing gives nothing away: no card shown, and none discarded."
    elif best == "pass":
        yield "Passing saves the turn for a fresh card, with {draws:chance} to meld."
    elif cause.draws and cause.drawn and cause.drawn - 5 < cause.left < cause.now:
        yield "Drawing leaves about {drawn:.0f} on average, and has {draws:chance} to meld."
    elif cause.draws:
        yield _DRAWING_MELDS
    else:
        yield "Drawing may bring a better card, and shows nothing."


@_about.register
def _take_costs_outs(cause: c.TakeCostsOuts, best: str) -> Sentences:
    if cause.broken:
        yield "{other:doing} makes one meld by breaking up another, {broken:meld}."
    else:
        yield "{other:doing} melds, but {then:label} is the best card to throw for it."
    if cause.lost:
        yield "That gives up {lost:chance} to meld: {lost:and}."
    yield "{best:doing} keeps the hand together."


@_about.register
def _take_feeds(cause: c.TakeFeeds, best: str) -> Sentences:
    yield "{other:doing} cuts the deadwood from {now} to {left}, by discarding {then:label}."
    yield ByReader(
        "But {then:label} helps your rival meld {danger:percent} of the time.",
        "But for all your rival knows, {then:label} helps you meld {danger:percent} of the time.",
        "But {then:label} helps the rival meld {danger:percent} of the time.",
    )
    if best == "pass":
        yield "Passing needs no discard."
    else:
        yield "Drawing may bring a safer card to throw."
