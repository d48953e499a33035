"""The ways from the lobby to a seat: a code, quick play, a put-away game, or just coming back."""

import asyncio

from cardtable.net.club import codes
from cardtable.net.club.result import GUEST
from cardtable.net.lobby.people.quotas import Quotas
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.tables import Tables
from cardtable.net.protocol.intents import Setup
from cardtable.net.rate_limit import RateLimit
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store.game_header import Seat
from cardtable.net.table import permissions
from cardtable.net.table.runner import TableRunner
from cardtable.net.table.services import Services
from cardtable.net.table.table import Table
from cardtable.rules import GAMES

QUICK_SEATS = 4  # or as near as the game allows


class Joining:
    def __init__(self, services: Services, tables: Tables, quotas: Quotas) -> None:
        self.closed = False
        self._services = services
        self._tables = tables
        self._quotas = quotas
        self._guesses = RateLimit(services.limits.code_guesses, 60, services.clock.time)

    async def come_back(self, visitor: Visitor, displacing: bool = True) -> None:
        """Someone who has just connected belongs in an empty seat of theirs, else in one in a game.

        If theirs was given away meanwhile, they still belong with their friends, and watch.
        Without `displacing`, a seat that another of their windows is in stays with that one.
        """
        await self._clear_dead_windows(visitor)
        found = [
            (table, number)
            for table in self._own_tables(visitor)
            for number in table.seating.owned_by(visitor.identity)
            if not table.seating.seat(number).left and not table.state.slow
            if (displacing and table.state.status == "playing") or number not in table.seating.present
        ]
        if found and self._is_waiting(visitor):
            table, number = min(
                found,
                key=lambda place: (place[1] in place[0].seating.present, place[0].state.status == "over"),
            )
            table.ask(Table.come_back, visitor, number)
        for table, number, seat in self._lost_seats(visitor.identity):
            playable = table.state.header.setup.game in visitor.games
            if playable and not seat.left and not table.state.slow and self._is_waiting(visitor):
                with visitor.refusing():
                    table.ask(Table.watch_lost_seat, visitor, number)

    def quick_play(self, visitor: Visitor, game: str) -> None:
        async def after_probing() -> None:
            await self._clear_dead_windows(visitor)
            if self._is_waiting(visitor):
                self._join_or_open(visitor, game)

        refuse_unless(game in GAMES, "bad_setup", "game")
        visitor.games |= {game}
        if self._other_windows(visitor):
            visitor.start_task(after_probing())
        else:
            self._join_or_open(visitor, game)

    async def enter_code(self, visitor: Visitor, typed: str, watch: bool) -> str | None:
        """Returns the name on the seat, if this was its rejoin code."""
        code, address = codes.as_typed(typed), visitor.peer.address
        table = self._tables.by_code.get(code)
        # A public table's code is no secret, so it works even for an address that has been guessing.
        if table is None or table.state.header.setup.private:
            refuse_unless(not self._guesses.wait(address), "too_many_guesses")
        if table or code in self._tables.kept.codes:
            await self._clear_dead_windows(visitor)
            table = self._tables.by_code.get(code)
        if table := table or await self.table_at(visitor, code):
            self._enter(visitor, table, watch)
            return None
        if (lost := self._lost_seats(code)) and self._is_waiting(visitor):
            table, number, seat = lost[0]
            self._be_that_guest(visitor, seat)
            table.ask(Table.watch_lost_seat, visitor, number)
            return seat.name
        put_away = len(code) == codes.REJOIN_CODE_CHARS and not self._with_rejoin_code(code)
        if put_away and (game_id := await self._services.store.game_with_rejoin_code(code)):
            await self._reopen(visitor, game_id)
        if not (place := self._with_rejoin_code(code)):
            self._guesses.take(address)
            raise RefusalError("no_such_table", code[:12])
        return self._rejoin(visitor, *place) if self._is_waiting(visitor) else None

    async def table_at(self, visitor: Visitor, code: str) -> TableRunner | None:
        """It is opened again if it was put away."""
        if code in self._tables.by_code or not (game_id := await self._tables.kept.game_at(code)):
            return self._tables.by_code.get(code)
        table = await self._reopen(visitor, game_id)
        refuse_unless(table.code == code, "no_such_table", code[:12])  # it has just been made private
        return table

    async def resume(self, visitor: Visitor, game_id: str) -> None:
        refuse_unless(await self._services.store.has_seat(game_id, visitor.identity), "no_such_game")
        await self._clear_dead_windows(visitor)
        table = await self._reopen(visitor, game_id)
        # A disk that is slow or failing still has them in a seat that they have given up.
        waits_privately = table.state.header.started is None and table.state.header.setup.private
        if waits_privately and table.state.header.id == game_id:
            refuse_unless(bool(table.seating.owned_by(visitor.identity)), "no_such_game")
        self._enter(visitor, table, watch=False)

    def is_secret_code(self, visitor: Visitor, typed: str) -> bool:
        """Whether it is a private table's or a seat's. To find that out is a guess like any other."""
        code, address = codes.as_typed(typed), visitor.peer.address
        if not codes.could_open_a_table(code) or self._guesses.wait(address):
            return False
        if code in self._tables.kept.codes or self._with_rejoin_code(code):
            return True
        self._guesses.take(address)
        return False

    async def _reopen(self, visitor: Visitor, game_id: str) -> TableRunner:
        refuse_unless(not self.closed, "not_now")
        if not self._tables.of_game(game_id):
            self._quotas.lookups.spend(visitor)
        return await self._tables.reopen(game_id, visitor.peer.address)

    def _enter(self, visitor: Visitor, table: TableRunner, watch: bool) -> None:
        if self._is_waiting(visitor):
            table.ask(Table.enter, visitor, watch)

    def _join_or_open(self, visitor: Visitor, game: str) -> None:
        own = [
            table
            for table in self._own_tables(visitor)
            if table.state.header.setup.game == game
            and table.state.header.started is None
            and not table.state.slow
            if table.seating.owned_by(visitor.identity)[0] not in table.seating.present
        ]
        waiting = own or [
            table
            for table in self._tables.by_code.values()
            if table.state.header.started is None
            and table.state.header.setup.game == game
            and not table.state.slow
            if not table.state.header.setup.private and table.seating.present and table.seating.free()
            if not table.seating.bars(visitor) and not table.seating.doubts(visitor)
        ]
        if waiting:
            self._enter(visitor, min(waiting, key=lambda table: len(table.seating.free())), watch=False)
        else:
            seats = min(GAMES[game].seats, key=lambda count: abs(count - QUICK_SEATS))
            self._tables.open(visitor, Setup(game, seats, dict(GAMES[game].short_game), auto=True))

    def _rejoin(self, visitor: Visitor, table: TableRunner, number: int) -> str:
        visitor.withheld -= {table.state.header.id}  # only the seat's own player was ever sent its code
        permissions.check_return(table.state, visitor, number)
        seat = table.seating.seat(number)
        self._be_that_guest(visitor, seat)
        table.ask(Table.come_back, visitor, number)
        return seat.name

    def _be_that_guest(self, visitor: Visitor, seat: Seat) -> None:
        """A rejoin code is all the proof that a guest has: they are that guest again, sanctions and all."""
        if not visitor.recognised and seat.identity and seat.identity.startswith(GUEST):
            visitor.identity = seat.identity
            self._services.speakers.meet(visitor, stored=True)

    def _lost_seats(self, key: str) -> list[tuple[TableRunner, int, Seat]]:
        return [
            (table, number, seat)
            for table in self._tables.index.once_holding(key)
            for number, seat in table.seating.displaced()
            if key in (seat.identity, seat.rejoin_code)
        ]

    def _with_rejoin_code(self, code: str) -> tuple[TableRunner, int] | None:
        seats = (
            (table, *place)
            for table in self._tables.index.holding(code)
            for place in table.state.header.people
        )
        return next(((table, number) for table, number, seat in seats if seat.rejoin_code == code), None)

    def _own_tables(self, visitor: Visitor) -> list[TableRunner]:
        return [
            table
            for table in self._tables.index.holding(visitor.identity)
            if table.state.header.setup.game in visitor.games and table.seating.owned_by(visitor.identity)
            if table.state.header.id not in visitor.withheld
        ]

    def _other_windows(self, visitor: Visitor) -> list[Visitor]:
        """Those that keep a seat only by being alive. In a game, a player's one seat follows the newest."""
        return [
            window
            for table in self._own_tables(visitor)
            for own in [table.seating.owned_by(visitor.identity)]
            if table.state.header.started is None or len(own) > 1
            for window in map(table.seating.present.get, own)
            if isinstance(window, Visitor) and window is not visitor
        ]

    async def _clear_dead_windows(self, visitor: Visitor) -> None:
        clock, seconds = self._services.clock, self._services.limits.probe_seconds
        if not (windows := self._other_windows(visitor)):
            return
        answers = await asyncio.gather(*(window.is_alive(clock, seconds) for window in windows))
        for window, alive in zip(windows, answers, strict=True):
            if not alive and (table := window.table) and not self.closed:
                table.do(Table.drop, window, "moved")

    def _is_waiting(self, visitor: Visitor) -> bool:
        """Whether they still want a table, after a task that took a while."""
        return visitor.connected and visitor.table is None and not self.closed
