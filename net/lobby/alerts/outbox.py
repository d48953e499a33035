"""Sends the stored alerts, one at a time for each server, to those who are not looking."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial
from typing import Protocol

from cardtable.net.clock import DAY_SECONDS, Alarm
from cardtable.net.club.alert import Alert
from cardtable.net.lobby.people.presence import Presence
from cardtable.net.rate_limit import RateLimit
from cardtable.net.store import StoreError
from cardtable.net.store.alert_queue import WARNING_SECONDS
from cardtable.net.store.alerts import Queued
from cardtable.net.table.services import Services

START_SECONDS = 3  # for those who were here to come back after a restart
RETRY_SECONDS = (2, 5, 10, 20, 30, 60, 120, 300)  # after each failure; the last goes on
LOOKING_SECONDS = 10  # between looks at whether someone has gone
HOUR = 3600
ALERTS_A_DAY = 200  # for each profile and way; the rest wait

log = logging.getLogger("cardtable")


class AlertServers(Protocol):
    """Those that the owner has named."""

    @property
    def ways(self) -> Sequence[str]:
        """To players."""

    @property
    def channels(self) -> Sequence[str]:
        """Their ids, each of which is a way too."""

    def topic_url(self, topic: str) -> str: ...

    async def send(self, way: str, target: str, alert: Alert) -> bool:
        """Whether the server has taken it. It never blocks the loop, and always ends."""


class AlertOutbox:
    def __init__(self, services: Services, presence: Presence) -> None:
        self.servers: AlertServers | None = None
        self._services, self._store, self._presence = services, services.store.alerts, presence
        self._alarms: dict[str, Alarm] = {}  # by way, once it has begun
        self._working: dict[str, asyncio.Task[None]] = {}
        self._stirred: set[str] = set()  # ways that may have a new alert
        self._failing: set[str] = set()
        self._sent: set[str] = set()  # and not yet noted so, for a disk that is failing
        self._daily = RateLimit(ALERTS_A_DAY, DAY_SECONDS, services.clock.time)
        self._start = Alarm(services.clock)
        self._tidied: int | None = None

    @property
    def channels(self) -> Sequence[str]:
        return self.servers.channels if self.servers else ()

    def start(self, servers: AlertServers) -> None:
        def begin() -> None:
            self._alarms = {way: Alarm(self._services.clock) for way in (*servers.ways, *servers.channels)}
            self.look()

        self.servers = servers
        self._start.set(START_SECONDS, begin)

    async def stop(self) -> None:
        for alarm in (self._start, *self._alarms.values()):
            alarm.cancel()
        self._alarms = {}
        if working := list(self._working.values()):
            for task in working:
                task.cancel()
            await asyncio.wait(working)

    def look(self) -> None:
        """Call it after a write that may have added an alert."""
        for way in self._alarms:
            self._look_at(way)

    def _look_at(self, way: str) -> None:
        self._stirred.add(way)
        if way not in self._working:
            self._working[way] = asyncio.create_task(self._work(way))

    async def _work(self, way: str) -> None:
        uptime, wait = self._services.uptime, float(HOUR)
        try:
            await self._tidy()
            while way in self._stirred:
                self._stirred.remove(way)
                if isinstance(first := await self._store.first_due(way, uptime.now()), Queued):
                    await self._attend(way, first)
                    self._stirred.add(way)
                else:
                    wait = HOUR if first is None else min(uptime.until(first) + 0.01, HOUR)
        except StoreError as error:
            log.error("%s", error)
            wait = RETRY_SECONDS[3]
        finally:
            del self._working[way]
        self._alarms[way].set(wait, partial(self._look_at, way))

    async def _tidy(self) -> None:
        if (now := int(self._services.date())) >= (self._tidied or 0) + HOUR:
            await self._store.tidy(now, retry=self._tidied is None)
            self._tidied = now

    async def _attend(self, way: str, queued: Queued) -> None:
        assert self.servers
        alert, tries = None if queued.id in self._sent else self._as_it_stands(queued), queued.tries
        wait = self._wait_for(way, queued, alert) if alert else None
        if alert and wait == 0:
            taken = await self.servers.send(
                way, queued.subscription.target if queued.subscription else "", alert
            )
            self._note_server(way, taken)
            wait, tries = None if taken else RETRY_SECONDS[min(tries, len(RETRY_SECONDS) - 1)], tries + 1
            if taken:
                self._sent.add(queued.id)
                self._daily.charge((way, queued.profile))
        if wait is None:
            await self._store.settle(queued.id)
            self._sent.discard(queued.id)
        else:
            await self._store.postpone(queued.id, self._services.uptime.now() + wait, tries)

    def _wait_for(self, way: str, queued: Queued, alert: Alert) -> int | None:
        """The seconds for which to hold it back. None if the player has it before their eyes."""
        if not queued.game:
            return 0
        if alert.kind in ("move", "deadline") and (off := self._services.seconds_off(queued.profile)):
            return min(off, HOUR)  # they may come back early
        if alert.kind == "deadline" and alert.seconds > WARNING_SECONDS:
            return alert.seconds - WARNING_SECONDS
        if windows := self._presence.windows(self._services.speakers.of(queued.profile)):
            at_the_table = any(window.table and window.table.code == alert.table for window in windows)
            return None if at_the_table and alert.kind != "deadline" else LOOKING_SECONDS
        return round(self._daily.wait((way, queued.profile)))

    def _as_it_stands(self, queued: Queued) -> Alert | None:
        """None if it is no longer so."""
        if queued.kind == "announcement":
            return Alert(queued.kind, text=queued.about)
        if not (wish := queued.subscription) or wish.confirmed == (queued.kind == "confirmation"):
            return None
        alert = Alert(queued.kind, wish.language, wish.stop_code, text=wish.code)
        if queued.kind == "invitation":
            one = queued.invitation
            return one and alert._replace(game=one.game, table=one.code, names=(one.name,))
        return self._about_game(alert, queued) if queued.about else alert

    def _about_game(self, alert: Alert, queued: Queued) -> Alert | None:
        if not queued.game:
            return None
        header, winners, turn = queued.game.header, queued.game.winners or (), queued.turn
        own = {n: seat for n, seat in header.people if seat.identity == queued.profile and not seat.left}
        others = tuple(seat.name for n, seat in enumerate(header.seats) if seat and n not in own)
        alert = alert._replace(game=header.setup.game, table=header.code, names=others)
        if alert.kind == "end":
            names = tuple(header.names[seat] for seat in winners)
            unseen = any(not seat.saw_end for seat in own.values())
            return alert._replace(won=not own.keys().isdisjoint(winners), winners=names) if unseen else None
        if alert.kind == "round":
            return alert if own and queued.game.winners is None else None
        if alert.kind == "question":
            return alert if any(map(header.asks, own)) else None
        if not turn or turn.mover not in own or own[turn.mover].gone_since is not None:
            return None
        seconds = self._services.deadline(header, turn) - self._services.uptime.now()
        return alert._replace(seconds=seconds) if seconds > 0 else None

    def _note_server(self, way: str, taken: bool) -> None:
        if not taken and way not in self._failing:
            log.warning("an alert could not be sent by %s; it will be tried again", way)
        (self._failing.discard if taken else self._failing.add)(way)
