"""Which recognised players the host keeps a name and settings for. The others play all the same."""

from contextlib import suppress

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.rate_limit import RateLimit
from cardtable.net.store import DamagedError, StoredPlayer
from cardtable.net.table.services import Services


class StoredPlayers:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._count = 0
        self._newcomers = RateLimit(services.limits.new_players_per_day, DAY_SECONDS, services.clock.time)
        self._stored: set[Visitor] = set()
        self._damaged: set[Visitor] = set()

    async def restore(self) -> None:
        await self._services.store.refresh_name_keys()
        await self.recount()

    async def recount(self) -> None:
        self._count = await self._services.store.count_players()

    async def load(self, visitor: Visitor) -> StoredPlayer | None:
        try:
            known = await self._services.store.player(visitor.identity) if visitor.recognised else None
        except DamagedError as damage:
            self._services.store.report(damage)
            self._damaged.add(visitor)
            return None
        if known:
            self._stored.add(visitor)
        return known

    def note_visit(self, visitor: Visitor) -> None:
        self._services.store.organising.note_visit(visitor.identity, int(self._services.date()))

    def make_room(self, visitor: Visitor) -> bool:
        """Whether their row may be written. A damaged one is not written over."""
        if visitor in self._stored:
            return True
        able = visitor.recognised and visitor.connected and visitor not in self._damaged
        if not able or not self.take_room(visitor.peer.address):
            return False
        self._stored.add(visitor)
        return True

    def take_room(self, address: str) -> bool:
        if self._count >= self._services.limits.players or not self._newcomers.take(address):
            return False
        self._count += 1
        return True

    async def name_of(self, profile: str) -> str:
        with suppress(DamagedError):
            return (await self._services.store.player(profile) or StoredPlayer()).name or ""
        return ""

    def forget(self, visitor: Visitor) -> None:
        self._stored.discard(visitor)
        self._damaged.discard(visitor)
