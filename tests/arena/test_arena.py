import json
import random

import pytest

from tests.arena.programs import python
from tests.server import run_undercut
from undercut.arena.contestants import Answer
from undercut.arena.interval import paired_interval
from undercut.arena.referee import Referee
from undercut.arena.report import report_on
from undercut.arena.run import run_arena
from undercut.arena.terms import MAX_DEAD_DEALS, Terms
from undercut.rules.settings import STANDARD, read_rules

SIMPLE_OUTSIDE = "exec:" + python("-m", "undercut", "bot", "--level", "simple")


def untimed(report):
    return report._replace(ms_per_move=None)


def test_the_seed_alone_fixes_the_result():
    alone, shared, other = (
        run_arena(SIMPLE_OUTSIDE, "simple", 5, seed=seed, jobs=jobs)
        for seed, jobs in [(1, 1), (1, 2), (2, 1)]
    )
    assert untimed(alone) == untimed(shared)
    assert alone.points_per_deal != other.points_per_deal
    assert (alone.matches, alone.wins + alone.losses, alone.incidents) == (5, 5, [])


def test_a_bot_splits_every_pair_with_itself():
    report = run_arena("simple", "simple", 20, rules=read_rules("traditional"), jobs=1)
    assert report.win_rate == 0.5
    assert report.points_per_deal[0] == report.points_per_deal[1]
    shares = [*report.knock_rate, *report.gin_rate, *report.undercut_rate, report.dead_rate]
    assert sum(shares) == pytest.approx(1)


def test_a_match_of_endless_dead_deals_is_stopped():
    class NeverKnocks:
        def answer(self, view, *_):
            return Answer(view.legal[0], 0)

    terms = Terms(("a", "b"), 1, 0, STANDARD)
    report = report_on(terms, [Referee(terms, [NeverKnocks()] * 2, 0).play()])
    assert (report.wins, report.losses, report.unfinished) == (0, 0, 1)
    assert (report.deals, report.dead_rate) == (MAX_DEAD_DEALS, 1)
    assert f"{MAX_DEAD_DEALS} dead deals" in report.incidents[0]


@pytest.mark.parametrize("won", [[True], [False], [True, False], [True] * 7, [False] * 4000])
def test_the_interval_has_width_even_when_the_results_have_none(won):
    low, high = paired_interval(won)
    assert 0 <= low <= sum(won) / len(won) <= high <= 1
    assert high - low > 1 / len(won) / 2


def test_ten_swept_pairs_give_wilsons_interval_for_ten_trials():
    assert paired_interval([True] * 20) == pytest.approx((0.7225, 1), abs=1e-4)


def test_split_pairs_narrow_the_interval():
    split, swept = paired_interval([True, False] * 50), paired_interval([True] * 50 + [False] * 50)
    assert swept[0] < split[0] < split[1] < swept[1]


@pytest.mark.parametrize("pairs", [10, 100])
def test_the_interval_covers_the_true_rate(pairs):
    chance, covered = random.Random(0), 0
    outcomes, weights = [(True, True), (True, False), (False, False)], [0.5, 0.4, 0.1]
    for _ in range(500):
        drawn = chance.choices(outcomes, weights, k=pairs)
        low, high = paired_interval([won for pair in drawn for won in pair])
        covered += low <= 0.7 <= high
    assert 0.92 < covered / 500 < 0.99


def test_the_command_prints_json_or_a_table():
    flags = ("--matches", 3, "--rules", "oklahoma gin_bonus=20", "--length", "deal", "--jobs", 1)
    done = run_undercut("arena", "simple", "simple", *flags, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert (report["matches"], report["rules"]) == (3, "oklahoma gin_bonus=20")
    assert report["ci95"][0] < report["win_rate"] == report["wins"] / 3 < report["ci95"][1]
    assert len(report["ms_per_move"]) == 2
    table = run_undercut("arena", "simple", "simple", *flags).stdout
    assert f"A won {report['wins']} of 3" in table


def test_a_forfeit_is_reported_on_standard_error():
    quitter = "exec:" + python("-c", "1 / 0")
    done = run_undercut("arena", "simple", quitter, "--matches", 2, "--json")
    assert json.loads(done.stdout)["wins"] == 2
    assert ["ZeroDivisionError" in line for line in done.stderr.splitlines()] == [True, True]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["wizard"], "exec:COMMAND"),
        (["exec:"], "needs a command"),
        (["exec:'open"], "closing quotation"),
        (["exec:./no-such-program", "--jobs=2"], "Can't start './no-such-program'"),
        (["weights:missing.npz", "--jobs=1"], "missing.npz"),
        (["simple", "--matches=0"], "matches"),
        (["simple", "--jobs=0"], "jobs"),
        (["simple", "--timeout=nan"], "timeout"),
        (["simple", "--rules=poker"], "poker"),
        (["simple", "--length=year"], "year"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    failed = run_undercut("arena", "simple", *arguments)
    (message,) = failed.stderr.splitlines()
    assert (failed.returncode, failed.stdout) == (1, "")
    assert cause in message
