"""A small pool of worker processes, so that no bot thinks in the host's loop or the app's.

The workers are plain subprocesses fed through pipes. `multiprocessing` would need a real
`sys.stderr`, which Textual takes away, and its workers outlive a parent that is killed.
"""

import asyncio
import heapq
import itertools
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import LEVELS, Coach, Judgement, Roster

MOST_WORKERS = 4
ATTEMPTS = 2
PATIENCE = 60.0  # seconds after which a silent worker counts as dead
WORKER_ENVIRONMENT = {
    # One BLAS thread: the matrices are small, and the other cores have their own work.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}

log = logging.getLogger("cardtable")
_Answer = TypeVar("_Answer")


class ThinkingError(RuntimeError):
    """No worker could give an answer."""


class _Urgency(IntEnum):
    TABLE = 0
    REVIEW = 1


class _Job(NamedTuple):
    urgency: _Urgency
    number: int
    function: Callable[..., object]
    arguments: tuple[object, ...]  # all but the last, the effort
    answer: Future[Any]

    def holds_up_a_table(self) -> bool:
        return self.urgency is _Urgency.TABLE and not self.answer.cancelled()


class BotPool:
    """Starts nothing until it is needed. Moves and hints go before reviews."""

    def __init__(self, workers: int | None = None) -> None:
        self._most = workers or max(1, min(MOST_WORKERS, (os.cpu_count() or 1) - 1))
        self._workers: list[_Worker] = []
        self._idle = 0
        self._waiting: list[_Job] = []
        self._numbers = itertools.count()
        self._changed = threading.Condition()
        self._closed = False

    async def choose(self, game: str, level: str, view: Any, history: Sequence[Any], seed: int) -> Any:
        """That level's move. If no worker will run, the best level that needs none stands in."""
        roster = ROSTERS[game]
        if level in roster.thinkers:
            try:
                return await self._ask(_Urgency.TABLE, _choose, roster, level, view, tuple(history), seed)
            except ThinkingError as error:
                log.warning("a weaker bot moved for %s: %s", level, error)
            level = next(name for name in reversed(LEVELS) if name not in roster.thinkers)
        return _choose(roster, level, view, history, seed, 1.0)

    async def hint(self, game: str, view: Any, history: Sequence[Any], seed: int) -> Struct:
        return await self._ask(_Urgency.TABLE, _coach(game).hint, view, tuple(history), seed)

    async def judge(self, game: str, view: Any, history: Sequence[Any], move: Any, seed: int) -> Judgement:
        return await self._ask(_Urgency.REVIEW, _coach(game).judge, view, tuple(history), move, seed)

    def warm(self, game: str, level: str) -> None:
        """Start a worker now if that level will need one."""
        if level in ROSTERS[game].thinkers and not self._workers:
            self._submit(_Urgency.REVIEW, _load, (ROSTERS[game], level))

    def close(self) -> None:
        """End the workers. Whoever is still waiting for one is cancelled."""
        with self._changed:
            self._closed = True
            for job in self._waiting:
                job.answer.cancel()
            self._waiting.clear()
            self._changed.notify_all()
        for worker in self._workers:
            worker.retire()

    async def _ask(self, urgency: _Urgency, function: Callable[..., _Answer], *arguments: object) -> _Answer:
        answer: _Answer = await asyncio.wrap_future(self._submit(urgency, function, arguments))
        return answer

    def _submit(
        self, urgency: _Urgency, function: Callable[..., object], arguments: tuple[object, ...]
    ) -> Future[Any]:
        job = _Job(urgency, next(self._numbers), function, arguments, Future())
        with self._changed:
            if self._closed:
                job.answer.cancel()
                return job.answer
            heapq.heappush(self._waiting, job)
            if len(self._waiting) > self._idle and len(self._workers) < self._most:
                self._workers.append(worker := _Worker())
                threading.Thread(target=self._feed, args=(worker,), name="thinker", daemon=True).start()
            self._changed.notify()
        return job.answer

    def _feed(self, worker: "_Worker") -> None:
        while True:
            with self._changed:
                self._idle += 1
                self._changed.wait_for(lambda: self._waiting or self._closed)
                self._idle -= 1
                if self._closed:
                    break
                job = heapq.heappop(self._waiting)
                if not job.answer.set_running_or_notify_cancel():
                    continue
                queue = sum(other.holds_up_a_table() for other in self._waiting) // self._most
            # The efforts of a queue of any length add up to less than two full decisions.
            # A review starts only when no table waits, so it always gets the full effort.
            effort = 1 / (1 + queue) ** 2
            try:
                job.answer.set_result(worker.call(job.function, (*job.arguments, effort)))
            except Exception as error:
                job.answer.set_exception(asyncio.CancelledError() if self._closed else error)
        worker.bury()


class _Worker:
    """One process, started on demand and again if it dies. Only `retire` is for other threads."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False

    def call(self, function: Callable[..., object], arguments: tuple[object, ...]) -> object:
        request = pickle.dumps((function, arguments))
        trouble = "the pool is closed"
        for _ in range(ATTEMPTS):
            if self._retired:
                break
            try:
                succeeded, answer = self._exchange(request)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                trouble = f"the worker process stopped: {error}"
                self.bury()
                continue
            if not succeeded:
                raise ThinkingError(answer)
            return answer
        raise ThinkingError(trouble)

    def retire(self) -> None:
        self._retired = True
        if process := self._process:
            process.kill()

    def bury(self) -> None:
        process, self._process = self._process, None
        if process:
            # Leaving the block closes the pipes and reaps the process.
            with suppress(OSError), process:
                process.kill()

    def _exchange(self, request: bytes) -> tuple[bool, object]:
        process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        if self._retired:  # while it was starting
            process.kill()
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            reply: tuple[bool, object] = pickle.load(process.stdout)
        finally:
            watchdog.cancel()
        return reply


def _start() -> subprocess.Popen[bytes]:
    """In a process group of its own, which the terminal's Ctrl-C does not reach."""
    if sys.platform == "win32":
        group, flags = None, subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    else:
        group, flags = 0, 0
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()", *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **WORKER_ENVIRONMENT},
        process_group=group,
        creationflags=flags,
    )


def _serve() -> None:
    """A worker's life. The pipe closes however the parent ends, and that ends the worker."""
    if sys.platform != "win32":
        os.nice(10)
    sys.path += sys.argv[1:]  # the parent's, where a game from outside the package may be
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        function, arguments = pickle.load(sys.stdin.buffer)
        try:
            reply = True, function(*arguments)
        except Exception as error:
            reply = False, f"{type(error).__name__}: {error}"
        replies.write(pickle.dumps(reply))
        replies.flush()


def _choose(roster: Roster, level: str, view: Any, history: Sequence[Any], seed: int, effort: float) -> Any:
    return roster.bots[level](seed, effort).choose(view, history)


def _load(roster: Roster, level: str, effort: float) -> None:
    roster.bots[level](0, effort)


def _coach(game: str) -> Coach:
    coach = ROSTERS[game].coach
    if coach is None:
        raise ThinkingError(f"{game} has no coach")
    return coach
