"""Runs one night: deals its rounds, seats its people, keeps its time and gathers its results.

It works in passes. Each looks at how things stand and does what is due, so a restart or a failed write needs
nothing but another pass.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from math import ceil
from random import Random
from typing import Protocol

from msgspec.structs import replace

from cardtable.net.clock import DAY_SECONDS, Alarm
from cardtable.net.club.night import Night, NightTable
from cardtable.net.club.pairing import Pairing
from cardtable.net.lobby.nights import deals
from cardtable.net.lobby.people.presence import Presence
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.tables import Tables
from cardtable.net.refusal import RefusalError
from cardtable.net.store import DamagedError, StoreError
from cardtable.net.table.life_cycle import BETWEEN_GAMES
from cardtable.net.table.runner import RETRY_SECONDS, TableRunner
from cardtable.net.table.services import Services
from cardtable.net.table.table import Table

UNATTENDED_SECONDS = 180  # after which a table that nobody is at ends as it stands
PODIUM_SECONDS = 10  # to see how the last game ended
LOOK_SECONDS = 5  # while it waits for people
MOST_OPENINGS = 20  # of one table that keeps closing; then its game does not count

log = logging.getLogger("cardtable")


class Room(Protocol):
    """All the nights, as one of them sees them."""

    dealing: asyncio.Lock  # one at a time, or two could seat one person

    def taken_from(self, night: Night) -> set[str]:
        """The identities that other nights have a claim on."""

    def is_banned(self, identity: str, /) -> bool: ...

    def changed(self) -> None: ...

    def lead_in(self, visitor: Visitor, night_id: str) -> None: ...

    def league_dealt(self) -> None: ...


class Director:
    def __init__(
        self, night: Night, services: Services, tables: Tables, presence: Presence, room: Room
    ) -> None:
        self.night = self.stored = night  # only what is stored is shown
        self.short_of_people = False
        self._services, self._tables, self._presence, self._room = services, tables, presence, room
        self._alarm = Alarm(services.clock)
        self._task: asyncio.Task[None] | None = None
        self._running = self._stirred = self._hurried = self._ending = False
        self._not_before = 0  # by uptime: those who were here get time to come back
        self._attended: dict[str, int] = {}  # by game: when someone was last at it
        self._openings = Counter[str]()

    @property
    def deadline(self) -> int:
        """A number that changes whenever the end of its stage is moved."""
        return self.stored.starts + self.stored.due + self._not_before

    @property
    def left_seconds(self) -> int | None:
        night = self.stored
        return None if night.stage == "over" or self.short_of_people else max(0, ceil(self._wait(night)))

    def start(self, restarted: bool = False) -> None:
        self._running = True
        self._not_before = restarted * self._after(self._services.limits.night_break_seconds)
        self.look()

    async def stop(self) -> None:
        self._running = False
        self._alarm.cancel()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def change(self, night: Night) -> None:
        self.night = night
        self.look()

    def reassign(self, change: Callable[[Night], Night]) -> None:
        """The store has made the same change."""
        unsaved, self.night = self.night is not self.stored, change(self.night)
        self.stored = change(self.stored) if unsaved else self.night

    def hurry(self) -> None:
        self._hurried = True
        self.look()

    async def end(self) -> None:
        self._ending = True
        if self._running:
            self.look()
        else:
            self._finish()
            await self._save()

    def look(self) -> None:
        self._stirred = True
        if self._running and not self._task:
            self._task = asyncio.create_task(self._work())

    def ready(self) -> list[int]:
        """The entrants who would be seated now."""
        night = self.night
        playing = (number for number, one in enumerate(night.entrants) if one.entry == "playing")
        if night.round_days:
            return [number for number in playing if not self._room.is_banned(night.entrants[number].identity)]
        game, taken = night.game_in(len(night.played)), self._room.taken_from(night)
        return [
            number
            for number in playing
            for identity in [night.entrants[number].identity]
            if self._free_window(identity, game) and identity not in taken
        ]

    async def _work(self) -> None:
        wait: float | None = RETRY_SECONDS
        try:
            while self._stirred:
                self._stirred = False
                await self._pass()
            wait = self._next_look()
        except StoreError as error:
            log.error("%s; the night waits", error)
        except Exception:
            log.exception("a fault in night %s", self.night.code)
        finally:
            self._task = None
        if wait is not None:
            self._alarm.set(wait, self.look)

    async def _pass(self) -> None:
        if self.night.stage == "playing":
            await self._mind_round()
        if self._ending and self.night.stage != "over":
            self._finish()
        elif self.night.stage in ("open", "break") and (self._hurried or self._wait(self.night) <= 0):
            await self._go_on()
        await self._save()

    def _next_look(self) -> float | None:
        night = self.night
        if night.stage == "over":
            return None
        wait = self._wait(night)
        if night.stage == "playing" and not night.round_days:
            return min(wait, LOOK_SECONDS) if wait > 0 else LOOK_SECONDS
        # The date can jump, as when the machine has slept.
        return (
            min(wait, 3600)
            if wait > 0
            else 3600
            if self.short_of_people and night.round_days
            else LOOK_SECONDS
        )

    def _wait(self, night: Night) -> float:
        """Until its stage is due to end. Below zero, it is overdue."""
        now = self._services.uptime.now()
        wait = night.starts - self._services.date() if night.stage == "open" else night.due - now
        return max(wait, self._not_before - now) if self._not_before else wait

    def _after(self, seconds: float) -> int:
        return self._services.uptime.now() + ceil(seconds)

    async def _save(self) -> None:
        await self._wait_for_profiles()
        if (night := self.night) is self.stored:
            return
        ended = night.stage == "over" != self.stored.stage
        await self._services.store.nights.save(night)
        self.stored = night
        self._room.changed()
        if ended:
            await self._clear_tables()

    async def _wait_for_profiles(self) -> None:
        """No write may name a profile while one is being merged or deleted."""
        while changing := self._services.store.club.changing:
            await asyncio.shield(changing)

    # Between rounds

    async def _go_on(self) -> None:
        night, limits, hurried = self.night, self._services.limits, self._hurried
        was_short, self._hurried = self.short_of_people, False
        if len(night.played) >= night.rounds:
            self._finish()
            return
        async with self._room.dealing:
            self.short_of_people = len(ready := self.ready()) < 2
            if self.short_of_people:
                if -self._wait(night) > (night.round_days * DAY_SECONDS or limits.abandon_seconds):
                    self._finish()
            elif was_short and not hurried:  # nobody is dealt to without warning
                self._not_before = self._after(limits.night_break_seconds)
            else:
                await self._deal(ready)
        if self.short_of_people != was_short:
            self._room.changed()

    def _finish(self) -> None:
        night = self.night
        whole = len(night.played) - bool(night.in_play)
        self.night = replace(night, stage="over", rounds=whole, finished=int(self._services.date()))
        log.info("night %s is over", night.code)

    async def _deal(self, people: list[int]) -> None:
        services = self._services
        pairing = Pairing(self.night, people, Random(services.new_seed()))
        for _ in pairing.improve():
            await asyncio.sleep(0)
        await self._clear_tables()
        await self._wait_for_profiles()
        if not set(people) <= set(self.ready()):  # someone has gone meanwhile
            self.hurry()
            return
        self.night = self._with_names(self.night)
        seats = pairing.tables()
        dealt = [deals.deal(self.night, table, services) for table in seats]
        tables = tuple(NightTable(h.id, h.code, table) for (h, _), table in zip(dealt, seats, strict=True))
        due = self._after(self.night.round_days * DAY_SECONDS or services.limits.night_round_seconds)

        def begun(night: Night) -> Night:
            return replace(night, stage="playing", due=due, played=(*night.played, tables))

        try:
            await services.store.nights.save(stored := begun(self.night), dealt, int(services.date()))
        except StoreError:
            services.table_codes.difference_update(table.code for table in tables)
            raise
        self.night, self.stored = begun(self.night), stored
        self._attended, self._openings, self._not_before, self._hurried = {}, Counter(), 0, False
        log.info("night %s: round %d starts, at %d tables", stored.code, len(stored.played), len(tables))
        self._room.changed()
        if stored.round_days:
            self._tables.slow.games_dealt({stored.entrants[number].identity for number in people})
            self._room.league_dealt()
        self._stirred = True

    def _with_names(self, night: Night) -> Night:
        """Those that they go by now."""
        windows = (self._windows(one.identity) for one in night.entrants)
        entrants = zip(night.entrants, windows, strict=True)
        return replace(
            night, entrants=tuple(replace(one, name=own[0].name) if own else one for one, own in entrants)
        )

    async def _clear_tables(self) -> None:
        """Whoever is still at a finished game of a live night comes back to the standings."""
        for table in self.night.played[-1] if self.night.played and not self.night.round_days else ():
            if (runner := self._open(table)) and runner.state.status == "over":
                runner.do(Table.close, "night")
                await asyncio.sleep(0)

    # During a round

    async def _mind_round(self) -> None:
        unseen = [
            table.game_id
            for table in self.night.in_play
            if not (runner := self._open(table)) or runner.state.status == "over"
        ]
        finishes = await self._services.store.nights.finishes(unseen) if unseen else {}
        for table in self.night.in_play:
            if finish := finishes.get(table.game_id):
                self.night = self.night.with_places(table.game_id, finish.places)
                for number in (table.seats[seat] for seat in finish.vanished):
                    if (entrant := self.night.entrants[number]).entry == "playing":
                        self.night = self.night.with_entrant(number, replace(entrant, entry="resting"))
            elif not self.night.round_days or self._wait(self.night) <= 0:
                await self._mind_table(table)
        if not (night := self.night).in_play:
            pause = self._services.limits.night_break_seconds
            pause = min(pause, PODIUM_SECONDS) if len(night.played) >= night.rounds else pause
            self.night, self._hurried = replace(night, stage="break", due=self._after(pause)), False

    async def _mind_table(self, table: NightTable) -> None:
        if not (runner := self._open(table) or await self._reopen(table)):
            self.night = self.night.with_places(table.game_id, ())
            return
        now, seating = self._services.uptime.now(), runner.seating
        if table.game_id not in self._attended and not self.night.round_days:
            self._seat_people(runner)
        if seating.present or table.game_id not in self._attended:
            self._attended[table.game_id] = now
        deserted = not seating.staying() or now - self._attended[table.game_id] >= UNATTENDED_SECONDS
        if deserted or self._wait(self.night) <= 0:
            runner.do(Table.call_time)

    async def _reopen(self, table: NightTable) -> TableRunner | None:
        try:
            runner = await self._tables.reopen(table.game_id, address=table.game_id)
        except (DamagedError, RefusalError):
            runner = None
        self._openings[table.game_id] += 1
        if runner and self._openings[table.game_id] <= MOST_OPENINGS:
            return runner
        log.error("night %s: game %s cannot go on, and does not count", self.night.code, table.game_id)
        return None

    def _open(self, table: NightTable) -> TableRunner | None:
        runner = self._tables.by_code.get(table.code)
        return runner if runner and runner.state.header.id == table.game_id else None

    def _seat_people(self, runner: TableRunner) -> None:
        header = runner.state.header
        for number, seat in header.people:
            window = self._free_window(seat.identity or "", header.setup.game)
            if window and number not in runner.seating.present and not seat.left and not runner.closed:
                if window.table:
                    window.table.do(Table.call_away, window)
                self._room.lead_in(window, self.night.id)
                with window.refusing():
                    runner.ask(Table.come_back, window, number)

    def _windows(self, identity: str) -> list[Visitor]:
        return self._presence.windows(self._services.speakers.of(identity))

    def _free_window(self, identity: str, game: str) -> Visitor | None:
        """Their newest, unless they are playing a live game in any."""
        windows = self._windows(identity)
        if any(map(_is_in_a_live_game, windows)):
            return None
        return next((window for window in reversed(windows) if game in window.games), None)


def _is_in_a_live_game(window: Visitor) -> bool:
    if not (table := window.table) or table.state.slow or table.state.phase in BETWEEN_GAMES:
        return False
    return table.seating.seat_of(window) not in (None, *table.state.conceded)
