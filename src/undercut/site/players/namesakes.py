"""Tells apart rivals who go by one name."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from undercut.table.tags import plain_name


class Rival(NamedTuple):
    """Someone played against, as they were called at the time."""

    # As the tallies know them. A deleted player's games don't say whose they were.
    key: str | None
    name: str
    is_bot: bool = False


def numbered(listed: Iterable[Rival], others: Iterable[Rival]) -> dict[Rival, int]:
    """A number for each person who shares their name, even with a bot.

    They go by key, so that playing again changes none. The `listed` rivals come first, so that
    theirs are the same on every page, whichever `others` it shows.
    """
    by_name: dict[str, dict[Rival, None]] = defaultdict(dict)
    for rivals in (listed, others):
        for rival in sorted(rival for rival in rivals if rival.key):
            by_name[plain_name(rival.name)][rival] = None
    numbers: dict[Rival, int] = {}
    for namesakes in by_name.values():
        if len({rival.key for rival in namesakes}) > 1:
            people = [rival for rival in namesakes if not rival.is_bot]
            keys = list(dict.fromkeys(person.key for person in people))
            numbers |= {person: keys.index(person.key) + 1 for person in people}
    return numbers
