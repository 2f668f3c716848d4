"""SQLite keeps anything in any column. This makes such values fit to be read and stored again."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import BigInteger, Column, Connection, Double, Text


@contextmanager
def reading_any_text(connection: Connection) -> Iterator[None]:
    """Text that isn't UTF-8 comes as bytes, where it would fail the whole query."""
    driver = connection.connection.dbapi_connection
    if not isinstance(driver, sqlite3.Connection):
        yield
        return
    usual, driver.text_factory = driver.text_factory, _text_or_bytes
    try:
        yield
    finally:
        driver.text_factory = usual


def as_text(value: object) -> str:
    """What either database would refuse is spelled out, so that nothing is lost."""
    text = value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)
    return text.replace("\0", r"\x00")


def fit_for(column: Column[Any], value: object) -> object:
    """The value if PostgreSQL would take it. A number that it wouldn't becomes 0."""
    if value is None:
        return None
    if isinstance(column.type, Text):
        return as_text(value)
    if isinstance(column.type, Double):
        return value if isinstance(value, int | float) else 0.0
    limit = 2**63 if isinstance(column.type, BigInteger) else 2**31
    return value if isinstance(value, int) and -limit <= value < limit else 0


def _text_or_bytes(stored: bytes) -> str | bytes:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored
