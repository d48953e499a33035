"""All that can be asked of the store about profiles, their devices and their ratings: `Store.club`."""

import asyncio
import logging
import sys
from asyncio import Future
from collections.abc import Callable, Collection
from contextlib import suppress
from sqlite3 import Connection
from typing import TypeVar

from msgspec.structs import replace

from cardtable.net.protocol.club_intents import Season
from cardtable.net.protocol.club_messages import Ladder, Profile
from cardtable.net.store import cells, devices, mutes, pages, profiles, results, seasons
from cardtable.net.store.database import Database
from cardtable.net.store.devices import Household
from cardtable.net.store.errors import StoreError
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.store.profiles import Belongings, Detached
from cardtable.net.store.results import Ratings

GAMES_A_WRITE = 50  # every table waits for the one writer

log = logging.getLogger("cardtable")

T = TypeVar("T")


class ClubStore:
    def __init__(self, database: Database, report: cells.Report) -> None:
        self._database = database
        self._report = report
        # While a change is being written, no other write may name a profile. It gives the change, if made.
        self.changing: Future[ProfileChange | None] | None = None

    async def household_of(self, device: str) -> Household:
        """Raises DamagedError."""
        return await self._database.read(devices.household_of, device)

    async def household(self, profile: str) -> Household:
        return await self._database.read(devices.household, profile)

    async def banned_profiles(self) -> set[str]:
        return await self._database.read(devices.banned_profiles)

    def note_visit(self, device: str, now: int, label: str) -> None:
        self._database.write_if_possible(devices.note_visit, device, now, label)

    def mute(self, profile: str, speaker: str, name: str) -> Future[None]:
        return self.write_for(profile, mutes.add, speaker, name)

    def lift_mutes(self, profile: str, speakers: Collection[str]) -> Future[None]:
        return self.write_for(profile, mutes.lift, speakers)

    async def belongings(self, profile: str, device: str) -> Belongings:
        """What that device would leave behind."""
        return await self._database.read(profiles.belongings, profile, device)

    def enrol(self, device: str, profile: str, name: str, now: int) -> Future[None]:
        return self._database.write(profiles.enrol, device, profile, name, now)

    # Only one of these four may be under way. Its caller must bring memory into line with `change` before
    # it next awaits, and call `finish_changes` afterwards.

    async def link(
        self, change: ProfileChange, device: str, profile: str, now: int, displaced: str | None, code: str
    ) -> Detached:
        return await self._change(change, profiles.link, device, profile, now, displaced, code)

    async def unlink(self, change: ProfileChange, device: str) -> Detached:
        return await self._change(change, profiles.unlink, device)

    async def claim(
        self, change: ProfileChange, code: str, device: str | None, name: str, now: int
    ) -> Detached:
        return await self._change(change, profiles.claim, code, device, change.new, name, now)

    async def delete(self, change: ProfileChange, speakers: Collection[str]) -> Detached:
        """`speakers`: the ids that it has gone by."""
        return await self._change(change, profiles.delete, change.old, change.new, speakers)

    async def _change(
        self, change: ProfileChange, rest: Callable[..., Detached], *values: object
    ) -> Detached:
        def write(connection: Connection) -> Detached:
            profiles.apply(connection, change, game_ids)
            return rest(connection, *values)

        merging = change.old != change.new
        game_ids = await self._database.read(profiles.games_naming, change.old) if merging else []
        changing = self.changing = asyncio.get_running_loop().create_future()
        made = None
        try:
            detached, made = await self._database.write(write), change
            return detached
        finally:
            self.changing = None
            changing.set_result(made)

    def write_for(self, identity: str, query: Callable[..., T], *arguments: object) -> Future[T | None]:
        """A write of a profile's own, which is dropped if that profile is just being merged or deleted."""

        async def afterwards(changing: Future[ProfileChange | None]) -> T | None:
            change = await asyncio.shield(changing)
            gone = change and change.old == identity != change.new
            return None if gone else await self.write_for(identity, query, *arguments)

        if self.changing:
            return asyncio.create_task(afterwards(self.changing))
        return self._database.write(query, identity, *arguments)

    async def finish_changes(self, idle: bool) -> None:
        """Rewrites headers and erases what was deleted, or leaves that to the next call if it fails."""
        try:
            if await self._database.glance(profiles.has_work_left):
                while await self._database.write(profiles.rewrite_headers, GAMES_A_WRITE):
                    pass
                await self._database.erase(idle)
        except StoreError as error:
            log.error("%s", error)

    async def ladder(self, game: str, most: int | None, asker: str) -> Ladder:
        """With no `most`, all of it."""

        def query(connection: Connection) -> Ladder:
            top = tuple(pages.ladder(connection, game, most or sys.maxsize, self._report))
            own = pages.standing_of(connection, asker, game, self._report)
            bots = tuple(pages.ladder(connection, game, most or sys.maxsize, self._report, bots=True))
            return Ladder(game, top, pages.ladder_size(connection, game), own, visiting_bots=bots)

        return await self._database.glance(query)

    async def season_ladder(
        self, game: str, season: Season, date: int, most: int | None, asker: str
    ) -> Ladder:
        name = seasons.name_of(season, date)
        found = await self._database.glance(
            pages.season_ladder, game, name, most or sys.maxsize, asker, self._report
        )
        return replace(found, season=season)

    async def warm_up(self) -> None:
        """A connection's first pages take three times as long as later ones, so nobody's are the first."""

        def query(connection: Connection) -> None:
            if identity := pages.most_rated(connection):
                pages.profile(connection, identity, identity, lambda damage: None)

        with suppress(StoreError):  # whoever asks for the page is told
            await self._database.glance(query)

    async def with_handle(self, handle: str) -> str | None:
        return await self._database.glance(pages.with_handle, handle)

    async def profile(self, identity: str, asker: str) -> Profile:
        return await self._database.glance(pages.profile, identity, asker, self._report)

    async def auto_rung(self, identity: str, game: str) -> int:
        """Where the level `auto` stands for them, on the game's ladder of bots."""
        return await self._database.read(pages.auto_rung, identity, game)

    async def stored_and_rebuilt_ratings(self) -> tuple[Ratings, Ratings]:
        """Of one moment. They are equal unless the file has been altered. Raises ValueError."""
        return await self._database.read(lambda at: (results.stored_ratings(at), results.rebuilt_ratings(at)))
