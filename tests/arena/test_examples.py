import re
import subprocess
import sys

from tests.arena.programs import ROOT, python
from tests.client import Player, is_over
from undercut.arena.report import Report
from undercut.arena.run import run_arena
from undercut.rules.settings import read_rules

GUIDE = (ROOT / "docs/writing-a-bot.md").read_text()
BOT = python(ROOT / "examples/bot.py")
RELAY = (sys.executable, ROOT / "examples/relay.py")


def test_the_guide_shows_the_real_bot():
    assert f"```python\n{(ROOT / 'examples/bot.py').read_text()}```" in GUIDE


def test_the_guide_explains_every_field_of_the_report():
    assert [name for name in Report._fields if f"`{name}`" not in GUIDE] == []


def test_the_guides_environment_example_runs():
    (example,) = [code for code in re.findall(r"```python\n(.*?)```", GUIDE, re.S) if "env" in code]
    exec(example, {})


def test_the_bot_holds_its_own_in_the_arena():
    rules = read_rules("traditional")
    report = run_arena(f"exec:{BOT}", "simple", 10, rules=rules, jobs=1, showdowns=True)
    assert report.incidents == []
    assert report.wins >= 3


def test_the_bot_plays_a_match_against_the_sites_bot(server):
    command = [*RELAY, server.url, BOT, "--level", "beginner"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert re.search(r"(Won|Lost) \d+ to \d+", done.stdout), done.stderr


def test_the_bot_joins_a_friends_table(server):
    host = Player(server)
    table = host.create(length="deal")
    seat = host.sit(table)
    with subprocess.Popen([*RELAY, f"{server.url}/t/{table}", BOT]) as relay:
        assert seat.play_until(is_over)["seats"][1]["name"] == "My bot"
    assert relay.returncode == 0


def test_the_relay_fails_in_one_line(server):
    failed = subprocess.run([*RELAY, f"{server.url}/t/none", BOT], capture_output=True, text=True)
    (message,) = failed.stderr.splitlines()
    assert "404" in message
