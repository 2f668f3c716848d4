"""A new table's options, from a program or from the home page's form."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from undercut.bots.levels import DEFAULT_LEVEL, LEVELS
from undercut.rules.errors import MalformedError
from undercut.rules.settings import PRESETS, STANDARD, Length, Rules, make_rules, read_setting
from undercut.table.terms import Terms


class TableRequest(BaseModel):
    """The options of a new table."""

    model_config = ConfigDict(extra="forbid", strict=True)

    opponent: Literal["bot", "friend"]
    level: Annotated[str, Field(json_schema_extra={"enum": [*LEVELS]})] = DEFAULT_LEVEL
    length: Length = "match"
    rules: Annotated[str, Field(json_schema_extra={"enum": [*PRESETS]})] = STANDARD.preset
    settings: Annotated[dict[str, Any], Field(description="House rules over the preset")] = {}
    clock: Annotated[int | None, Field(ge=5, le=600, description="Seconds a turn")] = None
    aids: bool = True
    watch: Annotated[bool, Field(description="False refuses watchers")] = True

    def checked(self) -> tuple[str | None, Rules, Terms]:
        """The bot's level, if there is a bot; the rules; and the terms."""
        if self.level not in LEVELS:
            known = ", ".join(LEVELS)
            raise MalformedError(f"level must be one of {known}, not {self.level!r:.40}.")
        return (
            self.level if self.opponent == "bot" else None,
            make_rules(self.rules, self.settings, self.length),
            Terms(self.clock, self.aids, watch=self.watch),
        )


class SetupForm(BaseModel):
    """The home page's form. Any other field is a house rule, which the rules check by name."""

    model_config = ConfigDict(extra="allow")

    name: str = ""
    opponent: Literal["bot", "friend"] = "bot"
    level: str = DEFAULT_LEVEL
    length: Length = "match"
    rules: str = STANDARD.preset
    clock: Annotated[int, Field(ge=0, le=600, multiple_of=5)] = 0
    aids: bool = True
    watch: bool = True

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
            watch=self.watch,
        )
