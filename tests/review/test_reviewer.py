import json

import msgspec
import pytest

from tests.review.pinning import FOLDER, PINNED, reviewed
from undercut.bots import endgame, forecasting
from undercut.review import appraisal
from undercut.review.report import Decision

# Machines round differently. The game has no loss near a tie or a verdict's threshold.
SLACK = {"loss": 0.015, "losses": 0.015, "expected": 0.15, "points": 0.15}
SLACK |= dict.fromkeys(("wins", "gin", "undercut"), 0.0015)


def up_to_rounding(fields):
    return fields | {
        name: pytest.approx(fields[name], abs=SLACK[name]) for name in SLACK if name in fields
    }


def matches_its_version():
    changed = []
    pinned = map(json.loads, PINNED.read_bytes().splitlines())
    for (now, position), before in zip(reviewed(), pinned, strict=True):
        options = {move: up_to_rounding(each) for move, each in before["options"].items()}
        if now != up_to_rounding(before) | {"options": options}:
            changed.append(position.stock)
    # Rounding can tip one choice among the thousands in an endgame's playouts.
    return len(changed) <= 2 and all(stock <= endgame.STOCK for stock in changed)


def test_a_reviews_numbers_change_only_with_the_graders_version():
    advice = "Stored reviews are out of date: raise GRADER_VERSION, then see pinning.py."
    assert matches_its_version(), advice


def test_rewording_needs_no_new_version():
    decisions = [decision for decision, _ in reviewed()]
    assert any(each["cause"] for each in decisions)
    assert {each["reason"] for each in decisions} == {""}


def test_other_grades_need_a_new_version(monkeypatch):
    monkeypatch.setattr(appraisal, "POINTS_A_UNIT", appraisal.POINTS_A_UNIT * 1.02)
    assert not matches_its_version()


def test_other_forecasts_need_a_new_version(monkeypatch):
    outputs = forecasting.outputs
    monkeypatch.setattr(forecasting, "outputs", lambda *given: outputs(*given) * 1.02)
    assert not matches_its_version()


def test_the_first_graders_decisions_still_open():
    lines = (FOLDER / "53f4ec37aeed.jsonl").read_bytes()
    decisions = msgspec.json.Decoder(Decision).decode_lines(lines)
    assert decisions
    assert all(each.losses and each.options == [] for each in decisions)
