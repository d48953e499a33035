"""Bans and organisers' mutes: whom they fall on, and when they end."""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping
from math import inf

from cardtable.net.clock import Alarm
from cardtable.net.club.identities import guests_at, has_profile
from cardtable.net.lobby.chat import LobbyChat
from cardtable.net.lobby.people.presence import Presence
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.protocol.organising import Restricted, Restriction
from cardtable.net.store import Ban, StoreError
from cardtable.net.store.players import MUTED
from cardtable.net.table.player import Player
from cardtable.net.table.services import Services
from cardtable.net.table.table import Table

LOOK_SECONDS = 3600  # at the longest, while one is to end: the date may have been set meanwhile
RETRY_SECONDS = 30

log = logging.getLogger("cardtable")


class Restrictions:
    def __init__(self, services: Services, presence: Presence, chat: LobbyChat) -> None:
        # For a host's doors: to hear when each ban ends, and to name the computers that devices came from.
        self.on_bans: Callable[[Mapping[str, float]], None] = lambda _ends: None
        self.computers_of: Callable[[Collection[str]], set[str]] = lambda _devices: set()
        self.computer_of: Callable[[Visitor], str | None] = lambda _window: None
        self.bans: list[Ban] = []
        self._services, self._presence, self._chat = services, presence, chat
        self._ends: dict[str, float] = {}  # dates, by `who`
        self._banned_profiles: set[str] = set()
        self._alarm = Alarm(services.clock)
        self._ending: asyncio.Task[None] | None = None
        self._one_at_a_time = asyncio.Lock()

    async def reload(self) -> None:
        """Brings the doors and everyone who is here into line with the store."""
        async with self._one_at_a_time:
            store, now = self._services.store, int(self._services.date())
            bans = await store.bans()
            if any((ban.until or inf) <= now for ban in bans):
                await store.end_bans(now)
            self._banned_profiles = await store.club.banned_profiles() if bans else set()
            self.bans = [ban for ban in bans if (ban.until or inf) > now]
            self._ends = {ban.who: ban.until or inf for ban in self.bans}
        self._enforce()
        self._alarm.cancel()
        if (soonest := min(self._ends.values(), default=inf)) < inf:
            self._alarm.set(min(soonest - self._services.date(), LOOK_SECONDS), self._begin_ending)

    def stop(self) -> None:
        self._alarm.cancel()
        if self._ending:
            self._ending.cancel()

    def note_mute(self, window: Visitor) -> bool:
        """Returns whether that has changed. Leaving out a key, or taking a new token, dodges nothing."""
        own = [window.speaker, *window.aliases, *[guests_at(window.peer.address)] * (not window.recognised)]
        if computer := self.computer_of(window):
            own.append(self._services.speakers.of(computer))
        before, window.muted_until = window.muted_until, max(self._ends.get(MUTED + one, 0) for one in own)
        return window.muted_until != before

    def keeps_out(self, identity: str) -> bool:
        return identity in self._ends or identity in self._banned_profiles

    async def targets(self, how: Restriction, identity: str) -> list[str]:
        """A guest's address is not banned whole, since the rest of the club may share it."""
        speakers, devices = self._services.speakers, await self._devices_of(identity)
        address = speakers.sanction(speakers.of(identity)).address
        guests = [guests_at(address)] if address else []
        computers = sorted(self.computers_of(devices))
        if how == "ban":
            return [*devices, *guests, *computers]
        voices = map(speakers.of, dict.fromkeys([identity, *devices, *computers]))
        return [MUTED + one for one in (*voices, *guests)]

    async def rows_on(self, profile: str) -> list[str]:
        """Of each ban or mute on that member."""
        devices = await self._devices_of(profile)
        own = {*devices, *(MUTED + self._services.speakers.of(one) for one in (profile, *devices))}
        return [who for rows in self.listed().values() if own.intersection(rows) for who in rows]

    def listed(self) -> dict[Restricted, list[str]]:
        """Each with its rows."""
        rows: dict[tuple[bool, str, int], list[Ban]] = {}
        for ban in self.bans:
            rows.setdefault((ban.is_mute, ban.name or ban.who, ban.since), []).append(ban)
        return {
            Restricted(
                self._services.speakers.of(bans[0].who), "mute" if mute else "ban", name, since, bans[0].until
            ): [ban.who for ban in bans]
            for (mute, name, since), bans in rows.items()
        }

    async def _devices_of(self, identity: str) -> list[str]:
        if not has_profile(identity):
            return [identity]
        household = await self._services.store.club.household(identity)
        return [device.identity for device in household.devices] or [identity]

    def _is_banned(self, player: Player) -> bool:
        """Other guests who are here already are not the one who was banned, so they stay."""
        own = {player.peer.identity, player.peer.address}
        return self.keeps_out(player.identity) or not own.isdisjoint(self._ends)

    def _enforce(self) -> None:
        self.on_bans({who: end for who, end in self._ends.items() if not who.startswith(MUTED)})
        self._chat.withdraw(self._is_banned)
        for window in self._presence.all_windows():
            if self._is_banned(window):
                window.peer.dismiss("banned")
            elif self.note_mute(window) and window.table:
                window.table.do(Table.renamed, window)

    def _begin_ending(self) -> None:
        async def end() -> None:
            try:
                await self.reload()
            except StoreError as error:
                log.error("%s", error)
                self._alarm.set(RETRY_SECONDS, self._begin_ending)

        self._ending = asyncio.create_task(end())
