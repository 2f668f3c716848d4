import json

import pytest

from tests.client import Player, has_result
from tests.positions import deal_with, play, random_positions
from tests.server import run_undercut
from undercut.bots import simple
from undercut.protocol.pipe import Context, read_view, write_view
from undercut.rules.errors import MalformedError
from undercut.rules.settings import PRESETS, read_rules

NEEDED = (
    *("seat", "dealer", "phase", "hand", "upcard", "first_upcard", "stock"),
    *("rules", "knock_limit", "target", "scores", "log", "legal"),
)
HAND = "AS 2S 3S 7H 7D 9D JC QC KH KD"
DRAWING = deal_with(first=HAND, upcard="7C").view(0, (0, 0))
DISCARDING = play(deal_with(first=HAND, upcard="7C"), "take").view(0, (0, 0))


def views_under(rules):
    return [deal.view(deal.turn, (7, 20)) for deal in random_positions(3, rules)]


def line_of(view, **changes):
    """With only the fields that a bot may rely on."""
    fields = json.loads(write_view(view))
    return json.dumps({name: fields[name] for name in NEEDED} | changes)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_listed_fields_are_enough_for_a_preset(rules):
    for view in views_under(rules):
        assert read_view(line_of(view)) == view


@pytest.mark.parametrize("length", ["deal", "match"])
def test_house_rules_come_through_the_settings(length):
    for view in views_under(read_rules("oklahoma target=60 gin_bonus=5 knock_limit=4", length)):
        assert read_view(write_view(view)) == view


def test_a_line_has_every_field_that_programs_have_been_sent():
    fields = json.loads(write_view(DISCARDING, Context(step=4, match=2, deal=3)))
    assert set(fields) == {
        *NEEDED,
        *("type", "step", "turn", "melds", "deadwood", "deadwood_after", "settings"),
        *("multiplier", "result", "winner", "match", "deal", "past"),
    }
    assert [fields[name] for name in ("type", "step", "match", "deal")] == ["view", 4, 2, 3]


def test_resign_may_be_listed_as_legal():
    assert read_view(line_of(DRAWING, legal=["draw", "take", "resign"])) == DRAWING


def test_the_target_and_limit_count_without_settings():
    assert read_view(line_of(DRAWING, target=None)).rules.goal is None
    rules = read_view(line_of(DRAWING, target=250, knock_limit=3)).rules
    assert (rules.goal, rules.knock_limit) == (250, 3)


def test_a_written_view_agrees_with_the_socket(server):
    def choose(frame):
        if frame["phase"] == "showdown":
            return "next"
        view = read_view(json.dumps(frame))
        written = json.loads(write_view(view, Context(frame["step"], deal=frame["deal"])))
        assert written == {name: frame[name] for name in written}
        return str(simple.choose(view, 0))

    player = Player(server)
    seat = player.sit(
        player.create("bot", rules="oklahoma", settings={"target": 500}), query="?past=1"
    )
    seat.play_until(lambda view: has_result(view) and view["deal"] == 2, choose)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("draw", "isn't a view"),
        ("[]", "Expected `object`"),
        ("{}", "seat"),
        (b'{"rules": "\xff"}', "isn't a view"),
        pytest.param('{"x":' + "[" * 100_000, "isn't a view", id="deep"),
        (line_of(DRAWING, seat=2), "seat"),
        (line_of(DRAWING, phase="over"), "phase"),
        (line_of(DRAWING, stock=-1), "stock"),
        (line_of(DRAWING, scores=[1]), "scores"),
        (line_of(DRAWING, target=0), "target"),
        (line_of(DRAWING, rules="poker"), "poker"),
        (line_of(DRAWING, settings={"gin_bonus": 10**9}), "gin_bonus"),
        (line_of(DRAWING, hand=["1X"]), "1X"),
        (line_of(DRAWING, hand=["AS"] * 10), "AS twice"),
        (line_of(DRAWING, hand=["AS"]), "10 cards, not 1"),
        (line_of(DRAWING, upcard="AS"), "AS is both"),
        (line_of(DRAWING, upcard=None), "no upcard"),
        (line_of(DRAWING, log=["2 draw"]), "2 draw"),
        (line_of(DRAWING, legal=[]), "no legal move"),
        (line_of(DRAWING, legal=["discard AS"]), "draw phase"),
        (line_of(DISCARDING, legal=["discard 5H"]), "isn't in the hand"),
        (line_of(DISCARDING, log=["0 take 5H"]), "lacks that card"),
    ],
    ids=lambda value: value if len(value) < 30 else "view",
)
def test_bad_input_names_its_cause(line, cause):
    with pytest.raises(MalformedError, match=cause):
        read_view(line)


def test_the_command_answers_each_line_without_memory():
    views = views_under(PRESETS["tournament"])
    views += reversed(views)
    lines = [*map(line_of, views), "", line_of(DRAWING, phase="showdown", legal=["next"])]
    done = run_undercut("bot", "--level", "simple", "--seed", 5, input="\n".join(lines))
    assert done.stdout.splitlines() == [*(str(simple.choose(view, 5)) for view in views), "next"]
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("level", "lines", "cause"),
    [
        ("simple", f"{line_of(DRAWING)}\nnonsense", "line 2"),
        ("simple", line_of(DRAWING, upcard="5C", legal=["take", "take"]), "legal leaves it out"),
        ("wizard", "", "wizard"),
        ("weights:missing.npz", "", "missing.npz"),
    ],
    ids=["not JSON", "wrong legal moves", "no such level", "no such file"],
)
def test_the_command_fails_in_one_line(level, lines, cause):
    failed = run_undercut("bot", "--level", level, input=lines)
    (message,) = failed.stderr.splitlines()
    assert failed.returncode == 1
    assert cause in message
