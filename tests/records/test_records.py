import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games import played_game
from tests.rules.strategies import any_rules
from tests.server import run_undercut
from undercut.records.lines import MAX_RECORD_BYTES, RecordError
from undercut.records.reader import read_record
from undercut.records.writer import write_record
from undercut.rules.settings import read_rules

GAME = played_game(3, read_rules("tournament target=40"), names=("zoë", "south"))
TEXT = write_record(GAME)
LINES = TEXT.split("\n")
CARD = re.compile(r"\b[A2-9TJQK][CDHS]\b")


def failure_with(index, line):
    with pytest.raises(RecordError) as failure:
        read_record("\n".join([*LINES[:index], line, *LINES[index + 1 :]]).encode())
    return str(failure.value)


@settings(max_examples=15)
@given(any_rules, st.integers(0, 1000))
def test_a_game_survives_being_written_down(rules, seed):
    game = played_game(seed, rules, names=('"] [Rules "x', "back\\slash ♥"))
    assert read_record(write_record(game).encode()) == game


@pytest.mark.parametrize("moves", [0, 3, None])
def test_so_do_unfinished_and_resigned_games(moves):
    first = GAME.deals[0]
    resigned = GAME._replace(deals=(replace(first, moves=first.moves[:moves]),), resigned=1)
    for game in (resigned, GAME._replace(deals=()), GAME._replace(deals=(first,))):
        assert read_record(write_record(game).encode()) == game


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        TEXT.lower().encode(),
        re.sub(r"\bT([CDHS])\b", lambda found: f"10{found[1].lower()}", TEXT).encode(),
        TEXT.replace(" ", " \t\u00a0").replace("\n", " \n\n  ").encode(),
        (
            "Look at this:\n> " + TEXT.replace("\n", "\n> ") + "\n-- \n[cid:logo.png]\n1 attachment"
        ).encode(),
        re.sub(r'"(.*)"', r"“\1”", TEXT).encode(),
    ],
    ids=lambda saved: str(len(saved)),
)
def test_editors_and_mail_change_nothing(saved):
    assert read_record(saved) == GAME


@pytest.mark.parametrize(
    "name", ["Zoë", "李", "Ünal", "O’Neil €", "Иван", "محمد", "é" * 40, "♠♥♦♣" * 10, "😀" * 40]
)
def test_names_read_the_same_in_every_encoding(name):
    for names, deals in (((name, name), GAME.deals[:1]), ((name, "South"), ())):
        game = GAME._replace(names=names, deals=deals)
        # With and without a last newline, since only an even length can pass for UTF-16.
        for text in (write_record(game), write_record(game).strip()):
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
                assert read_record(text.encode(encoding)) == game, encoding
            if "?" not in name.encode("cp1252", "replace").decode("cp1252"):
                assert read_record(text.encode("cp1252")) == game


def test_bytes_that_fit_no_encoding_are_refused_with_the_remedy():
    with pytest.raises(RecordError, match=r"line 1: .*UTF-8"):
        read_record(b"\x81\xd8\xd8\x81\x8d")


def test_every_changed_card_fails_on_its_line():
    chance = random.Random(0)
    for index, line in enumerate(LINES):
        if cards := CARD.findall(line):
            card = chance.choice(cards)
            other = chance.choice([c for c in CARD.findall(TEXT) if c != card])
            assert failure_with(index, line.replace(card, other)).startswith(f"line {index + 1}:")


@pytest.mark.parametrize(
    ("pattern", "changed", "cause"),
    [
        (r"score (\d+)", r"score 1\1", "gives 'score"),
        (r"(result .*) \d+", r"\1 999", "gives 'result"),
        (r"(\d) draw ..", r"\1 take", "check|draw from the stock"),
        (r"(\d) knock", r"\1 discard", "check"),
        (r"commit .{8}", "commit 00000000", "commitment"),
        (r"secret .{8}", "secret 00000000", "commitment"),
        (r"random 1 -", "random 1 ab", "A bot adds no randomness"),
        (r"winner \d", "winner 2", "gives 'winner"),
        (r".Format .*", '[Format "Undercut 2"]', "Undercut 2"),
        (r".Rules .*", '[Rules "standard target=1"]', "target"),
        (r".Seat0 .*", r'[Seat0 "\\u001b[2J"]', "printable"),
    ],
)
def test_other_changes_fail_with_their_line_and_cause(pattern, changed, cause):
    index = next(i for i, line in enumerate(LINES) if re.match(pattern, line))
    message = failure_with(index, re.sub(pattern, changed, LINES[index]))
    assert re.match(f"line {index + 1}: .*({cause})", message), message


def test_a_record_that_is_cut_short_or_doubled_fails():
    for text in (*("\n".join(LINES[:end]) for end in range(len(LINES) - 1)), TEXT + TEXT):
        with pytest.raises(RecordError, match=r"line \d+"):
            read_record(text.encode())


@settings(max_examples=400)
@given(st.data())
def test_fuzzed_records_are_refused_or_mean_the_same_play(data):
    content = bytearray(TEXT.encode())
    pieces = st.binary(max_size=8) | st.sampled_from([line.encode() + b"\n" for line in LINES])
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(content)))
        content[start : start + data.draw(st.integers(0, 40))] = data.draw(pieces)
    try:
        game = read_record(bytes(content))
    except RecordError as error:
        assert re.match(r"line \d+: ", str(error))
    else:
        assert game.deals == GAME.deals


def test_the_verify_command(tmp_path):
    file = tmp_path / "game.txt"
    file.write_text(TEXT)
    assert run_undercut("verify", file).stdout.startswith(f"Verified: {len(GAME.deals)} deals")
    for content, cause in (
        (TEXT.replace("score ", "score 7", 1), "line "),
        (TEXT + " " * MAX_RECORD_BYTES, "at most 1,000,000 bytes"),
    ):
        file.write_text(content)
        failed = run_undercut("verify", file)
        assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
        assert cause in failed.stderr
    assert "Can't read" in run_undercut("verify", tmp_path).stderr
