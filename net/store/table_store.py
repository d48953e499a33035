"""All that tables write, and what is asked of those that are put away: `Store.tables`."""

from asyncio import Future
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from cardtable.net.club.result import Result
from cardtable.net.protocol.club_messages import RatingChange
from cardtable.net.store import (
    alert_queue,
    cells,
    chat,
    daily,
    games,
    invitations,
    move_log,
    recoveries,
    results,
    slow_games,
    tables,
)
from cardtable.net.store.database import Database
from cardtable.net.store.evening import Evening
from cardtable.net.store.game_header import GameHeader
from cardtable.net.store.move_log import Entry
from cardtable.net.store.process_lock import ProcessLock
from cardtable.net.store.slow_games import SlowListing, Turn
from cardtable.net.store.tables import Keeping


class Ending(NamedTuple):
    winners: tuple[int, ...]
    result: Result | None  # a game that is called off has none
    evening: Evening


class TableStore:
    def __init__(self, database: Database, process_lock: ProcessLock, report: cells.Report) -> None:
        self._database = database
        self._process_lock = process_lock
        self._report = report

    def save(self, header: GameHeader, opener: str, former_code: str, now: int = 0) -> Future[None]:
        """The header must not change until this is done. The table counts against `opener`."""

        def write(connection: Connection) -> None:
            games.save_header(connection, header, self._process_lock)
            if header.place == "host":
                if former_code != header.code:
                    tables.change_code(connection, former_code, header.code)
                if before := tables.seat_game(connection, header, opener):
                    _drop(connection, before)
                slow_games.note(connection, header)
                if header.setup.daily:
                    daily.note_deal(connection, header)
                if header.setup.turn_days:
                    alert_queue.note_questions(connection, header, now)

        return self._database.write(write)

    def append(
        self,
        game_id: str,
        first: int,
        entries: Sequence[Entry],
        turn: Turn | None = None,
        ending: Ending | None = None,
        now: int = 0,
    ) -> Future[tuple[RatingChange, ...]]:
        """All of it or none. Raises ConflictError if entry `first` is already there."""

        def write(connection: Connection) -> tuple[RatingChange, ...]:
            move_log.append(connection, game_id, first, entries)
            if (turn or ending) and slow_games.set_turn(connection, game_id, turn):
                if turn:
                    alert_queue.note_turn(connection, game_id, *turn, now)
                else:
                    alert_queue.note_end(connection, game_id, now)
            if not ending:
                return ()
            changes = results.record(connection, ending.result) if ending.result else ()
            games.finish(connection, game_id, ending.winners)
            daily.note_end(connection, game_id, ending.winners)
            recoveries.forget_game(connection, game_id)
            tables.keep_evening(connection, game_id, ending.evening)
            return changes

        return self._database.write(write)

    def save_chat(self, code: str, news: chat.Conversation, dropped: Sequence[int]) -> Future[None]:
        return self._database.write(chat.save, code, news, dropped)

    def put_away(self, game_id: str, keeping: Keeping | None) -> Future[None]:
        """A game that was dealt stays for good. With no `keeping`, its table does not expire either."""

        def write(connection: Connection) -> None:
            games.release(connection, game_id)
            if tables.evening_of(connection, game_id) is None:
                _drop(connection, game_id)
            elif keeping:
                tables.keep(connection, game_id, keeping)

        return self._database.write(write)

    def forget(self, game_id: str, now: int) -> Future[str | None]:
        """The table of that game, if it has expired. Gives the code that is free again."""

        def write(connection: Connection) -> str | None:
            if code := tables.forget(connection, game_id, now):
                _drop(connection, game_id)
            return code

        return self._database.write(write)

    async def codes(self) -> set[str]:
        return await self._database.read(tables.codes)

    async def game_at(self, code: str, now: int) -> str | None:
        return await self._database.read(tables.game_at, code, now)

    async def expired(self, now: int, most: int) -> list[tuple[str, bool]]:
        """The games of tables whose time is up, and whether each was walked out of and never finished."""

        def read(connection: Connection) -> list[tuple[str, bool]]:
            found = tables.expired(connection, now, most)
            return [(game_id, games.was_abandoned(connection, game_id)) for game_id in found]

        return await self._database.read(read)

    async def uptime(self) -> int:
        return await self._database.read(tables.uptime)

    def note_uptime(self, seconds: int) -> Future[None]:
        return self._database.write(tables.note_uptime, seconds)

    async def slow_count(self) -> int:
        return await self._database.read(slow_games.count)

    async def slow_games_of(self, identity: str) -> list[SlowListing]:
        return await self._database.read(slow_games.played_by, identity, self._report)

    async def wanting_players(self, most: int) -> list[SlowListing]:
        return await self._database.read(slow_games.wanting_players, most, self._report)

    async def overdue(self, now: int, most: int) -> list[tuple[str, SlowListing | None]]:
        return await self._database.read(slow_games.overdue, now, most)

    def spare(self, game_id: str, turn: Turn, until: int) -> Future[None]:
        return self._database.write(slow_games.spare, game_id, turn, until)

    def postpone(self, game_id: str, due: int) -> Future[None]:
        return self._database.write(slow_games.postpone, game_id, due)


def _drop(connection: Connection, game_id: str) -> None:
    """It is on no table any more."""
    games.release(connection, game_id)
    games.forget_if_undealt(connection, game_id)
    recoveries.forget_if_gone(connection, game_id)
    slow_games.forget(connection, game_id)
    invitations.forget_game(connection, game_id)
    alert_queue.forget_game(connection, game_id)
