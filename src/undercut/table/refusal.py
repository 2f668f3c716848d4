"""How a command or a request is refused."""

from typing import Literal

RefusalCode = Literal[
    "unauthorized",
    "too_large",
    "unavailable",
    "stale",
    "illegal",
    "malformed",
    "rate_limited",
    "full",
    "expired",
    "damaged",
    "not_found",
    "forbidden",
]


class RefusedError(Exception):
    """Nothing changed."""

    def __init__(self, code: RefusalCode, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_after = retry_after
