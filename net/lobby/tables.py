"""The open tables: making them, bringing them back from the store, and finding the way to a seat."""

import asyncio
import logging
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from cardtable.net.protocol.intents import Setup
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import ConflictError, games
from cardtable.net.store.game_header import GameHeader
from cardtable.net.table import codes
from cardtable.net.table.player import Player
from cardtable.net.table.services import Services
from cardtable.net.table.table import Table
from cardtable.rules import GAMES
from cardtable.rules.record import RecordError

QUICK_SEATS = 4
MIN_TURN_SECONDS = 5

log = logging.getLogger("cardtable")


class Tables:
    def __init__(
        self, services: Services, on_change: Callable[[], None], on_exit: Callable[[Player], None]
    ) -> None:
        self.by_code: dict[str, Table] = {}
        self._closing: set[Table] = set()
        self._services = services
        self._on_change = on_change
        self._on_exit = on_exit

    async def restore(self) -> None:
        store = self._services.store
        for stored in await store.run(games.claim_orphans, store.process_lock):
            try:
                self._add(stored.header, stored.moves)
            except RecordError as error:
                log.error("game %s is damaged and stays put away: %s", stored.header.id, error)
                await store.run(games.put_away, stored.header.id)
        if self.by_code:
            log.info("tables back and waiting for their players: %d", len(self.by_code))

    async def halt(self) -> None:
        for table in self.by_code.values():
            table.halt()
        await self._written([*self.by_code.values(), *self._closing])

    def open(self, player: Player, setup: Setup) -> None:
        self._need_room()
        setup = _checked(setup)
        seed = str(self._services.new_seed())
        table = self._add(
            GameHeader(codes.game_id(), self._services.place, "", setup, seed, [None] * setup.seats), []
        )
        log.info("table %s: opened by %s for %s", table.code, player.name, setup.game)
        table.seating.give(0, player)
        for number in range(setup.seats - setup.bots, setup.seats):
            table.seating.add_bot(number, setup.level)
        player.table = table
        if self._services.place == "solo" and not table.seating.free():
            table.start()
        else:
            table.changed()

    def quick_play(self, player: Player, game: str) -> None:
        waiting = [
            table
            for table in self.by_code.values()
            if table.header.setup.game == game and not table.header.setup.private
            if table.seating.present and table.seating.free() and player.identity not in table.barred
        ]
        if waiting:
            fullest = min(waiting, key=lambda table: len(table.seating.free()))
            fullest.sit(player, fullest.seating.free()[0])
        else:
            refuse_unless(game in GAMES, "bad_setup", "game")
            self.open(player, Setup(game, min(QUICK_SEATS, GAMES[game].seats[-1])))

    def enter(self, player: Player, table: Table, watch: bool) -> None:
        """Their own seat if they have one, else a free seat, else a place to watch from."""
        own = table.seating.owned_by(player.identity)
        # Before the deal, a second window of one player's is a second player.
        if own and (table.header.started is not None or own[0] not in table.seating.present):
            table.sit_again(player, own[0])
        elif not watch and (free := table.seating.free()):
            table.sit(player, free[0])
        else:
            table.watch(player)

    def with_rejoin_code(self, code: str) -> tuple[Table, int] | None:
        seats = (
            (table, number, seat)
            for table in self.by_code.values()
            for number, seat in table.seating.people()
        )
        return next(((table, number) for table, number, seat in seats if seat.rejoin_code == code), None)

    def expecting(self, player: Player) -> tuple[Table, int] | None:
        """Where someone who has just connected belongs: an empty seat of theirs, else one in a game."""
        found = [
            (table, number)
            for table in self.by_code.values()
            for number, seat in table.seating.people()
            if seat.identity == player.identity and not seat.left and table.status != "over"
            if table.status == "playing" or number not in table.seating.present
        ]
        return min(found, key=lambda place: place[1] in place[0].seating.present, default=None)

    async def reopen(self, game_id: str) -> Table:
        """The table of an unfinished game, fetched from the store if it was put away."""
        await self._written([table for table in self._closing if table.header.id == game_id])
        if table := next((table for table in self.by_code.values() if table.header.id == game_id), None):
            return table
        self._need_room()
        store = self._services.store
        try:
            stored = await store.run(games.claim, game_id, store.process_lock)
            if stored is None:
                raise RefusalError("no_such_game")
            return self._add(stored.header, stored.moves)
        except ConflictError:
            raise RefusalError("in_play_elsewhere") from None
        except RecordError as error:
            await store.run(games.put_away, game_id)
            raise RefusalError("damaged_game", str(error)) from None

    def _need_room(self) -> None:
        """An empty table gives way, so that dropped links cannot fill the host. Its game can be resumed."""
        most = self._services.limits.tables
        empty = (table for table in self.by_code.values() if not table.seating.present)
        if len(self.by_code) >= most and (oldest := next(empty, None)):
            oldest.close()
        refuse_unless(len(self.by_code) < most, "host_has_no_room", str(most))

    def _add(self, header: GameHeader, moves: list[object]) -> Table:
        # Past a few thousand tables, short codes would be hard to find.
        while not header.code or header.code in self.by_code:
            header.code = codes.table_code(header.setup.private or len(self.by_code) > 2000)
        table = self.by_code[header.code] = Table(header, moves, self._services, self._changed, self._on_exit)
        self._on_change()
        return table

    def _changed(self, table: Table) -> None:
        if table.closed and self.by_code.get(table.code) is table:
            del self.by_code[table.code]
        if table.closed and table.write_queue.busy:
            self._closing.add(table)
        else:
            self._closing.discard(table)
        self._on_change()

    @staticmethod
    async def _written(tables: list[Table]) -> None:
        while any(table.write_queue.busy for table in tables):
            await asyncio.sleep(0.005)


def _checked(setup: Setup) -> Setup:
    """With every option spelled out, so that a later change of default cannot alter a stored game."""
    refuse_unless(setup.game in GAMES, "bad_setup", "game")
    game = GAMES[setup.game]
    refuse_unless(setup.seats in game.seats, "bad_setup", "seats")
    refuse_unless(0 <= setup.bots < setup.seats, "bad_setup", "bots")
    refuse_unless(not 0 < setup.turn_seconds < MIN_TURN_SECONDS, "bad_setup", "turn_seconds")
    return replace(setup, options=msgspec.to_builtins(game.read_options(setup.options)))
