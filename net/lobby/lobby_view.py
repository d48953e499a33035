"""What people in the lobby see of the tables and of each other."""

from collections.abc import Collection
from itertools import islice

from msgspec.structs import replace

from cardtable.net.clock import Alarm, Clock
from cardtable.net.protocol.messages import LobbyView, TableSummary
from cardtable.net.table.player import Player
from cardtable.net.table.table import Table

MAX_TABLES_SHOWN = 60
MAX_PEOPLE_SHOWN = 60
REFRESH_SECONDS = 0.25  # changes are gathered for this long, so a crowd costs little


class LobbyViews:
    def __init__(self, tables: Collection[Table], people: Collection[Player], clock: Clock) -> None:
        self._tables = tables
        self._people = people
        self._alarm = Alarm(clock)
        self._public: list[TableSummary] | None = None
        self._public_count = 0
        self._by_owner: dict[str, list[Table]] = {}

    def tables_changed(self) -> None:
        self._public = None
        self.people_changed()

    def people_changed(self) -> None:
        if not self._alarm.is_set:
            self._alarm.set(REFRESH_SECONDS, self._refresh)

    def show(self, player: Player) -> None:
        public = self._survey() if self._public is None else self._public
        own = {
            table.code: replace(table.summary(), yours=True)
            for table in self._by_owner.get(player.identity, ())
        }
        tables = (*own.values(), *(summary for summary in public if summary.code not in own))[
            :MAX_TABLES_SHOWN
        ]
        people = tuple(person.name for person in islice(self._people, MAX_PEOPLE_SHOWN))
        player.peer.send(LobbyView(tables, self._public_count, people, len(self._people)))

    def stop(self) -> None:
        self._alarm.cancel()

    def _refresh(self) -> None:
        for player in list(self._people):
            if player.table is None:
                self.show(player)

    def _survey(self) -> list[TableSummary]:
        self._by_owner = {}
        for table in self._tables:
            for _, seat in table.seating.people():
                self._by_owner.setdefault(seat.identity or "", []).append(table)
        public = [table for table in self._tables if not table.header.setup.private]
        public.sort(key=lambda table: (not table.seating.present, table.director is not None))
        self._public_count = len(public)
        self._public = [table.summary() for table in public[:MAX_TABLES_SHOWN]]
        return self._public
