import pickle

import pytest

from undercut.protocol.moves import NEXT, RESIGN, read_move
from undercut.rules.errors import MalformedError
from undercut.rules.moves import MOVES, move_named


def test_every_move_is_read_and_unpickled_as_its_one_instance():
    for move in (*MOVES, NEXT, RESIGN):
        assert read_move(move.text) is move
        assert pickle.loads(pickle.dumps(move)) is move


@pytest.mark.parametrize("text", ["next", "resign"])
def test_the_rules_read_only_moves_of_the_cards(text):
    with pytest.raises(MalformedError):
        move_named(text)


def test_a_refusal_lists_the_notation_and_names_no_card():
    with pytest.raises(MalformedError) as refusal:
        read_move("throw 7H")
    assert str(refusal.value) == (
        "A move is draw, take, pass, discard CARD, knock CARD, knock, next or resign."
    )
