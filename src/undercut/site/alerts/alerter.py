"""Decides whether an alert is still wanted, and has it sent at most once."""

from functools import partial

from msgspec import json
from msgspec.structs import replace

from undercut.cluster.node import Node
from undercut.site.alerts.delivery import Fate, Parcel
from undercut.site.alerts.endpoints import service_of
from undercut.site.alerts.notices import Notice, content_of, notices_for, still_holds
from undercut.site.alerts.sender import Sender
from undercut.site.play.rooms import Rooms
from undercut.store.follow_ups import FollowUp, FollowUps
from undercut.store.subscriptions import Subscription, Subscriptions
from undercut.table.events import Event
from undercut.table.presence import SLOW_CALL_AFTER
from undercut.table.refusal import RefusedError
from undercut.table.state import Table
from undercut.table.tournament import COME_WITHIN

_ALERT = "alert"
# Long enough for a dead line to be found out, or for a page to take its player to their table.
SECOND_LOOK = 20.0
# Seconds before each further try.
RETRIES = (30.0, 300.0, 1800.0)


class Alerter:
    """The job is struck off before the sending, so a crash can lose an alert but not repeat it."""

    def __init__(
        self,
        subscriptions: Subscriptions,
        follow_ups: FollowUps,
        rooms: Rooms,
        node: Node,
        also: str | None,
    ) -> None:
        self._subscriptions = subscriptions
        self._stored = follow_ups
        self._rooms = rooms
        self._node = node
        self._also = also
        self._sender = Sender(subscriptions, node)
        # A game that ends with nobody there has news for both seats.
        rooms.planners += [partial(self._plan, seat) for seat in (0, 1)]
        node.follow_ups.handle(_ALERT, self._alert)

    def _plan(self, seat: int, table: Table, event: Event) -> FollowUp | None:
        for notice in notices_for(table, event):
            if notice.seat == seat and table.seats[seat].person:
                return self._job(notice, SECOND_LOOK if notice.kind == "round" else None)
        return None

    def _job(self, notice: Notice, delay: float | None) -> FollowUp:
        subject = f"{notice.table} {notice.seat} {notice.step} {notice.token or ''}".strip()
        job = self._node.follow_ups.planned(_ALERT, subject, json.encode(notice).decode())
        return job._replace(due=self._node.clock.now() + delay) if delay else job

    async def _alert(self, job: FollowUp) -> None:
        notice = json.decode(job.details, type=Notice)
        try:
            table = await self._rooms.table(notice.table)
        except RefusedError as error:
            if error.code not in ("damaged", "not_found"):
                raise
            await self._stored.finish(job)
            return
        devices, nodes = await self._devices_for(notice, table), set(table.seats[notice.seat].nodes)
        is_looking = bool(devices and nodes - await self._node.membership.dead_among(nodes))
        if is_looking and not job.failures:
            await self._stored.postpone(job, self._node.clock.now() + SECOND_LOOK)
        elif await self._stored.finish(job) and not is_looking:
            for device in devices:
                self._send(notice, table, device)

    async def _devices_for(self, notice: Notice, table: Table) -> list[Subscription]:
        player = table.seats[notice.seat].person
        if not (player and still_holds(notice, table)):
            return []
        theirs = await self._subscriptions.of_player(player)
        return [device for device in theirs if notice.token in (None, device.token)]

    def _send(self, notice: Notice, table: Table, device: Subscription) -> None:
        if service := service_of(device.endpoint, self._also):
            lasts = SLOW_CALL_AFTER if table.terms.is_slow else COME_WITHIN
            parcel = Parcel(
                service,
                device.endpoint,
                device.public_key,
                device.auth,
                device.origin,
                content_of(notice, table),
                int(lasts),
            )
            self._sender.post(parcel, partial(self._afterwards, notice, device))

    async def _afterwards(self, notice: Notice, device: Subscription, fate: Fate) -> None:
        if fate == "gone":
            await self._subscriptions.remove(device.token, device.endpoint)
        elif fate == "busy" and notice.tries < len(RETRIES):
            again = replace(notice, token=device.token, tries=notice.tries + 1)
            await self._stored.add(self._job(again, RETRIES[notice.tries]))
