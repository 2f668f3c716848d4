"""Why one move is better than another, in a card player's words. Every sentence is a fact."""

from collections.abc import Iterator, Mapping
from itertools import islice

from undercut.review.facts import Facts, counted, listed, number
from undercut.rules.cards import Card
from undercut.rules.melds import deadwood, deadwood_after_discards
from undercut.rules.moves import TAKE, Move
from undercut.rules.view import SeatView

# How much likelier to help the rival a card must be before that is given as a reason.
_RISKIER = 0.06


def reason_for(
    view: SeatView, best: Move, other: Move, danger: Mapping[Card, float], past: bool = True
) -> str:
    facts = Facts(view, past)
    if view.phase != "discard":
        sentences = _about_the_upcard(facts, best == TAKE)
    elif best.card is None or other.card is None:
        sentences = iter([f"All eleven cards {facts.tense('meld', 'melded')}: that is Big Gin."])
    elif best.verb == "knock" and facts.after[best.card] == 0:
        sentences = iter([f"Knocking with {best.card.label} {facts.tense('is', 'was')} gin."])
    elif best.verb == "knock" and other.verb == "discard":
        sentences = _for_knocking(facts, best.card)
    elif other.verb == "knock" and best.verb == "discard":
        sentences = _for_waiting(facts, best.card, other.card)
    else:
        telling = list(_between_cards(facts, best.card, other.card, danger))
        sentences = iter(telling or [_for_want_of_better(facts, best.card, other.card)])
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in islice(sentences, 2))


def _about_the_upcard(facts: Facts, should_take: bool) -> Iterator[str]:
    view, tense = facts.view, facts.tense
    assert view.upcard
    held, name = view.hand | view.upcard.bit, view.upcard.label
    now, partners = deadwood(view.hand), facts.meld_with(view.upcard, held)
    left = min(n for card, n in deadwood_after_discards(held).items() if card is not view.upcard)
    if should_take:
        if partners:
            yield f"{name} {tense('melds', 'melded')} with {listed(partners)}."
        if left < now:
            cuts = tense("cuts", "would have cut")
            yield f"Taking {name} {cuts} your deadwood from {now} to {left}."
        if not partners or left >= now:
            yield f"Taking it {tense('leaves', 'left')} the stock at {view.stock} cards."
        return
    if not partners:
        yield f"{name} {tense('makes', 'made')} no meld."
    elif left >= now:
        yield f"Taking {name} {tense('does', 'did')} nothing for your deadwood."
    else:
        yield f"Taking {name} {tense('saves', 'saved')} only {now - left} deadwood."
    helpers = counted(len(facts.helpers(view.hand)), "unseen card")
    yield f"A draw {tense('shows', 'showed')} your rival nothing, and {helpers} would meld."


def _for_knocking(facts: Facts, card: Card) -> Iterator[str]:
    tense, left, needed = facts.tense, facts.after[card], facts.points_needed()
    if needed <= 10:
        yield f"You {tense('need', 'needed')} only {counted(needed, 'point')} to win the game."
    if facts.rival_turns() <= 6:
        turns = counted(facts.rival_turns(), "turn")
        yield f"After {turns}, your rival probably {tense('has', 'had')} more deadwood than {left}."
    outs = facts.gin_cards(facts.view.hand ^ card.bit)
    if outs:
        yield f"Waiting {tense('needs', 'needed')} {listed(outs, 'or')} for gin."
    else:
        yield "No single unseen card would give you gin."


def _for_waiting(facts: Facts, discard: Card, knock: Card) -> Iterator[str]:
    tense, view = facts.tense, facts.view
    outs = facts.gin_cards(view.hand ^ discard.bit)
    if outs:
        yield f"{listed(outs, 'or')} would {tense('give', 'have given')} you gin."
    turns = counted(facts.rival_turns(), "turn")
    if facts.after[knock] > 3:
        risks = tense("risks", "risked")
        yield f"A knock on {facts.after[knock]} {risks} an undercut after {turns}."
    else:
        left = facts.after[discard]
        yield f"On {left} deadwood, you {tense('are', 'were')} well placed to undercut a knock."
    helpers = counted(len(facts.helpers(view.hand ^ discard.bit)), "unseen card")
    yield f"{helpers} would still {tense('improve', 'have improved')} your melds."


def _between_cards(
    facts: Facts, best: Card, other: Card, danger: Mapping[Card, float]
) -> Iterator[str]:
    """Reasons to throw `best` and keep `other`, the most telling first."""
    tense, hand = facts.tense, facts.view.hand
    was, leaves = tense("is", "was"), tense("leaves", "left")
    saved = facts.after[other] - facts.after[best]
    partners = facts.meld_with(other, hand ^ best.bit)
    if partners and saved > 0:
        yield f"{other.label} {was} in a meld with {listed(partners)}."
    is_riskier = danger[other] > danger[best] + _RISKIER
    if is_riskier and (taken := facts.taken_near(other)):
        likely = "likely" if danger[other] > 0.5 else f"{danger[other]:.0%} likely"
        yield f"Your rival took {listed(taken)}; {other.label} {was} {likely} to help them."
        is_riskier = False
    hoped_for = facts.needed_for(best, hand ^ other.bit)
    best_outs, outs = facts.live(hoped_for), facts.live(facts.needed_for(other, hand ^ best.bit))
    needed, gone = hoped_for.bit_count(), hoped_for.bit_count() - len(best_outs)
    if gone and not facts.meld_with(best, hand ^ other.bit):
        some = f"{number(gone)} of the {number(needed)} cards"
        if gone == needed:
            some = {1: "the card", 2: "both of the cards"}.get(gone, f"all {number(gone)} cards")
        verb = was if gone == 1 else tense("are", "were")
        yield f"{some} you {tense('need', 'needed')} for {best.label} {verb} gone."
    if len(outs) > len(best_outs) and not partners:
        yield f"{other.label} could still meld with {listed(outs, 'or')}."
    if saved >= 2:
        yield f"Throwing {best.label} {leaves} {saved} less deadwood than {other.label}."
    if is_riskier and (thrown := facts.thrown_near(best)):
        yield f"Your rival threw {listed(thrown[-2:])}, so {best.label} {was} safer."
    elif is_riskier:
        risks = f"{danger[other]:.0%} likely to help your rival, against {danger[best]:.0%}"
        yield f"{other.label} {was} {risks} for {best.label}."
    with_best, with_other = (len(facts.helpers(hand ^ card.bit)) for card in (best, other))
    if with_best > with_other:
        melding = f"{counted(with_best, 'unseen card')} to meld, against {number(with_other)}"
        yield f"Throwing {best.label} {leaves} you {melding}."


def _for_want_of_better(facts: Facts, best: Card, other: Card) -> str:
    hand, tense = facts.view.hand, facts.tense
    if not facts.needed_for(best, hand ^ other.bit) and not facts.meld_with(best, hand):
        return f"{best.label} {tense('has', 'had')} no partner among your loose cards."
    melding = counted(len(facts.helpers(hand ^ best.bit)), "unseen card")
    left = f"{facts.after[best]} deadwood, and {melding} to meld"
    return f"Throwing {best.label} {tense('leaves', 'left')} {left}."
