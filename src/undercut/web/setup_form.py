"""The home page's form."""

from typing import Literal

from pydantic import BaseModel

from undercut.rules.settings import Length
from undercut.web.api import TableRequest


class SetupForm(BaseModel):
    name: str = ""
    opponent: Literal["bot", "friend"] = "bot"
    length: Length = "match"

    def table_request(self) -> TableRequest:
        return TableRequest(opponent=self.opponent, length=self.length)
