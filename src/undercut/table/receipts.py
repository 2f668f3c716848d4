"""Remembers which messages were applied, so that a resent one changes nothing."""

from base64 import b64encode
from hashlib import blake2b

# An older message can't be applied twice either: its step is stale.
REMEMBERED = 1000
_WIDTH = 8


def receipt_for(seat: int, message_id: str) -> str:
    return b64encode(blake2b(f"{seat}{message_id}".encode(), digest_size=6).digest()).decode()


def with_receipt(receipts: str, receipt: str) -> str:
    return (receipts + receipt)[-REMEMBERED * _WIDTH :]
