"""The open tables: making them, bringing them back from the store, and making room for them."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from cardtable.net.lobby.kept_tables import KeptTables
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.replayer import Replayer
from cardtable.net.lobby.slow_games import SlowGames
from cardtable.net.lobby.table_index import TableIndex
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import TableSummary
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import ConflictError, DamagedError, StoredGame
from cardtable.net.store.game_header import GameHeader
from cardtable.net.table import admission, codes, setups
from cardtable.net.table.people.player import Player
from cardtable.net.table.play.directors import director_of
from cardtable.net.table.play.progress import Progress
from cardtable.net.table.services import Services
from cardtable.net.table.table import Table
from cardtable.rules.game import MalformedError

log = logging.getLogger("cardtable")


class Tables:
    """The Room of every table."""

    def __init__(
        self,
        services: Services,
        replayer: Replayer,
        on_change: Callable[[], None],
        on_move: Callable[[Visitor], None],
    ) -> None:
        """`on_move`: a visitor has come to a table, or left one."""
        self.by_code: dict[str, Table] = {}
        self.index = TableIndex()
        self.slow = SlowGames(services, self._list_shelved)
        # Nobody's address: each table that the host opens for itself counts alone.
        self.kept = KeptTables(services, self.slow, lambda game_id: self.reopen(game_id, address=game_id))
        self._closing: set[Table] = set()
        self._reopening: dict[str, asyncio.Task[Table]] = {}
        self._services = services
        self._replayer = replayer
        self._on_change = on_change
        self._on_move = on_move

    @property
    def writing(self) -> bool:
        return any(table.write_queue.busy for table in (*self.by_code.values(), *self._closing))

    async def restore(self) -> None:
        async def bring_back(game_id: str) -> None:
            with suppress(DamagedError, RefusalError):
                stored, progress = await self._fetch(game_id)
                for _, seat in stored.header.people if progress and not stored.header.setup.turn_days else ():
                    if not seat.left and not seat.walked_out:
                        seat.excuse = "restart"
                table = await self._claim(stored, progress, address=game_id)
                table.guard.run(table.changed if table.slow else table.save)

        await self.kept.start()
        # Together, so that they share commits.
        await asyncio.gather(*map(bring_back, await self._services.store.orphans()))
        if self.by_code:
            log.info("tables back and waiting for their players: %d", len(self.by_code))

    async def halt(self) -> None:
        await self.kept.stop()
        if reopening := list(self._reopening.values()):
            for task in reopening:
                task.cancel()
            await asyncio.wait(reopening)
        for table in list(self.by_code.values()):
            table.halt()
        while self.writing:
            await asyncio.sleep(0.005)
        await self.slow.stop()

    def open(self, visitor: Visitor, setup: Setup) -> None:
        setup = setups.checked(setup, self._services.place)
        if setup.turn_days:
            admission.check_slow(visitor, self._services.limits)
            self.allow_slow_table(visitor)
        self._make_room(visitor.peer.address)
        visitor.games |= {setup.game}
        seed = str(self._services.new_seed())
        header = GameHeader(codes.game_id(), self._services.place, "", setup, seed, [None] * setup.seats)
        table = self._add(header, visitor.peer.address, keep_code=False)
        log.info("table %s: opened by %s for %s", table.code, visitor.name, setup.game)
        with table.guard.answering():
            table.seating.give(0, visitor)
            for number in range(setup.seats - setup.bots, setup.seats):
                table.seating.add_usual_bot(number)
            self.arrived(visitor, table)
            if self._services.place == "solo" and not table.seating.free():
                table.start(visitor)
            else:
                table.dealer.tune_bots(table.changed)
                table.changed()
            if table.slow:
                visitor.slow_tables.add(table.code)

    def of_game(self, game_id: str) -> Table | None:
        return next((table for table in self.by_code.values() if table.header.id == game_id), None)

    async def reopen(self, game_id: str, address: str) -> Table:
        """For a game that is unfinished or still on its table. It is fetched once, however many ask."""
        while not (table := self.of_game(game_id)):
            if game_id not in self._reopening:
                self._reopening[game_id] = asyncio.create_task(self._reopen(game_id, address))
            await asyncio.shield(self._reopening[game_id])
        return table

    def table_changed(self, table: Table) -> None:
        if table.closed and self.by_code.get(table.code) is table:
            del self.by_code[table.code]
        if table.closed and table.write_queue.busy:
            self._closing.add(table)
        else:
            self._closing.discard(table)
        if self.index.update(table):
            self._on_change()

    def table_saved(self, table: Table) -> None:
        self.slow.table_saved(table)

    def allow_slow_table(self, creator: Player) -> None:
        self.slow.allow_table(creator)

    def reassign(self, old: str, new: str, name: str | None) -> None:
        """At the open tables, what the store does for all: see net/store/seats.py."""
        for table in list(self.by_code.values()):
            if name and table.header.started is None:
                table.guard.run(partial(admission.free_seats_of, table, old))
            before = table.books.evening
            table.books.evening = before.reassigned(old, new, name)
            if table.header.reassign(old, new, name) or table.books.evening is not before:
                table.seating.covered |= {number for number, seat in table.header.people if seat.left}
                table.guard.run(table.changed)

    def arrived(self, player: Player, table: Table) -> None:
        self._move(player, table)

    def departed(self, player: Player) -> None:
        self._move(player, None)

    def _move(self, player: Player, table: Table | None) -> None:
        assert isinstance(player, Visitor)
        player.table = table
        self._on_move(player)

    async def _reopen(self, game_id: str, address: str) -> Table:
        try:
            while any(table.header.id == game_id and table.write_queue.busy for table in self._closing):
                await asyncio.sleep(0.005)
            async with self._replayer.queue_of(address):
                stored, progress = await self._fetch(game_id)
            self._make_room(address)
            return await self._claim(stored, progress, address)
        finally:
            del self._reopening[game_id]

    async def _fetch(self, game_id: str) -> tuple[StoredGame, Progress | None]:
        """Only reads, so that a damaged game is left as it is."""
        stored = await self._replayer.load(game_id)
        if stored is None or (stored.finished and stored.evening is None):
            raise RefusalError("no_such_game")
        header = stored.header
        try:
            setups.checked(header.setup, header.place)
        except RefusalError as refusal:
            raise self._replayer.damaged(
                stored, ValueError(f"its {refusal.detail} cannot be played here")
            ) from None
        except MalformedError as error:
            raise self._replayer.damaged(stored, error) from None
        if header.started is None:
            return stored, None
        if header.counted_from is None:  # a game from before the limit gets the whole of it
            header.counted_from = len(stored.entries)
        most = director_of(header.setup.game).most_moves(self._services.limits)
        refuse_unless(
            stored.finished or len(stored.entries) - header.counted_from < most, "game_too_long", str(most)
        )
        return stored, await self._replayer.progress(stored)

    async def _claim(self, stored: StoredGame, progress: Progress | None, address: str) -> Table:
        try:
            await self._services.store.claim(stored)
        except ConflictError:
            raise RefusalError("in_play_elsewhere") from None
        table = self._add(stored.header, address, keep_code=stored.evening is not None)
        try:
            table.take_up(stored, progress)
        except Exception as error:
            table.close()
            raise self._replayer.damaged(stored, error) from None
        self.table_changed(table)
        return table

    def _make_room(self, address: str) -> None:
        """Empty tables give way, so that dropped links cannot fill the host. Their games can be resumed.

        An address gives up its own first, and takes room only from one that has more tables than it has.
        """
        limits = self._services.limits
        # Those that people spent the least time at go first, and of those the newest.
        empty = [table for table in reversed(self.by_code.values()) if not table.seating.present]
        empty.sort(key=lambda table: table.last_attended - table.opened_at)
        own = [table for table in empty if table.address == address]
        while own and (len(own) >= limits.empty_tables_per_address or len(self.by_code) >= limits.tables):
            own.pop(0).close()
        if len(self.by_code) >= limits.tables:
            held = Counter(table.address for table in self.by_code.values())
            richer = [table for table in empty if not table.closed and held[table.address] > held[address]]
            if richer:
                max(richer, key=lambda table: held[table.address]).close()
        refuse_unless(len(self.by_code) < limits.tables, "host_has_no_room", str(limits.tables))

    def _add(self, header: GameHeader, address: str, keep_code: bool) -> Table:
        """A game whose table has expired gets its old code again, unless another table has that now."""
        if (
            not header.code
            or header.code in self.by_code
            or (header.code in self.kept.codes and not keep_code)
        ):
            header.code = codes.table_code(header.setup.private, self.kept.codes)
        self.kept.codes.add(header.code)
        table = self.by_code[header.code] = Table(header, self._services, self, address)
        return table

    def _list_shelved(self, summaries: Sequence[TableSummary]) -> None:
        if self.index.shelve(summaries):
            self._on_change()
