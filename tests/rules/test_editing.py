import pytest
from hypothesis import given
from hypothesis import strategies as st

from undercut.rules.cards import card_named
from undercut.rules.editing import cards_named_in, with_card, without_card


@pytest.mark.parametrize(
    ("edit", "typed", "card", "after"),
    [
        (with_card, "AS 2S 3S 7J 7D 7C", "7H", "AS 2S 3S 7J 7D 7C 7H"),
        (with_card, "", "7H", "7H"),
        (with_card, "as ♥", "7C", "as ♥, 7C"),
        (without_card, "AS 7J 7d king of hearts", "7D", "AS 7J king of hearts"),
        (without_card, "7 AS H", "AS", "7, H"),
        (without_card, "5-6-7♣ Q♥", "6C", "5C 7C Q♥"),
        (without_card, "AS 2S AS", "AS", "2S"),
        (without_card, " ＡＳ ", "2S", " ＡＳ "),
    ],
)
def test_only_the_card_changes(edit, typed, card, after):
    assert edit(typed, card_named(card)) == after


PIECES = ["AS", "7h", "♣8", "7", "H", "♥", "x", "5-6-7♣", "♠A23", "9♠♥", "🂡", "10 of clubs"]


@given(st.lists(st.sampled_from(PIECES), max_size=6), st.sampled_from(["AS", "7H", "6C", "KD"]))
def test_no_other_card_comes_or_goes(pieces, name):
    typed, card = " ".join(pieces), card_named(name)
    before = set(cards_named_in(typed))
    assert set(cards_named_in(with_card(typed, card))) == before | {card}
    assert set(cards_named_in(without_card(typed, card))) == before - {card}
