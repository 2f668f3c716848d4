"""A record's lines, however an editor or a mail program has treated them."""

import math
import re
from typing import NamedTuple

from charset_normalizer import from_bytes

from undercut.rules.errors import GinError

MAX_RECORD_BYTES = 1_000_000

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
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
    # No threshold: cards, digests and odd names look like noise, and must not rule text out.
    # Many short samples, so that names and a greeting don't outweigh the rest.
    found = from_bytes(
        content, steps=16, chunk_size=32, threshold=math.inf, cp_isolation=_ENCODINGS
    ).best()
    if found is None:
        raise Line(1, "").error("This isn't an Undercut record, or it needs saving as UTF-8 text.")
    return str(found)
