"""Does what `cardtable admin` asks of a running host."""

from cardtable.net.host.admin import Entry, Request
from cardtable.net.host.gate import Gate
from cardtable.net.host.sightings import Sighting
from cardtable.net.lobby import Lobby, Visitor
from cardtable.net.store import Store


class Owner:
    def __init__(self, store: Store, lobby: Lobby, gate: Gate) -> None:
        self._store = store
        self._lobby = lobby
        self._gate = gate

    async def obey(self, request: Request) -> list[Entry]:
        if request.departed:
            return [_entry(seen, seen.names[-1], None) for seen in self._gate.sightings.departed]
        if request.reload_bans:
            self._gate.banned = frozenset(ban.who for ban in await self._store.bans())
        entries = {visitor: self._entry_of(visitor) for visitor in self._lobby.visitors}
        for visitor, entry in entries.items():
            # Guests who are here already are not the one who was banned, so they stay.
            if self._gate.banned & {entry.identity, entry.computer, entry.address}:
                visitor.peer.dismiss("banned")
            elif request.remove and entry.is_known_as(request.remove):
                visitor.peer.dismiss("removed")
        return list(entries.values())

    def _entry_of(self, visitor: Visitor) -> Entry:
        table = visitor.table.code if visitor.table else None
        return _entry(self._gate.sightings.of(visitor.peer), visitor.name, table)


def _entry(seen: Sighting, name: str, table: str | None) -> Entry:
    return Entry(
        name, seen.door, seen.address, seen.identity, table, seen.computer, tuple(seen.names), seen.tag
    )
