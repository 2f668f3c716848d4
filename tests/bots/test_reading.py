import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bots.finished_deals import expert, past_against, played
from tests.bots.leaks import assert_blind_to_unseen_cards
from undercut.bots import reading
from undercut.bots.expert import respect_for
from undercut.bots.kernels.habits import KNOCKS_MIDWAY, PLANS, share_of
from undercut.bots.reading import MOST_DEALS, reading_of
from undercut.review.appraisal import appraise
from undercut.rules.cards import DECK, card_set
from undercut.rules.moves import ACTIONS
from undercut.rules.settings import PRESETS
from undercut.rules.view import PastDeal


def reading_after(past):
    return reading_of(played("simple", 0)[0][0]._replace(past=past))


def readings_of(rival):
    return [reading_after(past_against(rival, range(at, at + 5))) for at in range(0, 300, 5)]


def test_five_deals_tell_an_eager_knocker_from_a_strong_player():
    eager, strong = readings_of("simple"), readings_of("expert")
    assert np.mean([share_of(each, KNOCKS_MIDWAY) for each in eager]) > 0.7
    assert np.mean([share_of(each, KNOCKS_MIDWAY) for each in strong]) < 0.4
    assert np.mean([share_of(each, PLANS) for each in eager]) < 0.2
    assert np.mean([respect_for(each) for each in eager]) < 0.2
    assert np.mean([respect_for(each) for each in strong]) > 0.6


def test_the_reading_changes_the_experts_play_but_not_the_reviews_prices():
    past = past_against("simple", range(5))
    views = [view for seed in range(5, 15) for view in played("simple", seed)[0]]
    changed = [view for view in views if expert(view._replace(past=past), 0) != expert(view, 0)]
    assert changed
    for view in changed:
        assert appraise(view._replace(past=past)).losses == appraise(view).losses
        assert appraise(view).best == expert(view, 0)


def test_a_reading_expert_is_blind_to_unseen_cards():
    past = past_against("simple", range(5))
    for seed, rules in enumerate(PRESETS.values()):

        def move(view):
            return expert(view._replace(past=past if view.seat == 0 else mirrored(past)), 1)

        moves = assert_blind_to_unseen_cards(move, seed, rules)
        assert all(move in view.legal for view, move in moves)


def mirrored(past):
    def other_seat(action):
        if action.verb == "draw" and not action.card:
            return ACTIONS[1 - action.seat, "draw", DECK[0]].hidden
        return ACTIONS[1 - action.seat, action.verb, action.card]

    return tuple(
        PastDeal(deal.first_upcard, tuple(map(other_seat, deal.log)), deal.hands[::-1])
        for deal in past
    )


def test_either_seat_reads_alike():
    past, view = past_against("simple", range(3)), played("simple", 0)[0][0]
    other = reading_of(view._replace(seat=1, past=mirrored(past)))
    assert other.tolist() == reading_after(past).tolist()


def test_the_rivals_draws_in_past_deals_are_not_used():
    past = past_against("simple", range(3))
    leaky = tuple(
        each._replace(log=played("simple", seed)[1].log) for seed, each in enumerate(past)
    )
    assert leaky != past
    assert reading_after(leaky).tolist() == reading_after(past).tolist()


def test_a_reading_depends_on_the_latest_deals_and_not_on_what_was_asked_before():
    past = past_against("simple", range(MOST_DEALS + 2))
    step_by_step = [reading_after(past[:count]) for count in range(len(past) + 1)]
    reading._reading_after.cache_clear()
    assert not step_by_step[0].any()
    assert reading_after(past[-MOST_DEALS:]).tolist() == step_by_step[-1].tolist()
    assert step_by_step[-1].tolist() != step_by_step[-2].tolist()


hands = st.lists(st.sampled_from(DECK), min_size=10, max_size=11, unique=True).map(card_set)
logs = st.lists(st.sampled_from(list(ACTIONS.values())), max_size=60).map(tuple)


@settings(max_examples=60)
@given(st.builds(PastDeal, st.sampled_from(DECK), logs, st.tuples(hands, hands)))
def test_a_past_that_fits_no_real_deal_still_gets_a_legal_move(nonsense):
    view = next(view for view in played("simple", 0)[0] if view.phase == "discard")
    view = view._replace(past=(nonsense,))
    assert np.abs(reading_of(view)).max() <= 1
    assert expert(view, 0) in view.legal
