"""A host's deal of the day: one try for each profile, and the board."""

import asyncio
from datetime import date, datetime, time, timedelta
from functools import cached_property

from msgspec.structs import replace

from cardtable.net.daily import daily_setup, day_seed
from cardtable.net.lobby.joining import Joining
from cardtable.net.lobby.people.quotas import Quotas
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.tables import Tables
from cardtable.net.protocol.daily import DailyBoards
from cardtable.net.protocol.intents import Pace
from cardtable.net.refusal import refuse_unless
from cardtable.net.table.player import kept_key
from cardtable.net.table.runner import TableRunner
from cardtable.net.table.services import Services

KEY_FILE = "daily.key"


class DailyDeals:
    def __init__(self, services: Services, tables: Tables, joining: Joining, quotas: Quotas) -> None:
        self._services, self._tables, self._joining, self._quotas = services, tables, joining, quotas
        self._store = services.store.daily
        self._one_at_a_time = asyncio.Lock()  # or two windows could each find that there is no try yet
        self._unstored: list[TableRunner] = []  # tries that the store may not know of

    @cached_property
    def _key(self) -> bytes:
        return kept_key(self._services.store.folder / KEY_FILE, "today's deal")

    async def send_boards(self, visitor: Visitor) -> None:
        refuse_unless(self._services.place == "host", "not_now")
        self._quotas.pages.spend(visitor)
        now = self._services.date()
        day = date.fromtimestamp(now)
        left = datetime.combine(day + timedelta(1), time()).timestamp() - now
        today = await self._store.board(day, visitor.identity)
        yesterday = await self._store.board(day - timedelta(1), visitor.identity)
        visitor.peer.send(DailyBoards(today, yesterday, round(left)))

    async def play(self, visitor: Visitor, pace: Pace) -> None:
        """Deals today's game, or goes back to it."""
        refuse_unless(self._services.place == "host" and not visitor.is_bot, "not_now")
        refuse_unless(visitor.recognised, "no_profile")
        async with self._one_at_a_time:
            profile, day = visitor.identity, date.fromtimestamp(self._services.date())
            self._unstored = [table for table in self._unstored if table.has_writes]
            being_stored = any(table.seating.owned_by(profile) for table in self._unstored)
            begun = await self._store.try_of(profile, day)
            if not begun:
                refuse_unless(not being_stored, "busy")
                refuse_unless(
                    not await self._store.device_has_tried(visitor.device or "", day), "daily_tried"
                )
                if visitor.identity == profile:
                    self._deal(visitor, day, pace)
                return
        refuse_unless(not begun.finished, "daily_tried")
        await self._joining.resume(visitor, begun.game_id)

    def _deal(self, visitor: Visitor, day: date, pace: Pace) -> None:
        if visitor.connected and visitor.table is None and not self._joining.closed:
            self._quotas.deals.spend(visitor)
            setup = replace(daily_setup(day, pace), private=True)
            self._unstored.append(self._tables.open(visitor, setup, day_seed(setup.daily, self._key)))
