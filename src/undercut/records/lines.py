"""A record's lines, however an editor or a mail program has treated them."""

import codecs
import re
from typing import NamedTuple

from undercut.rules.errors import GinError

MAX_RECORD_BYTES = 1_000_000

_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
# The look-behind keeps a run of returns from being scanned again from each of them.
_LINE_END = re.compile(r"(?<!\r)\r*\n|\r")
_MAIL_QUOTES = re.compile(r"^[>\s]+")
_OPENING = re.compile(r"\[\s*format\b", re.IGNORECASE)


class RecordError(GinError):
    pass


class Line(NamedTuple):
    number: int
    # With single spaces, and no mail quoting.
    text: str

    @property
    def words(self) -> list[str]:
        return self.text.lower().replace(",", " ").split()

    def error(self, cause: object) -> RecordError:
        return RecordError(f"line {self.number}: {cause}")


def lines_of(content: bytes) -> list[Line]:
    """From the format tag on, without blank lines. A greeting may come before it."""
    if len(content) > MAX_RECORD_BYTES:
        raise RecordError(f"A record can be at most {MAX_RECORD_BYTES:,} bytes.")
    raw = _LINE_END.split(_INVISIBLE.sub("", _decode(content)))
    tidied = (" ".join(_MAIL_QUOTES.sub("", text).split()) for text in raw)
    lines = [Line(number, text) for number, text in enumerate(tidied, 1) if text]
    for index, line in enumerate(lines):
        if _OPENING.match(line.text):
            return lines[index:]
    raise Line(1, "").error('This isn\'t an Undercut record: it has no [Format "Undercut 1"] line.')


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return content.decode("utf-32", "replace")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    if 0 in content[:2]:
        return content.decode("utf-16-le" if content[0] else "utf-16-be", "replace")
    try:
        return content.decode()
    except UnicodeDecodeError:
        # Notepad's "ANSI". Only names can be affected.
        return content.decode("cp1252", "replace")
