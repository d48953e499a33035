"""All that can be asked of the store. Writes keep their order, and done means safely on disk."""

import asyncio
import logging
from asyncio import Future
from collections.abc import Callable, Collection, Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from cardtable.net.private_files import make_private
from cardtable.net.protocol.messages import History, PastGame
from cardtable.net.store import games, players, results
from cardtable.net.store.alerts import AlertStore
from cardtable.net.store.club import ClubStore
from cardtable.net.store.daily import DailyStore
from cardtable.net.store.database import Database
from cardtable.net.store.errors import DamagedError
from cardtable.net.store.nights import NightStore
from cardtable.net.store.organising import OrganiserStore
from cardtable.net.store.players import Ban
from cardtable.net.store.process_lock import ProcessLock
from cardtable.net.store.reviews import Reviews
from cardtable.net.store.table_store import TableStore
from cardtable.rules import GAMES

FILE_NAME = "cardtable.db"

log = logging.getLogger("cardtable")

T = TypeVar("T")
MAX_LISTED = 200


def blocking(request: Coroutine[None, None, T]) -> T:
    """A store's answer, for a command that is not async. It works whether or not the caller has a loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, request).result()


class Store:
    """Opening it, and any method, can raise StoreError."""

    def __init__(self, folder: Path, open_database: Callable[[Path], Database] = Database) -> None:
        self.folder = folder
        make_private(folder)
        self._process_lock = ProcessLock(folder)
        self._database = open_database(folder / FILE_NAME)
        self._reported: set[str] = set()
        self.club = ClubStore(self._database, self.report)
        self.tables = TableStore(self._database, self._process_lock, self.report)
        self.nights = NightStore(self._database, self._process_lock, self.report)
        self.reviews = Reviews(self._database)
        self.daily = DailyStore(self._database, self.report)
        self.organising = OrganiserStore(self._database, self.report)
        self.alerts = AlertStore(self._database, self.club)

    def close(self) -> None:
        self._database.close()
        self._process_lock.release()

    def report(self, damage: DamagedError) -> None:
        """Logged once, however often the row is met."""
        if str(damage) not in self._reported:
            self._reported.add(str(damage))
            log.error("%s", damage)

    def claim(self, game: games.StoredGame) -> Future[None]:
        """Take a game to play it on. Raises ConflictError if another copy has it, or has moved it on."""
        return self._database.write(games.claim, game, self._process_lock)

    async def game(self, game_id: str) -> games.StoredGame | None:
        """Raises DamagedError."""
        return await self._database.read(games.load, game_id)

    async def orphans(self) -> list[str]:
        """The games that were open on a host when it stopped."""
        return await self._database.read(games.orphans, self._process_lock, self.report)

    async def game_with_rejoin_code(self, code: str) -> str | None:
        return await self._database.read(games.with_rejoin_code, code, self.report)

    async def has_seat(self, game_id: str, identity: str) -> bool:
        return await self._database.read(games.has_seat, game_id, identity)

    async def game_ids(self) -> list[str]:
        """Of all that were dealt, the latest first."""
        return await self._database.read(games.dealt_ids, self.report)

    async def latest_game_ids(self, most: int) -> list[str]:
        return await self._database.read(games.latest_dealt_ids, most)

    async def listings(self, game_ids: Sequence[str]) -> list[games.Listing]:
        """Of some hundreds at most. The latest first, without the damaged ones."""
        return await self._database.read(games.list_these, game_ids, self.report)

    async def result_summaries(self, game_ids: Sequence[str]) -> dict[str, results.Summary]:
        return await self._database.read(results.summaries, game_ids)

    async def games_played_by(self, identity: str, most: int) -> list[games.Listing]:
        return await self._database.read(games.list_played_by, identity, most, self.report)

    async def player(self, identity: str) -> players.StoredPlayer | None:
        """Raises DamagedError."""
        return await self._database.read(players.load, identity)

    async def count_players(self) -> int:
        return await self._database.read(players.count)

    async def name_is_free(self, identity: str, name: str) -> bool:
        return await self._database.read(players.name_is_free, identity, name)

    def keep_name(self, identity: str, name: str) -> Future[bool | None]:
        """False if the name is someone else's."""
        return self.club.write_for(identity, players.keep_name, name)

    def keep_settings(
        self, identity: str, text: str | None, values: Mapping[str, object]
    ) -> Future[str | None]:
        """The text, or else the stored one, with those keys replaced. Raises ValueError."""
        return self.club.write_for(identity, players.keep_settings, text, values)

    async def refresh_name_keys(self) -> None:
        """Which names pass for each other depends on the version of cardtable and of Unicode."""
        if stale := await self._database.read(players.stale_name_keys):
            await self._database.write(players.set_name_keys, stale)

    async def bans(self) -> list[Ban]:
        return await self._database.read(players.list_bans, self.report)

    async def end_bans(self, now: int) -> None:
        """Those whose time is up."""
        await self._database.write(players.end_bans, now)


async def history_of(store: Store, identity: str, known_games: Collection[str] = GAMES) -> History:
    past = []
    for header, moves, winners in await store.games_played_by(identity, MAX_LISTED):
        game, players, started = header.setup.game, tuple(header.names), header.started or 0
        if game in GAMES and game in known_games:
            finished, seat = winners is not None, header.seat_of(identity)
            past.append(PastGame(header.id, game, players, started, moves, finished, winners or (), seat))
    return History(tuple(past))
