"""Keeps a person's name from being taken for one of our bots."""

import re
import unicodedata
from functools import lru_cache

from undercut.bots.levels import BOT_NAMES

# Digits, and Cyrillic, Greek and small capital letters, with the Latin ones that they pass for.
_ALIKE = str.maketrans(
    "01!|i345аԁвеёіїӏкмпнорстухѕυαβεζικμνορτχᴀʙᴄᴅᴇɢɪʟᴍɴᴏᴘʀꜱᴛᴜʏᴢ",
    "olllleasadbeelllkmnhopctyxsuabezlkmnoptxabcdegllmnoprstuyz",
)


def _skeleton(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.strip("!")).casefold().translate(_ALIKE)
    return "".join(filter(str.isalpha, plain)).replace("rn", "m")


_NAMES, _LEVELS = ("|".join(map(_skeleton, words)) for words in (BOT_NAMES.values(), BOT_NAMES))
_STAND_IN = _skeleton("stand-in")
_OURS = re.compile(
    f"^(?:the)?(?:{_NAMES}|{_STAND_IN}|bot)$|^(?:the)?(?:{_NAMES}|{_LEVELS}|{_STAND_IN}|undercut)+(?:the)?bot"
)


@lru_cache(4096)
def is_like_a_bot(name: str) -> bool:
    return _OURS.search(_skeleton(name)) is not None
