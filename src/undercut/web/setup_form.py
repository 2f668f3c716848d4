"""The home page's form."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from undercut.bots.levels import DEFAULT_LEVEL
from undercut.rules.settings import STANDARD, Length, read_setting
from undercut.web.api import TableRequest


class SetupForm(BaseModel):
    # Any other field is a house rule, which the rules check by name.
    model_config = ConfigDict(extra="allow")

    name: str = ""
    opponent: Literal["bot", "friend"] = "bot"
    level: str = DEFAULT_LEVEL
    length: Length = "match"
    rules: str = STANDARD.preset
    clock: Annotated[int, Field(ge=0, le=600, multiple_of=5)] = 0
    aids: bool = True

    def table_request(self) -> TableRequest:
        typed = self.model_extra or {}
        return TableRequest(
            opponent=self.opponent,
            level=self.level,
            length=self.length,
            rules=self.rules,
            settings={name: read_setting(str(text)) for name, text in typed.items() if text},
            # A bot is never kept waiting, so it needs no clock.
            clock=self.clock if self.clock and self.opponent == "friend" else None,
            aids=self.aids,
        )
