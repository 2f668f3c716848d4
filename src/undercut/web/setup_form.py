"""The home page's form."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from undercut.rules.settings import Length
from undercut.web.api import TableRequest


class SetupForm(BaseModel):
    name: str = ""
    opponent: Literal["bot", "friend"] = "bot"
    length: Length = "match"
    clock: Annotated[int, Field(ge=0, le=600, multiple_of=5)] = 0
    aids: bool = True

    def table_request(self) -> TableRequest:
        # A bot is never kept waiting, so it needs no clock.
        clock = self.clock if self.clock and self.opponent == "friend" else None
        return TableRequest(opponent=self.opponent, length=self.length, clock=clock, aids=self.aids)
