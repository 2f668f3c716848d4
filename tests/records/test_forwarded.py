"""Records that have been through mail or a chat."""

import re
import textwrap

import pytest

from tests.games import played_game
from undercut.records.lines import RecordError
from undercut.records.reader import read_record
from undercut.records.writer import write_record
from undercut.rules.settings import read_rules

RULES = "traditional target=25 knock_limit=9 gin_bonus=20 undercut_bonus=10 next_dealer=winner"
GAME = played_game(6, read_rules(RULES), names=('Jo "Gin" O’Neil', '"\\' * 20))
TEXT = write_record(GAME)


def at_spaces(line, width):
    return textwrap.wrap(line, width, break_long_words=False)


def anywhere(line, width):
    return [line[start : start + width] for start in range(0, len(line), width)]


def folded(text, fold, width):
    return "\n".join(part for line in text.split("\n") for part in fold(line, width) or [""])


def quoted(text, marks="> "):
    return textwrap.indent(text, marks)


@pytest.mark.parametrize("fold", [at_spaces, textwrap.wrap, anywhere])
def test_folding_at_any_width_from_60(fold):
    for width in range(60, 101):
        for text in (
            folded(TEXT, fold, width),
            quoted(folded(TEXT, fold, width)),
            folded(quoted(TEXT), fold, width),
            folded(quoted(TEXT, "> " * 5), fold, width),
        ):
            assert read_record(text.encode()) == GAME, text


@pytest.mark.parametrize(
    "sent",
    [
        "[12:02] Name: " + TEXT,
        "\u200e[25/12/2026, 12:02:33] Mum: \u200e```" + TEXT.strip() + "```",
        "12/25/26, 12:02 PM - Sam: " + TEXT,
        "Sam wrote: " + TEXT.replace("Undercut 1", "Undercut\n1"),
        "```text\n" + TEXT + "```",
        "`" + TEXT.strip() + "`\u200e",
        "\u200e" + TEXT,
        TEXT.replace("\ndeal ", "\n[12:03] Name: deal "),
        'Subject: [Format "Undercut 1"]\n' + TEXT,
        *(
            re.sub(r' "(.*)"\]', rf" {start}\1{end}]", TEXT).replace(r"\"Gin", rf"\{start[0]}Gin")
            for start, end in ("„“", ("« ", " »"), ("«\u202f", "\u00a0»"), "»«")
        ),
    ],
    ids=lambda sent: ascii(sent[:24]),
)
def test_chats_and_other_countries_quotes(sent):
    assert read_record(sent.encode()) == GAME


def test_a_change_to_a_folded_record_fails_on_the_line_that_it_belongs_to():
    lines = ("Hello\n[12:02] Name: " + folded(TEXT, anywhere, 60)).split("\n")

    def blamed(index, *instead):
        with pytest.raises(RecordError) as failure:
            read_record("\n".join([*lines[:index], *instead, *lines[index + 1 :]]).encode())
        return int(re.match(r"line (\d+)", str(failure.value))[1]) - 1

    def first(start):
        return next(index for index, line in enumerate(lines) if line.startswith(start))

    for start in ("commit", "secret", "[Rules"):
        rest = first(start) + 1
        assert blamed(rest, "00" + lines[rest][2:]) == blamed(rest) == first(start)
    assert blamed(first("commit") + 1, lines[first("commit") + 1], "0") == first("commit")
    assert blamed(first("[Date"), '[Date "2026') == first("[Date")
    assert blamed(first("stock"), lines[first("stock")], "AS") == first("stock")
    assert blamed(first("score"), "score 1 1") == first("score")
    # The check's second line starts with the deal's 28th move.
    assert blamed(first("check") + 1, "77" + lines[first("check") + 1][2:]) == first("stock") + 29


def test_two_games_from_a_chat_are_not_taken_for_one():
    with pytest.raises(RecordError, match="A file holds one game"):
        read_record(f"Sam: {TEXT}{TEXT}".encode())
