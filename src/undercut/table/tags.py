"""Short marks that tell apart people of one name."""

from hashlib import sha256
from unicodedata import normalize


def person_key(player: str) -> str:
    """Not their id, so that nothing of theirs is left in it when they delete themselves."""
    return sha256(player.encode()).hexdigest()[:16]


def tag_of(player: str) -> str:
    """It stays with a player through any change of name, and can't be chosen."""
    return person_key(player)[:4]


def plain_name(name: str) -> str:
    """The same for names that differ only in case or in the form of their letters."""
    return normalize("NFKC", name).casefold()
