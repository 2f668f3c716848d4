from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from undercut.site.lobby.pairing import REPEAT_AFTER, Seeker, pairs_among

IDS = st.sampled_from("abcdefghij")
SEEKERS = st.lists(
    st.builds(
        Seeker, st.integers(1200, 1800), IDS, st.floats(0, 2) | st.floats(0, 30), st.none() | IDS
    ),
    unique_by=lambda seeker: seeker.id,
)


def ids_of(pairs):
    return {"".join(sorted(one.id + other.id)) for one, other in pairs}


@given(SEEKERS, st.sets(st.tuples(IDS, IDS)))
def test_every_pair_may_meet_and_no_two_who_may_are_left(seekers, blocks):
    def may_meet(one, other):
        waits = sorted([one.waited, other.waited])
        is_repeat = one.id == other.last_rival or other.id == one.last_rival
        return (
            abs(one.rating - other.rating) <= 50 + 150 * waits[1] ** 2
            and not {(one.id, other.id), (other.id, one.id)} & blocks
            and not (is_repeat and waits[0] < REPEAT_AFTER)
        )

    pairs = pairs_among(seekers, blocks)
    paired = [seeker for pair in pairs for seeker in pair]
    assert len(set(paired)) == len(paired)
    assert all(may_meet(*pair) for pair in pairs)
    assert not any(may_meet(*pair) for pair in combinations(set(seekers) - set(paired), 2))


def test_whoever_has_waited_longest_gets_the_nearest():
    seekers = [Seeker(1500, "a", 9), Seeker(1540, "b", 0), Seeker(1530, "c", 0)]
    assert ids_of(pairs_among(seekers, set())) == {"ac"}


def test_the_search_widens():
    def pairs_after(seconds):
        return ids_of(pairs_among([Seeker(1300, "a", seconds), Seeker(1700, "b", 0)], set()))

    assert (pairs_after(1), pairs_after(2)) == (set(), {"ab"})
