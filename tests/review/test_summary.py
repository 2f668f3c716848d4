import dataclasses

from msgspec.structs import replace

from tests.games import played_game
from tests.server import run_undercut
from undercut.records.writer import write_record
from undercut.review.report import DealReview, Decision
from undercut.review.summary import summary_lines


def review(*marks):
    """Seat 0 gives up one point with each move."""
    move = Decision(1, 0, 0, "draw", "take", 1.0, "fine", "", "", 0, {})
    decisions = [replace(move, mark=mark) for mark in marks]
    return DealReview(1, decisions, [len(marks) - marks.count("stand-in"), 0])


def lines(*reviews, is_cut_short=False):
    return list(summary_lines(["Zoë"], reviews, is_cut_short))


def test_a_resigned_deal_is_left_out_of_the_average():
    whole = review(*[""] * 8)
    assert lines(whole, review(), is_cut_short=True) == [
        "Zoë gave up 8.0 points a deal.",
        "  By deal: 8.0, no move",
    ]
    assert lines(whole, review(""), is_cut_short=True) == [
        "Zoë gave up 8.0 points a deal.",
        "  By deal: 8.0, 1.0 (unfinished)",
    ]
    assert lines(review(""), is_cut_short=True)[0] == "Zoë played in no finished deal."


def test_a_deal_counts_for_the_share_that_a_stand_in_didnt_play():
    assert lines(review(*[""] * 8), review(*["", "stand-in"] * 4), review("stand-in")) == [
        "Zoë gave up 8.0 points a deal.",
        "  By deal: 8.0, 4.0 (with a stand-in), no move",
    ]


def test_resigning_before_any_move_is_no_perfect_game(tmp_path):
    game = played_game(1)
    resigned = game._replace(deals=(dataclasses.replace(game.deals[0], moves=()),), resigned=0)
    (tmp_path / "game.txt").write_text(write_record(resigned))
    printed = run_undercut("review", tmp_path / "game.txt").stdout
    assert "Zoë made no move." in printed
    assert "0.0" not in printed
