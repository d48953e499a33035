"""Keeps a fault at one table from freezing it, or from reaching any other."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager

from cardtable.net.clock import Clock, Timer
from cardtable.net.refusal import RefusalError
from cardtable.rules.game import IllegalMoveError, MalformedError


class Guard:
    """A table's Clock. Its timers, tasks and callbacks all run through it, and all stop with it."""

    def __init__(self, clock: Clock, on_fault: Callable[[Exception], None]) -> None:
        self._clock = clock
        self._on_fault = on_fault
        self._pending: set[Timer] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def time(self) -> float:
        return self._clock.time()

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer:
        return _GuardedTimer(self._clock, delay, lambda: self.run(callback), self._pending)

    def run(self, callback: Callable[[], object]) -> None:
        if not self._stopped:
            try:
                callback()
            except Exception as error:
                self._on_fault(error)

    def start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._task_done)
        return task

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Around what a player asked for, where a refusal is no fault."""
        try:
            yield
        except (RefusalError, IllegalMoveError, MalformedError):
            raise
        except Exception as error:
            self._on_fault(error)

    def stop(self) -> None:
        self._stopped = True
        for timer in list(self._pending):
            timer.cancel()
        for task in self._tasks:
            task.cancel()

    def _task_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            self.run(task.result)


class _GuardedTimer:
    def __init__(self, clock: Clock, delay: float, callback: Callable[[], None], pending: set[Timer]) -> None:
        self._callback = callback
        self._pending = pending
        self._timer = clock.call_later(delay, self._ring)
        pending.add(self)

    def cancel(self) -> None:
        self._pending.discard(self)
        self._timer.cancel()

    def _ring(self) -> None:
        self.cancel()
        self._callback()
