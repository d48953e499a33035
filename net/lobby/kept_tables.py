"""The tables that are put away: their codes, their expiry, and the deadlines of their slow games."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from cardtable.net.clock import DAY_SECONDS, Alarm
from cardtable.net.lobby.slow_games import SlowGames
from cardtable.net.refusal import RefusalError
from cardtable.net.store import DamagedError, StoreError
from cardtable.net.table.runner import TableRunner
from cardtable.net.table.services import Services
from cardtable.net.table.table import Table

ROUND_SECONDS = 60  # also the most that a slow game's player gains if the host is killed
BACKLOG_SECONDS = 1  # between rounds, while one leaves work undone
SPARED_SECONDS = 3600  # at a time, since a player's days off may end early
WAKINGS_A_ROUND = 4
EXPIRIES_A_ROUND = 100

log = logging.getLogger("cardtable")


class KeptTables:
    def __init__(
        self,
        services: Services,
        slow: SlowGames,
        reopen: Callable[[str], Awaitable[TableRunner]],
        is_idle: Callable[[], bool],
    ) -> None:
        self.codes = services.table_codes  # of open tables too
        self._services = services
        self._store = services.store.tables
        self._slow = slow
        self._reopen = reopen
        self._is_idle = is_idle
        self._alarm = Alarm(services.clock)
        self._round: asyncio.Task[None] | None = None
        self._started = False

    async def start(self) -> None:
        self._services.uptime.resume(await self._store.uptime())
        self.codes |= await self._store.codes()
        await self._services.store.club.finish_changes(idle=True)
        await self._slow.recount()
        self._started = True
        self._alarm.set(ROUND_SECONDS, self._begin_round)

    async def stop(self) -> None:
        self._alarm.cancel()
        if self._round:
            self._round.cancel()
            await asyncio.wait([self._round])
        if self._started:
            self._started = False
            await asyncio.gather(self._store.note_uptime(self._services.uptime.now()), return_exceptions=True)

    async def game_at(self, code: str) -> str | None:
        return await self._store.game_at(code, self._services.uptime.now()) if code in self.codes else None

    def _begin_round(self) -> None:
        self._round = asyncio.create_task(self._do_round())

    async def _do_round(self) -> None:
        now, backlog = self._services.uptime.now(), False
        try:
            await self._store.note_uptime(now)
            backlog = await self._wake_overdue(now) | await self._expire(now)
            await self._slow.recount()
            await self._services.store.club.finish_changes(self._is_idle())
        except StoreError as error:
            log.error("%s", error)
        except Exception:
            log.exception("a fault in minding the tables that are put away")
        self._alarm.set(BACKLOG_SECONDS if backlog else ROUND_SECONDS, self._begin_round)

    async def _wake_overdue(self, now: int) -> bool:
        """Each table has its bot move, and puts itself away again."""
        overdue = await self._store.overdue(now, WAKINGS_A_ROUND)
        for game_id, listing in overdue:
            if (
                listing
                and listing.turn
                and (due := self._services.deadline(listing.header, listing.turn)) > now
            ):
                await self._store.spare(game_id, listing.turn, min(due, now + SPARED_SECONDS))
            elif table := await self._open(game_id):
                table.do(Table.look_over)
            else:  # or it would stay ahead of all the others
                await self._store.postpone(game_id, now + DAY_SECONDS)
        return len(overdue) == WAKINGS_A_ROUND

    async def _expire(self, now: int) -> bool:
        expired = await self._store.expired(now, EXPIRIES_A_ROUND)
        settled = 0
        for game_id, abandoned in expired:
            if abandoned and settled == WAKINGS_A_ROUND:
                return True
            if abandoned and (table := await self._open(game_id)):
                settled += 1
                table.do(Table.end_abandoned_game)
            elif code := await self._store.forget(game_id, now):
                self.codes.discard(code)
        return len(expired) == EXPIRIES_A_ROUND

    async def _open(self, game_id: str) -> TableRunner | None:
        try:
            return await self._reopen(game_id)
        except (DamagedError, RefusalError):
            return None
