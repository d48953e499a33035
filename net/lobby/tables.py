"""The open tables: making them, bringing them back from the store, and making room for them."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from cardtable.net.club import codes
from cardtable.net.daily import day_seed
from cardtable.net.lobby.kept_tables import KeptTables
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.replayer import Replayer
from cardtable.net.lobby.slow_games import SlowGames
from cardtable.net.lobby.table_index import TableIndex
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import TableSummary
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import ConflictError, DamagedError, StoredGame, StoreError
from cardtable.net.store.chat import SILENCE, Conversation
from cardtable.net.store.evening import Evening
from cardtable.net.store.game_header import GameHeader
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.table import permissions, setups
from cardtable.net.table.play import match_type
from cardtable.net.table.player import Player
from cardtable.net.table.progress import Progress
from cardtable.net.table.runner import TableRunner
from cardtable.net.table.services import Services
from cardtable.net.table.table import Table
from cardtable.rules.game import MalformedError

log = logging.getLogger("cardtable")


class Tables:
    def __init__(
        self,
        services: Services,
        replayer: Replayer,
        on_change: Callable[[], None],
        on_move: Callable[[Visitor], None],
    ) -> None:
        """`on_move`: a visitor has come to a table or left one, or their table has a new code."""
        self.by_code: dict[str, TableRunner] = {}
        self.index = TableIndex()
        self.slow = SlowGames(services, self._list_put_away)
        # Nobody's address: each table that the host opens for itself counts alone.
        self.kept = KeptTables(
            services, self.slow, lambda game_id: self.reopen(game_id, address=game_id), self.is_idle
        )
        self.on_night_table: Callable[[TableRunner], None] = lambda _table: None
        self._closing: set[TableRunner] = set()
        self._reopening: dict[str, asyncio.Task[TableRunner]] = {}
        self._missed: dict[str, list[ProfileChange]] = {}  # by each game that is being reopened
        self._services = services
        self._replayer = replayer
        self._on_change = on_change
        self._on_move = on_move

    @property
    def writing(self) -> bool:
        return any(table.writing for table in (*self.by_code.values(), *self._closing))

    def is_idle(self) -> bool:
        return not any(table.seating.present for table in self.by_code.values())

    async def restore(self) -> None:
        async def bring_back(game_id: str) -> None:
            with suppress(ConflictError, DamagedError, RefusalError):
                await self._claim(*await self._fetch(game_id), address=game_id, restarted=True)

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
            table.do(Table.halt)
        while self.writing:
            await asyncio.sleep(0.005)
        await self.slow.stop()

    def open(self, visitor: Visitor, setup: Setup, daily_seed: int | None = None) -> TableRunner:
        """`daily_seed` is of the host's own deal of the day."""
        setup = setups.checked(setup, self._services.place, hosts_own=daily_seed is not None)
        if setup.turn_days:
            permissions.check_slow(visitor, self._services.limits)
            self.slow.allow_table(visitor)
        self._make_room(visitor.peer.address)
        visitor.games |= {setup.game}
        seed = str(daily_seed or (day_seed(setup.daily) if setup.daily else self._services.new_seed()))
        header = GameHeader(codes.game_id(), self._services.place, "", setup, seed, (None,) * setup.seats)
        table = self._add(header, None, SILENCE, visitor.peer.address)
        table.do(Table.open, visitor)
        return table

    def of_game(self, game_id: str) -> TableRunner | None:
        return next((table for table in self.by_code.values() if table.state.header.id == game_id), None)

    async def reopen(self, game_id: str, address: str) -> TableRunner:
        """For a game that is unfinished or still on its table. It is fetched once, however many ask."""
        while not (table := self.of_game(game_id)):
            if game_id not in self._reopening:
                self._reopening[game_id] = asyncio.create_task(self._reopen(game_id, address))
            await asyncio.shield(self._reopening[game_id])
        return table

    def relist(self, table: TableRunner) -> None:
        if table.code != table.state.header.code and self.by_code.get(table.code) is table:
            self._follow_code(table)
        if table.closed and self.by_code.get(table.code) is table:
            del self.by_code[table.code]
        if table.closed and table.has_writes:
            self._closing.add(table)
        if self.index.update(table):
            self._on_change()
            if table.state.header.night:
                self.on_night_table(table)

    def saved(self, table: TableRunner) -> None:
        if not table.has_writes:
            self._closing.discard(table)
        self.slow.table_saved(table)

    def relocate(self, player: Player, table: TableRunner | None) -> None:
        assert isinstance(player, Visitor)
        player.table = table
        if (
            table
            and table.state.slow
            and table.state.status != "over"
            and player not in table.seating.watchers
        ):
            player.slow_tables.add(table.code)
        self._on_move(player)

    def reassign(self, change: ProfileChange) -> None:
        for table in dict.fromkeys([*self.by_code.values(), *self._closing]):
            table.reassign(change)
        for missed in self._missed.values():
            missed.append(change)

    def _follow_code(self, table: TableRunner) -> None:
        del self.by_code[table.code]
        self.kept.codes.discard(table.code)
        table.code = table.state.header.code
        self.by_code[table.code] = table
        self.kept.codes.add(table.code)
        for _, player in list(table.seating.audience()):
            assert isinstance(player, Visitor)
            self._on_move(player)

    async def _reopen(self, game_id: str, address: str) -> TableRunner:
        try:
            while closing := [table for table in self._closing if table.state.header.id == game_id]:
                if error := closing[0].store_error:
                    raise StoreError(*error.args)
                await asyncio.sleep(0.005)
            for _ in range(2):  # the store may change between the reading and the claim
                async with self._replayer.queue_of(address):
                    self._missed[game_id] = []
                    stored, progress = await self._fetch(game_id)
                # The store may have yet to hear that its table has gone on to the next game, or code.
                tables = (*self.by_code.values(), *self._closing)
                held = {table.code for table in tables}
                over = {past.id for table in tables if (past := table.seating.evening.previous)}
                refuse_unless(stored.evening is None or stored.header.code not in held, "no_such_game")
                refuse_unless(game_id not in over, "no_such_game")
                if address != game_id:  # or filling the host would keep it from settling a game
                    self._make_room(address)
                with suppress(ConflictError):
                    return await self._claim(stored, progress, address)
            raise RefusalError("in_play_elsewhere")
        finally:
            del self._reopening[game_id]
            self._missed.pop(game_id, None)

    async def _fetch(self, game_id: str) -> tuple[StoredGame, Progress | None]:
        """Only reads, so that a damaged game is left as it is."""
        stored = await self._replayer.load(game_id)
        if stored is None or (stored.finished and stored.evening is None):
            raise RefusalError("no_such_game")
        header = stored.header
        try:
            setups.checked(header.setup, header.place, hosts_own=True)
        except RefusalError as refusal:
            raise self._replayer.damaged(
                stored, ValueError(f"its {refusal.detail} cannot be played here")
            ) from None
        except MalformedError as error:
            raise self._replayer.damaged(stored, error) from None
        if header.started is None:
            return stored, None
        if header.counted_from is None:  # a game from before the limit gets the whole of it
            header = replace(header, counted_from=len(stored.entries))
            stored = stored._replace(header=header)
        most = match_type(header.setup.game).most_moves(self._services.limits)
        refuse_unless(
            stored.finished or len(stored.entries) - (header.counted_from or 0) < most,
            "game_too_long",
            str(most),
        )
        return stored, await self._replayer.progress(stored)

    async def _claim(
        self, stored: StoredGame, progress: Progress | None, address: str, restarted: bool = False
    ) -> TableRunner:
        await self._services.store.claim(stored)
        header, evening, talk = stored.header, stored.evening, stored.conversation
        for change in self._missed.get(header.id, ()):
            header, evening = change.header(header), evening and change.evening(evening)
            talk = change.conversation(talk)
        table = self._add(header, evening, talk, address)
        table.do(Table.take_up, progress, stored.turn, restarted)
        refuse_unless(restarted or not table.closed, "fault")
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
            own.pop(0).do(Table.close)
        while len(self.by_code) >= limits.tables:
            held = Counter(table.address for table in self.by_code.values())
            richer = [table for table in empty if not table.closed and held[table.address] > held[address]]
            refuse_unless(richer, "host_has_no_room", str(limits.tables))
            max(richer, key=lambda table: held[table.address]).do(Table.close)

    def _add(
        self, header: GameHeader, evening: Evening | None, talk: Conversation, address: str
    ) -> TableRunner:
        """A game whose table has expired has no evening. It gets its old code again, if that is free."""
        if not header.code or header.code in self.by_code or (header.code in self.kept.codes and not evening):
            header = replace(header, code=codes.table_code(header.setup.private, self.kept.codes))
        self.kept.codes.add(header.code)
        table = Table(header, evening or Evening(), talk, self._services)
        runner = self.by_code[header.code] = TableRunner(table, self, address)
        return runner

    def _list_put_away(self, summaries: Sequence[TableSummary]) -> None:
        if self.index.list_put_away(summaries):
            self._on_change()
