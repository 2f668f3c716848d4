"""The rules text and the bot pipe's view are read in time proportional to their size."""

import json

import pytest

from tests.timing import assert_linear
from undercut.protocol.pipe import read_view, write_view
from undercut.rules.cards import DECK
from undercut.rules.deal import start_deal
from undercut.rules.settings import STANDARD, read_rules

VIEW = json.loads(write_view(start_deal(STANDARD, DECK, 1).view(0, (0, 0))))


@pytest.mark.parametrize("piece", ["9", "a", "=", " ,", " target=50"])
def test_rules(piece):
    assert_linear(read_rules, lambda size: "standard target=" + piece * (size // len(piece)), 10**6)


@pytest.mark.parametrize(
    ("field", "piece"),
    [("hand", ["KS"]), ("log", ["0 pass"]), ("legal", ["draw"]), ("melds", [[]]), ("rules", "a")],
)
def test_a_view(field, piece):
    def line(size):
        return json.dumps(VIEW | {field: VIEW[field] + piece * (size // len(json.dumps(piece)))})

    assert_linear(read_view, line, 10**6)
