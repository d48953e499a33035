"""What everyone is told of the club itself: its name, its notice, announcements, and who runs it."""

import asyncio

from cardtable.net.lobby.people.presence import Presence
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.protocol.messages import Message
from cardtable.net.protocol.organising import ClubInfo, ClubInfoChanged, StopPlanned
from cardtable.net.store.organising import Overview
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.table.services import Services

WINDOWS_A_TURN = 100  # of the event loop: each is a system call


class ClubNews:
    def __init__(self, services: Services, presence: Presence, name: str) -> None:
        self.alert_ways: tuple[str, ...] = ()
        self._store, self._presence, self.name = services.store.organising, presence, name
        self.stops_at: float | None = None  # by the host's clock
        self._clock = services.clock
        self._overview = Overview(set(), "", 0)
        self._refreshing = asyncio.Lock()

    def is_organiser(self, identity: str) -> bool:
        return identity in self._overview.organisers

    def info_for(self, visitor: Visitor) -> ClubInfo:
        """It is noted as told."""
        organiser, (_, notice, reports) = self.is_organiser(visitor.identity), self._overview
        visitor.club_info = ClubInfo(self.name, notice, organiser, reports * organiser, self.alert_ways)
        return visitor.club_info

    async def refresh(self) -> None:
        async with self._refreshing:
            self._overview = await self._store.overview()
            for count, window in enumerate(self._presence.all_windows(), 1):
                if window in self._presence and window.club_info != (info := self.info_for(window)):
                    window.peer.send(ClubInfoChanged(info))
                if not count % WINDOWS_A_TURN:
                    await asyncio.sleep(0)

    async def tell_everyone(self, message: Message) -> None:
        for count, window in enumerate(self._presence.all_windows(), 1):
            window.peer.send(message)
            if not count % WINDOWS_A_TURN:
                await asyncio.sleep(0)

    def warn_of_stop(self, newcomer: Visitor) -> None:
        if self.stops_at is not None:
            newcomer.peer.send(StopPlanned(max(0, round(self.stops_at - self._clock.time()))))

    def reassign(self, change: ProfileChange) -> None:
        if self.is_organiser(change.old):
            self._overview.organisers.remove(change.old)
            self._overview.organisers.update(() if change.name else (change.new,))
