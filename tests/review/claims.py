"""Every sentence that a mover can be told, each with what must be so for it to be true.

In a pattern, BEST and OTHER are the two moves, and `b`, `o`, `u` and `t` in angle brackets are
their cards, the upcard, and the card thrown after taking it. Each of `#` (a number), `%` (a
chance) and `@` (cards) goes to the check.
"""

import re

from tests.review.brute_counts import (
    Counts,
    deadwood,
    is_in_a_best_layout,
    leftovers,
    melds_of_three,
)
from tests.rules.brute_force import points
from undercut.bots.kernels.endings import DEAD, GIN_WIN, KNOCK_WIN, UNDERCUT_LOSS, UNDERCUT_WIN
from undercut.review.appraisal import appraise
from undercut.rules.cards import DECK
from undercut.rules.moves import move_named

_CARD = "(?:10|[2-9AJQK])[♣♦♥♠]"
_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_BY_LABEL = {card.label: card for card in DECK}
_BLANKS = {
    "#": rf"([+\N{{MINUS SIGN}}]?\d+|{'|'.join(_WORDS)})",
    "%": r"(once in 10|\d times in 10|(?:under |over )?\d+%(?: of the time)?)",
    "@": rf"((?:{_CARD}(?:, | and | or | ))*{_CARD})",
}


class Chance:
    """As told: it equals any chance that rounds to it."""

    def __init__(self, text):
        figure = 1 if "once" in text else int(re.search(r"\d+", text)[0])
        middle, slack = (figure / 10, 0.0506) if "in 10" in text else (figure / 100, 0.0056)
        self.low, self.high = middle - slack, middle + slack
        if text.startswith(("under", "over")):
            self.low, self.high = (0, middle) if figure == 1 else (middle, 1.001)

    def __eq__(self, chance):
        return self.low <= chance <= self.high

    __hash__ = None


class Side:
    """One of the two moves."""

    def __init__(self, position, move):
        self.verb, self.card = move.verb, move.card
        held = position.hand | {position.upcard} if move.verb == "take" else position.hand
        self.kept = held - {position.thrown if move.verb == "take" else move.card}
        self.left = deadwood(self.kept)
        self.option = next(each for each in position.decision.options if each.move == move.text)
        self.chances, self.stakes = position.appraisal.outlooks[move]
        self.loses = sum(self.chances[3:DEAD])
        card = move.card or position.upcard
        self.name = {
            "draw": "drawing",
            "pass": "passing",
            "take": f"taking {card and card.label}",
            "discard": f"discarding {card and card.label}",
            "knock": f"knocking with {move.card.label}" if move.card else "going Big Gin",
        }[move.verb]


class Position(Counts):
    """A graded decision, with the truth about it."""

    def __init__(self, deal, scores, decision):
        super().__init__(deal)
        self.deal, self.decision, self.rules = deal, decision, deal.rules
        self.appraisal = appraise(deal.view(deal.turn, scores))
        self.upcard = deal.pile[-1] if deal.phase != "discard" else None
        self.thrown = self.appraisal.after_take and self.appraisal.after_take.card
        self.best, self.other = (
            Side(self, move_named(text)) for text in (decision.best, decision.cause.other)
        )
        self.take = self.best if self.best.verb == "take" else self.other
        self.now, self.gap = deadwood(self.hand), self.other.option.loss
        self.needs = [self.rules.target - scores[seat] for seat in (deal.turn, 1 - deal.turn)]
        is_doubled = self.rules.spade_doubles and deal.deck[20].text[1] == "S"
        self.doubling = 2 if is_doubled else 1

    def lost_by(self, side, among=None):
        """Cards that would meld only after the opposite move."""
        opposite = self.other if side is self.best else self.best
        return self.outs(opposite.kept, among) - self.outs(side.kept, among)

    def knockers(self, kept):
        return self.down_to(self.deal.knock_limit, kept)

    def danger(self, card):
        return self.appraisal.danger[card]

    def ways_for_me(self, card):
        """With the cards of any best layout left loose."""
        least = [loose for loose in leftovers(self.hand) if points(loose) == self.now]
        return {self.ways(card, self.unseen | loose) for loose in least}

    def ends_deal(self, side):
        return side.verb == "discard" and (self.deal.stock <= 2 or self.deal.turns_played == 99)

    def is_loose(self, card, hand):
        return deadwood(hand) == deadwood(hand - {card}) + points([card])

    def loses_game_to_gin(self, side):
        return (self.rules.gin_bonus + side.left) * self.doubling >= self.needs[1]


def about(told, true):
    return abs(told - true) <= 0.551


def _averages(p, best, other):
    agrees = best > other and abs(best - other - p.gap) <= max(1.5, p.gap / 3)
    return agrees and about(best, p.best.option.points) and about(other, p.other.option.points)


def _knock(p, side, left, stake):
    return side.verb == "knock" and left == side.left and about(stake, side.stakes[KNOCK_WIN])


def _odds(p, *told):
    knock, wait = (p.best, p.other) if p.best.verb == "knock" else (p.other, p.best)
    true = knock.option.wins, knock.option.undercut, wait.option.wins, wait.loses
    return (knock.verb, wait.verb) == ("knock", "discard") and told == true


def _loses_by(p, chance, by):
    lost = sum(c * s for c, s in zip(p.best.chances[3:DEAD], p.best.stakes[3:DEAD], strict=True))
    return chance == p.best.loses and about(by, lost / p.best.loses)


def _picked_up(p, cards):
    possible = [pair for pair in melds_of_three(p.other.card) if pair <= p.unseen | p.rival_took]
    return cards == p.rival_took & set().union(*possible)


def _threw(p, cards):
    def is_near(card, best=p.best.card):
        return abs(card.rank - best.rank) == (1 if card.suit == best.suit else 0)

    return cards == set(filter(is_near, p.rival_threw))


def _riskier(p, risks, other, best):
    both = risks[p.other.card], risks[p.best.card]
    return (other, best) == both and other.low > best.low


def _gives_up(p, side, count, cards):
    return cards == p.lost_by(side) and count == len(cards)


def _none_given_up(p, gone):
    return not p.lost_by(p.best) and gone == p.lost_by(p.best, p.gone)


def _cuts(p, now, left):
    return now == p.now > left == p.take.left


def _of_unseen(p, cards, count, unseen):
    return (count, unseen) == (len(cards), len(p.unseen))


_GENERAL = {
    "One deal decides this game, so any win will do": lambda p: p.rules.length == "deal",
    "The score matters: you need # to win, and your rival #": lambda p, *needs: (
        p.rules.length == "match" and not p.rules.deals and list(needs) == p.needs
    ),
    "It is close": lambda p: p.gap < 1,
    "OTHER is about as good as BEST": lambda p: p.gap < 0.5,
    "It is a close matter of judgement between BEST and OTHER": lambda p: p.gap < 4,
    "BEST rates about # points above OTHER, for no one plain reason": lambda p, n: about(n, p.gap),
    "It is a matter of judgement": lambda p: p.gap >= 4,
    "The forecasts don't bear this grade out, so trust it less": lambda p: (
        p.best.option.points - p.other.option.points < p.gap / 3
        or p.best.option.wins <= p.other.option.wins
    ),
    "BEST leaves # deadwood; OTHER leaves #": lambda p, best, other: (
        p.best.left == best < other == p.other.left
    ),
}

_KNOCKS = {
    "All eleven cards meld: that is Big Gin, with a bonus of #": lambda p, bonus: (
        p.now == 0 and p.rules.big_gin and bonus == max(31, p.rules.gin_bonus) * p.doubling
    ),
    "BEST is gin: a sure win, with a bonus of #": lambda p, bonus: (
        (p.best.verb, p.best.left, bonus) == ("knock", 0, p.rules.gin_bonus * p.doubling)
    ),
    "OTHER passes that up": lambda p: p.other.verb == "discard",
    "OTHER leaves # deadwood, and gets no bonus": lambda p, left: left == p.other.left > 0,
    "OTHER is only plain gin": lambda p: (p.other.verb, p.other.left) == ("knock", 0),
    "Knocking on # with <b> wins %, for about #": lambda p, left, wins, stake: (
        _knock(p, p.best, left, stake) and wins == p.best.option.wins > p.other.option.wins
    ),
    "OTHER instead wins %, and goes gin %": lambda p, wins, gin: (
        (wins, gin) == (p.other.option.wins, p.other.option.gin)
    ),
    "On average, knocking is worth #, waiting #": lambda p, *points: (
        p.best.verb == "knock" and _averages(p, *points)
    ),
    "On average, waiting is worth #, knocking #": lambda p, *points: (
        p.other.verb == "knock" and _averages(p, *points)
    ),
    "Knocking on # with <o> wins about # points?": lambda p, left, stake: _knock(
        p, p.other, left, stake
    ),
    "Knocking wins % and is undercut %; playing on wins % and loses %": _odds,
    "Knocking on # with <o> scores about # points? if it wins, but is undercut %": (
        lambda p, left, stake, undercut: (
            _knock(p, p.other, left, stake) and undercut == p.other.option.undercut
        )
    ),
    "BEST instead goes gin %, for about #": lambda p, gin, stake: (
        gin == p.best.option.gin and about(stake, p.best.stakes[GIN_WIN])
    ),
    "Next turn, @ would do it": lambda p, cards: cards == p.down_to(0, p.best.kept),
    "BEST instead wins by an undercut %, and by gin %": lambda p, undercut, gin: (
        (undercut, gin) == (p.best.chances[UNDERCUT_WIN], p.best.option.gin)
    ),
    "Knocking on # with <o> is undercut %, which costs about #": lambda p, left, undercut, cost: (
        (left, undercut) == (p.other.left, p.other.option.undercut)
        and about(cost, p.other.stakes[UNDERCUT_LOSS])
    ),
    "BEST instead ends the deal with no score": lambda p: p.ends_deal(p.best),
    "OTHER ends the deal with no score": lambda p: p.ends_deal(p.other),
    "BEST instead loses %, by about #": _loses_by,
    "The lower knock scores more, and is harder to undercut": lambda p: (
        p.best.verb == p.other.verb == "knock"
    ),
    "BEST wins the deal %; OTHER, %": lambda p, best, other: (
        (best, other) == (p.best.option.wins, p.other.option.wins) and best.low > other.low
    ),
}

_DISCARDS = {
    "OTHER takes a card from the meld @, and leaves # deadwood": lambda p, meld, left: (
        p.other.card in meld and is_in_a_best_layout(meld, p.best.kept) and left == p.other.left
    ),
    "BEST leaves #": lambda p, left: left == p.best.left < p.other.left,
    "OTHER gives your rival gin %; BEST, %": lambda p, *told: _riskier(
        p, p.appraisal.gives_gin, *told
    ),
    "OTHER helps your rival meld %; BEST, %": lambda p, *told: _riskier(
        p, p.appraisal.danger, *told
    ),
    "<o> is also likelier to help your rival: %, against %": lambda p, *told: _riskier(
        p, p.appraisal.danger, *told
    ),
    "They picked up @": _picked_up,
    "They threw @, which makes <b> safer": _threw,
    "They could use <o> in # ways?, and <b> in # ways?": lambda p, *ways: (
        list(ways) == [p.ways(side.card, p.unseen | p.rival_took) for side in (p.other, p.best)]
    ),
    "BEST also leaves less deadwood: #, against #": lambda p, best, other: (
        p.best.left == best < other == p.other.left
    ),
    "That is worth the extra deadwood: #, against #": lambda p, best, other: (
        p.best.left == best > other == p.other.left
    ),
    "BEST leaves the hand waiting on @ for gin": lambda p, cards: (
        cards == p.down_to(0, p.best.kept)
    ),
    "OTHER leaves it waiting on only @": lambda p, cards: (
        cards == p.down_to(0, p.other.kept) and len(cards) < len(p.down_to(0, p.best.kept))
    ),
    "OTHER leaves no card that would make gin": lambda p: not p.down_to(0, p.other.kept),
    "BEST leaves # deadwood, and then # of the # unseen cards would allow a knock": (
        lambda p, left, *told: left == p.best.left and _of_unseen(p, p.knockers(p.best.kept), *told)
    ),
    "OTHER leaves #, and only # would": lambda p, left, count: (
        left == p.other.left
        and count == len(p.knockers(p.other.kept)) < len(p.knockers(p.best.kept))
    ),
    "OTHER leaves #, and none would": lambda p, left: (
        left == p.other.left and not p.knockers(p.other.kept)
    ),
    "OTHER gives up # chances? to meld: @": lambda p, *told: _gives_up(p, p.other, *told),
    "BEST gives up only @": lambda p, cards: (
        cards == p.lost_by(p.best) and len(cards) < len(p.lost_by(p.other))
    ),
    "BEST gives up none, since @ (?:is|are) gone": _none_given_up,
    "BEST gives up none": lambda p: _none_given_up(p, set()),
    "Letting <b> go gives up no chance to meld": lambda p: not p.lost_by(p.best),
    "It isn't worth holding <b> in the hope of @": lambda p, cards: cards == p.lost_by(p.best),
    "With the stock down to #, it is too late to wait for @": lambda p, stock, cards: (
        (stock, cards) == (p.deal.stock, p.lost_by(p.best))
    ),
    "OTHER leaves # deadwood, enough to lose the game to a gin": lambda p, left: (
        left == p.other.left and p.loses_game_to_gin(p.other)
    ),
    "BEST leaves #, which isn't": lambda p, left: (
        left == p.best.left and not p.loses_game_to_gin(p.best)
    ),
    "<o> is the better card to keep: it has # ways left to make a meld": lambda p, ways: (
        ways in p.ways_for_me(p.other.card)
    ),
    "<b> has only # ways?": lambda p, ways: ways in p.ways_for_me(p.best.card),
    "<b> has none": lambda p: 0 in p.ways_for_me(p.best.card),
}

_DRAWS = {
    "BEST allows a knock on # at once": lambda p, left: left == p.best.left <= p.deal.knock_limit,
    "BEST makes gin at once": lambda p: (p.best.verb, p.best.left) == ("take", 0),
    "OTHER lets that go": lambda p: p.best.verb == "take",
    "Drawing can't": lambda p: not (p.knockers(p.hand) if p.best.left else p.down_to(0, p.hand)),
    "Drawing allows one with # of the # unseen cards": lambda p, *told: _of_unseen(
        p, p.knockers(p.hand), *told
    ),
    "Drawing makes gin with only # of the # unseen cards": lambda p, *told: _of_unseen(
        p, p.down_to(0, p.hand), *told
    ),
    "BEST makes the meld @, and cuts the deadwood from # to #": lambda p, meld, *told: (
        p.upcard in meld and is_in_a_best_layout(meld, p.best.kept) and _cuts(p, *told)
    ),
    "Drawing has # chances? to meld, among # unseen cards": lambda p, *told: _of_unseen(
        p, p.outs(p.hand), *told
    ),
    "Drawing has no chance to meld": lambda p: not p.outs(p.hand),
    "BEST in place of <t> cuts the deadwood from # to #": _cuts,
    "Drawing leaves about #, on average": lambda p, left: (
        about(left, p.mean_after_draw()) and left > p.best.left
    ),
    "BEST in place of <t> leaves @ to make gin": lambda p, cards: (
        cards == p.down_to(0, p.best.kept)
    ),
    "BEST in place of <t> adds # chances? to meld: @": lambda p, *told: _gives_up(
        p, p.other, *told
    ),
    "It gives up only @, which OTHER would keep": lambda p, cards: cards == p.lost_by(p.best),
    "Drawing makes this the deal's last turn, and taking <u> keeps it going": lambda p: (
        p.deal.stock == 3 and p.appraisal.after_take.verb == "discard"
    ),
    "Taking wins it %; drawing, %": lambda p, *told: (
        p.best.verb == "take" and told == (p.best.option.wins, p.other.option.wins)
    ),
    "Taking loses it %; drawing, %": lambda p, *told: (
        p.best.verb == "draw" and told == (p.other.loses, p.best.loses)
    ),
    "Drawing @ would make gin": lambda p, cards: cards == p.down_to(0, p.hand),
    "Drawing makes gin with any card": lambda p: p.down_to(0, p.hand) == p.unseen,
    "OTHER gives that up, and leaves # deadwood": lambda p, left: left == p.other.left > 0,
    "Drawing allows a knock with # of the # unseen cards": lambda p, *told: (
        _of_unseen(p, p.knockers(p.hand), *told) and p.other.left > p.deal.knock_limit
    ),
    "OTHER makes no meld, and only gin can win this deal": lambda p: (
        p.is_loose(p.upcard, p.other.kept) and p.deal.knock_limit == 0
    ),
    "OTHER makes no meld: it only cuts the deadwood from # to #": lambda p, *told: (
        p.is_loose(p.upcard, p.other.kept) and _cuts(p, *told)
    ),
    "OTHER makes no meld, and doesn't cut the deadwood": lambda p: (
        p.is_loose(p.upcard, p.other.kept) and p.other.left >= p.now
    ),
    "The best discard after it, <t>, gives up # chances? to meld: @": lambda p, *told: _gives_up(
        p, p.other, *told
    ),
    "Passing gives nothing away: no card shown, and none discarded": lambda p: (
        p.best.verb == "pass"
    ),
    "Passing saves the turn for a fresh card, with # chances? to meld": lambda p, count: (
        p.deal.turn != p.deal.dealer and count == len(p.outs(p.hand))
    ),
    "Drawing leaves about # on average, and has # chances? to meld": lambda p, left, count: (
        about(left, p.mean_after_draw()) and count == len(p.outs(p.hand))
    ),
    "Drawing may bring a better card, and shows nothing": lambda p: p.best.verb == "draw",
    "OTHER makes one meld by breaking up another, @": lambda p, meld: (
        is_in_a_best_layout(meld, p.hand) and not p.is_loose(p.upcard, p.other.kept)
    ),
    "OTHER melds, but <t> is the best card to throw for it": lambda p: (
        not p.is_loose(p.upcard, p.other.kept)
    ),
    "That gives up # chances? to meld: @": lambda p, *told: _gives_up(p, p.other, *told),
    "BEST keeps the hand together": lambda p: p.other.verb == "take",
    "OTHER cuts the deadwood from # to #, by discarding <t>": _cuts,
    "But <t> helps your rival meld %": lambda p, melds: melds == p.danger(p.thrown),
    "Passing needs no discard": lambda p: p.best.verb == "pass",
    "Drawing may bring a safer card to throw": lambda p: p.best.verb == "draw",
}

CLAIMS = _GENERAL | _KNOCKS | _DISCARDS | _DRAWS


def _value(kind, text):
    if kind == "%":
        return Chance(text)
    if kind == "@":
        return frozenset(_BY_LABEL[label] for label in re.findall(_CARD, text))
    return _WORDS.index(text) if text in _WORDS else int(text.replace("\N{MINUS SIGN}", "-"))


def _regex(pattern):
    pattern = re.sub("[#%@]", lambda blank: _BLANKS[blank[0]], pattern)
    pattern = re.sub("<([bout])>", rf"(?P<\1>{_CARD})", pattern)
    move = rf"drawing|passing|going Big Gin|(?:taking|discarding|knocking with) {_CARD}"
    return re.compile(re.sub("BEST|OTHER", rf"(?P<\g<0>>{move})", pattern), re.IGNORECASE)


_REGEXES = {pattern: _regex(pattern) for pattern in CLAIMS}


def claims_in(reason, position):
    """Each sentence's pattern. It fails on one that is false, or that no pattern knows."""
    p, found = position, []
    cards = {"b": p.best.card, "o": p.other.card, "u": p.upcard, "t": p.thrown}
    names = {key: card and card.label for key, card in cards.items()}
    names |= {"BEST": p.best.name, "OTHER": p.other.name}
    for sentence in reason.removesuffix(".").split(". "):
        matches = {
            pattern: match
            for pattern, regex in _REGEXES.items()
            if (match := regex.fullmatch(sentence))
            and all(t.lower() == str(names[key]).lower() for key, t in match.groupdict().items())
        }
        assert len(matches) == 1, f"Unknown: {sentence}"
        [(pattern, match)] = matches.items()
        named = match.re.groupindex.values()
        texts = [text for number, text in enumerate(match.groups(), 1) if number not in named]
        values = map(_value, re.findall("[#%@]", pattern), texts)
        assert CLAIMS[pattern](p, *values), f"False: {sentence}"
        found.append(pattern)
    return found
