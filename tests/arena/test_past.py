import json
from contextlib import closing

import pytest

from tests.arena.programs import python, scripted, views_sent
from tests.positions import deal_with
from tests.server import run_undercut
from undercut.arena.program import ForfeitError, Program
from undercut.arena.run import run_arena
from undercut.bots import roster, simple
from undercut.protocol.pipe import read_view, write_view
from undercut.rules.errors import MalformedError
from undercut.rules.settings import read_rules

FIRST = ["AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "TS"]
SECOND = ["AH", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "TH"]


def line_with(count=1, hands=(FIRST, SECOND), **changes):
    deal = {"first_upcard": "KD", "log": ["0 pass"], "result": {"hands": hands}} | changes
    view = json.loads(write_view(deal_with(upcard="7C").view(0, (0, 0))))
    return json.dumps(view | {"past": [deal] * count})


@pytest.mark.parametrize("rules", ["standard", "oklahoma target=300"])
def test_a_program_is_sent_the_deals_it_was_shown_in_this_match(rules, tmp_path):
    terms = {"rules": read_rules(rules, "match"), "jobs": 1, "showdowns": True}
    run_arena(scripted("plain", tmp_path), "simple", 2, **terms)
    shown = {1: [], 2: []}
    for view in views_sent(tmp_path):
        assert view["past"] == shown[view["match"]]
        assert json.loads(write_view(read_view(json.dumps(view))))["past"] == view["past"]
        if view["result"]:
            ended = {name: view[name] for name in ("first_upcard", "log", "result")}
            shown[view["match"]].append(ended)
    assert min(map(len, shown.values())) > 1


def test_a_built_in_bot_gets_them_without_its_rivals_draws(monkeypatch):
    views = []

    def choose(view, seed):
        views.append(view)
        return simple.choose(view, seed)

    monkeypatch.setattr(roster, "bot_named", lambda _: choose)
    report = run_arena("simple", "simple", 1, jobs=1)
    assert {len(view.past) for view in views} == set(range(report.deals))
    for view in views:
        draws = [action for deal in view.past for action in deal.log if action.verb == "draw"]
        assert all(bool(draw.card) == (draw.seat == view.seat) for draw in draws)


def test_a_line_may_be_longer_than_a_pipe_holds():
    noisy = "import sys; print('x' * 10**5, file=sys.stderr); print(len(input()), flush=True)"
    with closing(Program(python("-c", noisy))) as program:
        assert program.ask(b"x" * 10**6, 30) == str(10**6)


def test_a_program_that_leaves_a_long_line_unread_forfeits():
    with closing(Program("sleep 60")) as program, pytest.raises(ForfeitError, match="stopped read"):
        program.ask(b"x" * 10**6, 0.2)


def test_the_command_accepts_a_long_game():
    done = run_undercut("bot", "--level", "simple", input=line_with(1000, log=["0 draw"] * 202))
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 1)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"first_upcard": "1X"}, r"past\[0\]: .*1X"),
        ({"log": ["2 draw"]}, r"past\[0\]: .*2 draw"),
        ({"log": ["0 draw"] * 203}, r"past\[0\].log"),
        ({"result": None}, r"past\[0\].result"),
        ({"hands": [FIRST]}, "hands"),
        ({"hands": [FIRST[1:], SECOND]}, "10 or 11 cards, not 9"),
        ({"hands": [FIRST, [*SECOND, "JH", "QH"]]}, "10 or 11 cards, not 12"),
        ({"hands": [[*FIRST, "AS"], SECOND]}, "AS twice"),
        ({"hands": [FIRST, [*SECOND, "2S"]]}, "Both hands hold 2S"),
    ],
)
def test_a_bad_deal_names_its_cause(changes, cause):
    with pytest.raises(MalformedError, match=cause):
        read_view(line_with(**changes))
