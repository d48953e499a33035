"""A table's writes to the store: in order, and tried again until they succeed."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cardtable.net.clock import Alarm, Clock
from cardtable.net.store import Store, StoreError

RETRY_SECONDS = 3

log = logging.getLogger("cardtable")


class _Write(NamedTuple):
    function: Callable[..., None]
    arguments: tuple[object, ...]
    then: Callable[[], None] | None


class WriteQueue:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        on_trouble: Callable[[], None],
        on_fault: Callable[[Exception], None],
    ) -> None:
        self.failing = False
        self._store = store
        self._retry = Alarm(clock)
        self._on_trouble = on_trouble
        self._on_fault = on_fault
        self._writes: deque[_Write] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._writes) and not self.failing

    def write(
        self, function: Callable[..., None], *arguments: object, then: Callable[[], None] | None = None
    ) -> None:
        self._writes.append(_Write(function, arguments, then))
        if len(self._writes) == 1:
            self._try()

    def _try(self) -> None:
        write = self._writes[0]
        self._store.run(write.function, *write.arguments).add_done_callback(self._finished)

    def _finished(self, future: asyncio.Future[None]) -> None:
        try:
            future.result()
        except StoreError as error:
            self._retry.set(RETRY_SECONDS, self._try)
            if not self.failing:
                log.error("%s; the table waits", error)
            self._set_failing(True)
            return
        except Exception as error:
            self._writes.clear()
            self._on_fault(error)
            return
        write = self._writes.popleft()
        if self._writes:
            self._try()
        self._set_failing(False)
        if write.then:
            write.then()

    def _set_failing(self, failing: bool) -> None:
        if failing != self.failing:
            self.failing = failing
            self._on_trouble()
