"""Carries out a table's effects, and keeps a fault at one table from reaching any other."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Any, Concatenate, ParamSpec, Protocol

from cardtable.net.bot_pool import ThinkingError
from cardtable.net.clock import Alarm
from cardtable.net.refusal import RefusalError
from cardtable.net.store import ConflictError, StoreError
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.table import effects
from cardtable.net.table.chat import join_writes
from cardtable.net.table.life_cycle import Phase
from cardtable.net.table.player import Player
from cardtable.net.table.table import Table
from cardtable.rules.game import IllegalMoveError, MalformedError

RETRY_SECONDS = 3  # of a write that failed
REFUSALS = (RefusalError, IllegalMoveError, MalformedError)

log = logging.getLogger("cardtable")

Input = ParamSpec("Input")
Step = Callable[Concatenate[Table, Input], list[effects.Effect]]


class TableListener(Protocol):
    """The lobby, as a table sees it."""

    def relist(self, table: "TableRunner") -> None: ...

    def relocate(self, player: Player, table: "TableRunner | None") -> None: ...

    def saved(self, table: "TableRunner") -> None:
        """The store has caught up with something that the lobby lists."""


class TableRunner:
    def __init__(self, table: Table, listener: TableListener, address: str) -> None:
        """The table counts against `address`."""
        self.state, self.seating, self.reported = table.state, table.seating, table.reported
        self.code = self._stored_code = table.state.header.code  # as the lobby and the store know it
        self.address = address
        self._table, self._listener, self._services = table, listener, table.state.services
        self.opened_at = self.last_attended = self._services.clock.time()
        self._timer = Alarm(self._services.clock)
        self._tasks: dict[effects.Query, asyncio.Task[None]] = {}
        self._writes: deque[effects.Write] = deque()  # the first is under way
        self._retry = Alarm(self._services.clock)
        self.store_error: StoreError | None = None  # while a write is waiting to be tried again

    @property
    def closed(self) -> bool:
        return self.state.phase is Phase.CLOSED

    @property
    def has_writes(self) -> bool:
        return bool(self._writes)

    @property
    def writing(self) -> bool:
        """Whether it is worth waiting for its writes: not while the store is failing."""
        return self.has_writes and not self.store_error

    def reassign(self, change: ProfileChange) -> None:
        """The writes that are waiting follow it too, or they would undo it."""
        for write in self._writes:
            if isinstance(write, effects.SaveHeader) and change.header(write.header) != write.header:
                write.header = change.header(write.header)
            elif isinstance(write, effects.SaveChat):
                write.news = change.conversation(write.news)
            elif isinstance(write, effects.Append) and (ending := write.ending):
                result = ending.result and change.result(ending.result)
                write.ending = ending._replace(result=result, evening=change.evening(ending.evening))
        self.do(Table.reassign, change)

    def do(self, step: Step[Input], *args: Input.args, **named: Input.kwargs) -> None:
        """Gives the table one input, unless it is closed."""
        try:
            self.ask(step, *args, **named)
        except REFUSALS as error:
            self._fault(error)

    def ask(self, step: Step[Input], *args: Input.args, **named: Input.kwargs) -> None:
        """The same for what a player has asked, where a refusal is no fault and passes on to the caller."""
        if self.closed:
            return
        if self.seating.present:
            self.last_attended = self._services.clock.time()
        try:
            self._carry_out(step(self._table, *args, **named))
        except REFUSALS:
            raise
        except Exception as error:
            self._fault(error)

    def _carry_out(self, wanted: list[effects.Effect]) -> None:
        for effect in wanted:
            match effect:
                case effects.Send():
                    effect.player.peer.send(effect.message)
                case effects.Append() | effects.SaveHeader() | effects.SaveChat() | effects.PutAway():
                    self._write(effect)
                case effects.SetTimer(None):
                    self._timer.cancel()
                case effects.SetTimer(float() | int() as due):
                    self._timer.set(due - self._services.clock.time(), lambda: self.do(Table.wake))
                case effects.RunQueries(queries):
                    for query in [query for query in self._tasks if query not in queries]:
                        self._tasks.pop(query).cancel()
                    for query in [query for query in queries if query not in self._tasks]:
                        self._tasks[query] = asyncio.create_task(self._answer(query))
                case effects.Relocate(player, at_table):
                    self._listener.relocate(player, self if at_table else None)
                case effects.Relist():
                    self._listener.relist(self)
                case effects.WarmUp(game, bot):
                    self._services.bot_pool.warm(game, bot)

    def _fault(self, error: Exception) -> None:
        conflict = isinstance(error, ConflictError)
        log.error("table %s cannot go on: %r", self.code, error, exc_info=None if conflict else error)
        self._carry_out(self._table.abort("conflict" if conflict else "fault"))

    async def _answer(self, query: effects.Query) -> None:
        """A query that fails is answered with None, for which the table has something to fall back on."""
        pool, answer = self._services.bot_pool, None
        try:
            match query:
                case effects.FindMove(game, bot, view, history, seed):
                    answer = await pool.choose(game, bot, view, history, seed, self.address)
                case effects.FindHint(game, view, history, seed, address):
                    answer = await pool.hint(game, view, history, seed, address)
                case effects.FindRungs(game, identities):
                    answer = [await self._services.store.club.auto_rung(one, game) for one in identities]
        except Exception as error:
            expected = isinstance(error, StoreError | ThinkingError)
            log.error(
                "table %s: %s failed: %s", self.code, type(query).__name__, error, exc_info=not expected
            )
        del self._tasks[query]
        self.do(Table.answered, query, answer)

    # Writes happen in order, and each is tried again until it succeeds.

    def _write(self, write: effects.Write) -> None:
        """However fast a header or the chat changes, one write of it is under way and one waits."""
        if isinstance(write, effects.SaveChat):
            for earlier in islice(self._writes, 1, None):
                if isinstance(earlier, effects.SaveChat):
                    join_writes(earlier, write)
                    return
        match write, self._writes[-1] if len(self._writes) > 1 else None:
            case effects.SaveHeader(header), effects.SaveHeader(waiting) if header.id == waiting.id:
                self._writes.pop()
        self._writes.append(write)
        if len(self._writes) == 1:
            self._try()

    def _try(self) -> None:
        if changing := self._services.store.club.changing:
            changing.add_done_callback(lambda _: self._try())
            return
        store, write, now = self._services.store.tables, self._writes[0], int(self._services.date())
        attempt: asyncio.Future[Any]
        if isinstance(write, effects.Append):
            attempt = store.append(write.game_id, write.first, write.entries, write.turn, write.ending, now)
        elif isinstance(write, effects.SaveHeader):
            attempt = store.save(
                write.header, self._services.speakers.of(self.address), self._stored_code, now
            )
        elif isinstance(write, effects.SaveChat):
            attempt = store.save_chat(self._stored_code, write.news, write.dropped)
        else:
            attempt = store.put_away(write.game_id, write.keeping)
        attempt.add_done_callback(self._tried)

    def _tried(self, attempt: asyncio.Future[Any]) -> None:
        if changing := self._services.store.club.changing:  # it may have been in the same commit
            changing.add_done_callback(lambda _: self._tried(attempt))
            return
        error, was_failing = attempt.exception(), bool(self.store_error)
        self.store_error = error if isinstance(error, StoreError) else None
        listed = self.closed or self.state.slow or not isinstance(self._writes[0], effects.Append)
        if self.store_error:
            self._retry.set(RETRY_SECONDS, self._try)
            if not was_failing:
                log.error("%s; the table waits", error)
        elif isinstance(error, Exception):
            self._writes.clear()
            if self.closed:
                log.error("table %s could not be put away: %r", self.code, error)
            else:
                self._fault(error)
        else:
            write = self._writes.popleft()
            if isinstance(write, effects.SaveHeader):
                self._stored_code = write.header.code
            if self._writes:
                self._try()
            self.do(Table.stored, write, attempt.result() or ())
        if bool(self.store_error) != was_failing:
            self.do(Table.store_failing, not was_failing)
        if listed and not self.writing:
            self._listener.saved(self)
