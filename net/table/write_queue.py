"""A table's writes to the store: in order, and tried again until they succeed."""

import asyncio
import copy
import logging
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

from cardtable.net.clock import Alarm, Clock
from cardtable.net.protocol.club_messages import RatingChange
from cardtable.net.store import Store, StoreError
from cardtable.net.store.game_header import GameHeader
from cardtable.net.store.move_log import Entry
from cardtable.net.store.slow_games import Turn
from cardtable.net.store.table_store import Ending
from cardtable.net.store.tables import Keeping

RETRY_SECONDS = 3

log = logging.getLogger("cardtable")

Then = Callable[[], None]


class Writer(Protocol):
    """Whoever the writes are for."""

    def written(self, then: Then | None) -> None: ...

    def saving_changed(self) -> None:
        """`failing` has changed."""

    def fault(self, error: Exception) -> None: ...


class _Write(NamedTuple):
    attempt: Callable[[], asyncio.Future[Any]]
    then: Callable[[Any], None] | None = None  # with what the store answers
    header_of: str | None = None  # a later header of this game may take its place


class WriteQueue:
    def __init__(self, store: Store, clock: Clock, writer: Writer, opener: str) -> None:
        self.failing = False
        self._store = store.tables
        self._opener = opener
        self._retry = Alarm(clock)
        self._writer = writer
        self._writes: deque[_Write] = deque()
        self._header: GameHeader | None = None

    @property
    def busy(self) -> bool:
        return bool(self._writes) and not self.failing

    def save_header(self, header: GameHeader, then: Then | None = None) -> None:
        """Only if it has changed. However fast it changes, one write is under way and one waits."""
        if header == self._header and not then:
            return
        self._header = copy.deepcopy(header)  # the store's thread reads it later
        if len(self._writes) > 1 and self._writes[-1].header_of == header.id:
            self._writes.pop()
        attempt = partial(self._store.save, self._header, self._opener)
        self._add(_Write(attempt, lambda _: then()) if then else _Write(attempt, header_of=header.id))

    def append(
        self,
        game_id: str,
        first: int,
        entries: Sequence[Entry],
        turn: Turn | None,
        ending: Ending | None,
        then: Callable[[tuple[RatingChange, ...]], None],
    ) -> None:
        self._add(_Write(partial(self._store.append, game_id, first, entries, turn, ending), then))

    def put_away(self, game_id: str, keeping: Keeping | None) -> None:
        self._add(_Write(partial(self._store.put_away, game_id, keeping)))

    def _add(self, write: _Write) -> None:
        self._writes.append(write)
        if len(self._writes) == 1:
            self._try()

    def _try(self) -> None:
        self._writes[0].attempt().add_done_callback(self._finished)

    def _finished(self, future: asyncio.Future[Any]) -> None:
        try:
            answer = future.result()
        except StoreError as error:
            self._retry.set(RETRY_SECONDS, self._try)
            if not self.failing:
                log.error("%s; the table waits", error)
            self._set_failing(True)
            return
        except Exception as error:
            self._writes.clear()
            self._writer.fault(error)
            return
        write = self._writes.popleft()
        if self._writes:
            self._try()
        self._set_failing(False)
        self._writer.written(write.then and partial(write.then, answer))

    def _set_failing(self, failing: bool) -> None:
        if failing != self.failing:
            self.failing = failing
            self._writer.saving_changed()
