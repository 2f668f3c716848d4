"""What a player may be called."""

import unicodedata

from undercut.rules.errors import MalformedError

MAX_NAME_LENGTH = 40
DEFAULT_NAME = "Guest"
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def clean_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > MAX_NAME_LENGTH:
        raise MalformedError(f"A name can have at most {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_OVERRIDES for c in name):
        raise MalformedError("A name can't hold control characters.")
    return name or DEFAULT_NAME
