import signal
import subprocess

import psutil
import pytest

from tests.arena.programs import is_gone, processes, python, scripted, views_sent
from tests.server import UNDERCUT, wait_until
from undercut.arena.pool import WorkerLostError
from undercut.arena.run import run_arena
from undercut.rules.settings import read_rules

ONE_DEAL = read_rules("standard", "deal")


@pytest.mark.parametrize(
    ("habit", "cause"),
    [
        ("hang", "no answer in 2 s"),
        ("crash", "exited with status 1, after saying 'RuntimeError: out of ideas'"),
        ("flood", "more than 1024 bytes"),
        ("repeat", "more than one line"),
        ("babble", "'hello', which isn't a move"),
        ("cheat", "illegal move 'knock'"),
        ("resign", "resigned"),
    ],
)
def test_a_bad_program_forfeits_one_match_and_is_restarted(habit, cause, tmp_path):
    report = run_arena("simple", scripted(habit, tmp_path), 2, rules=ONE_DEAL, jobs=1, timeout=2)
    (incident,) = report.incidents
    assert incident.startswith("B forfeits match 1")
    assert cause in incident
    assert (report.wins, report.forfeits, report.deals) == (2, (0, 1), 1)
    assert len(processes(tmp_path)) >= 2
    wait_until(lambda: all(map(is_gone, processes(tmp_path))))


@pytest.mark.parametrize("habit", ["dawdle", "chatter"])
def test_a_slow_start_and_a_noisy_standard_error_are_allowed(habit, tmp_path):
    report = run_arena(scripted(habit, tmp_path), "simple", 1, rules=ONE_DEAL, timeout=1.4)
    assert report.incidents == []


def test_a_program_that_never_reads_cannot_block_the_arena():
    deaf = "exec:" + python("-c", "import time; time.sleep(60)")
    report = run_arena(deaf, "simple", 2, jobs=1, timeout=0.1, startup=0)
    assert (report.wins, report.forfeits) == (0, (2, 0))


def test_a_pair_has_the_same_cards_with_the_seats_swapped(tmp_path):
    folders = [tmp_path / "a", tmp_path / "b"]
    for folder in folders:
        folder.mkdir()
    a, b = (scripted("plain", folder) for folder in folders)
    run_arena(a, "simple", 4, jobs=1)
    run_arena("simple", b, 4, jobs=1)

    def dealt(folder, match):
        views = [view for view in views_sent(folder) if view["match"] == match]
        return [(view["seat"], view["dealer"], view["hand"], view["upcard"]) for view in views]

    assert dealt(folders[0], 1) == dealt(folders[1], 2)
    assert dealt(folders[0], 2) == dealt(folders[1], 1)
    assert dealt(folders[0], 1)[0][0] != dealt(folders[0], 2)[0][0]
    assert dealt(folders[0], 1) != dealt(folders[0], 3)


@pytest.mark.parametrize("showdowns", [False, True])
def test_the_rivals_cards_are_shown_only_at_a_showdown(showdowns, tmp_path):
    report = run_arena(scripted("plain", tmp_path), "simple", 1, showdowns=showdowns)
    views = views_sent(tmp_path)
    ends = [view for view in views if view["result"]]
    assert len(ends) == (report.deals if showdowns else 0)
    assert all(end["legal"] == ["next"] and end["result"]["hands"][1] for end in ends)
    draws = {entry for view in views for entry in view["log"] if entry.startswith("1 draw")}
    assert draws == {"1 draw"}


@pytest.mark.parametrize(
    ("stop", "jobs"),
    [
        (signal.SIGINT, 1),
        (signal.SIGINT, 2),
        (signal.SIGTERM, 1),
        (signal.SIGTERM, 2),
        (signal.SIGKILL, 2),
    ],
)
def test_stopping_the_arena_leaves_no_program_running(stop, jobs, tmp_path):
    command = [*UNDERCUT, "arena", scripted("hang", tmp_path), "simple", f"--jobs={jobs}"]
    with subprocess.Popen(
        [*command, "--timeout=50", "--matches=2"],
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job starts with SIGINT ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as arena:
        wait_until(lambda: len(processes(tmp_path)) > jobs)
        family = [child.pid for child in psutil.Process(arena.pid).children(recursive=True)]
        arena.send_signal(stop)
        assert "Traceback" not in arena.communicate()[1]
    wait_until(lambda: all(map(is_gone, family + processes(tmp_path))))


def test_a_worker_keeps_one_program_and_lets_it_save_before_killing_it(tmp_path):
    run_arena(scripted("linger", tmp_path), "simple", 8, rules=ONE_DEAL, jobs=2)
    saved = (tmp_path / "saved").read_text().split()
    # Each program noted itself and the child that it started on the way out.
    assert len(processes(tmp_path)) == 2 * len(saved) <= 4
    wait_until(lambda: all(map(is_gone, processes(tmp_path))))


def hung_child(folder):
    def sleepers():
        return [each for each in map(psutil.Process, processes(folder)) if each.name() == "sleep"]

    wait_until(sleepers)
    (sleeper,) = sleepers()
    return sleeper


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_lost_worker_ends_the_run_in_one_line(stop, tmp_path):
    command = [*UNDERCUT, "arena", scripted("hang", tmp_path), "simple", "--jobs=2", "--matches=2"]
    with subprocess.Popen([*command, "--timeout=50"], stderr=subprocess.PIPE, text=True) as arena:
        sleeper = hung_child(tmp_path)
        program = sleeper.parent()
        program.parent().send_signal(stop)
        (message,) = arena.communicate()[1].splitlines()
    assert arena.returncode == 1
    assert "worker stopped in the middle of a match" in message
    if stop == signal.SIGKILL:
        # A worker that is killed outright can't stop its program.
        program.kill()
        sleeper.kill()
    wait_until(lambda: all(map(is_gone, processes(tmp_path))))


def test_a_worker_that_starts_while_another_is_slow_to_stop_says_nothing(tmp_path, capfd):
    def lose_the_hung_worker(_match):
        hung_child(tmp_path).parent().parent().terminate()

    with pytest.raises(WorkerLostError):
        run_arena(
            scripted("stall", tmp_path),
            "simple",
            2,
            jobs=2,
            timeout=50,
            on_match=lose_the_hung_worker,
        )
    assert capfd.readouterr().err == ""
    wait_until(lambda: all(map(is_gone, processes(tmp_path))))
