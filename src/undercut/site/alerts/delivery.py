"""Encrypts alerts and hands them to push services. It runs in a worker, and loads its own tools."""

import asyncio
import time
from typing import Literal, NamedTuple

TIMEOUT = 8.0
_SIGNED_FOR = 12 * 3600

# `busy` was certainly not delivered. `failed` may have been, or never will be.
Fate = Literal["sent", "gone", "busy", "failed"]


class Parcel(NamedTuple):
    """One alert for one device."""

    service: str
    endpoint: str
    public_key: str
    auth: str
    # The site's address.
    sender: str
    content: bytes
    # Seconds for which it is still worth delivering.
    lasts: int


def deliver(signing_key: str, parcels: list[Parcel]) -> list[Fate]:
    return asyncio.run(_deliver(signing_key, parcels))


async def _deliver(signing_key: str, parcels: list[Parcel]) -> list[Fate]:
    import aiohttp
    from py_vapid import Vapid
    from pywebpush import WebPusher

    signer = Vapid.from_string(signing_key)
    # Its check of the sender's address would refuse one with a port.
    signer.conf["no-strict"] = True

    async def send(session: aiohttp.ClientSession, parcel: Parcel) -> Fate:
        keys = {"p256dh": parcel.public_key, "auth": parcel.auth}
        body = WebPusher({"endpoint": parcel.endpoint, "keys": keys}).encode(parcel.content)["body"]
        claims = {
            "aud": parcel.service,
            "sub": parcel.sender,
            "exp": int(time.time()) + _SIGNED_FOR,
        }
        headers = {"TTL": str(parcel.lasts), "Urgency": "high", "Content-Encoding": "aes128gcm"}
        try:
            # A redirect could lead anywhere.
            async with session.post(
                parcel.endpoint,
                data=body,
                headers=headers | signer.sign(claims),
                allow_redirects=False,
            ) as answer:
                return _fate_of(answer.status)
        except aiohttp.ClientConnectorError:
            return "busy"
        except (aiohttp.ClientError, TimeoutError):
            return "failed"

    # With no limit in all, a service that hangs can't take the connections that others need.
    connector = aiohttp.TCPConnector(limit=0, limit_per_host=100)
    async with aiohttp.ClientSession(
        connector=connector, timeout=aiohttp.ClientTimeout(TIMEOUT)
    ) as session:
        return await asyncio.gather(*(send(session, parcel) for parcel in parcels))


def _fate_of(status: int) -> Fate:
    if status in (404, 410):
        return "gone"
    if status in (429, 500, 503):
        return "busy"
    return "sent" if 200 <= status < 300 else "failed"
