"""A profile's seats, at open tables and in the store, when the profile changes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cardtable.net.lobby.tables import Tables
from cardtable.net.store import Store
from cardtable.net.table import codes
from cardtable.net.table.table import Table


class Seats:
    def __init__(self, store: Store, tables: Tables) -> None:
        self._store = store.club
        self._tables = tables

    @asynccontextmanager
    async def passing(self, old: str, new: str, name: str | None = None) -> AsyncIterator[None]:
        """Around the write that makes one profile's things another's.

        The open tables go first, so that none writes a result for `old` afterwards.
        """
        tables = list(self._tables.by_code.values())
        self._tables.reassign(old, new, name)
        await _written(tables)
        await self._store.pass_games(old, new, name)
        yield
        self._tables.reassign(old, new, name)  # any that was read from the store meanwhile

    async def renew_rejoin_codes(self, profile: str) -> None:
        """A device that has left the profile may have seen them."""
        await self._store.renew_rejoin_codes(profile, codes.rejoin_code)
        for table in self._tables.index.holding(profile):
            for number in table.seating.owned_by(profile):
                table.seating.seat(number).rejoin_code = codes.rejoin_code()
            table.guard.run(table.changed)


async def _written(tables: list[Table]) -> None:
    for table in [table for table in tables if table.write_queue.busy]:
        while table.write_queue.busy:
            await asyncio.sleep(0.005)
