"""A small pool of worker processes, so that no bot thinks in the host's loop or the app's.

The workers are plain subprocesses fed through pipes. `multiprocessing` would need a real
`sys.stderr`, which Textual takes away, and its workers outlive a parent that is killed.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import LEVELS, Coach, Judgement, Roster
from cardtable.net.fair_queue import FairQueue

MOST_WORKERS = 4
ATTEMPTS = 2
PATIENCE = 60.0  # seconds after which a silent worker counts as dead
MOST_CHARGED = 0.5  # seconds for one job, so that a worker that was slow to start holds up no kind of work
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


class _Work(Enum):
    MOVE = auto()
    HINT = auto()
    REVIEW = auto()


_SHARES = {_Work.MOVE: 4, _Work.HINT: 1, _Work.REVIEW: 1}  # of the workers' time, when all want it


class _Job(NamedTuple):
    work: _Work
    function: Callable[..., object]
    arguments: tuple[object, ...]  # all but the last, the effort
    answer: Future[Any]


class BotPool:
    """Starts nothing until it is needed. Moves, hints and reviews share it, and so do the askers of each."""

    def __init__(self, workers: int | None = None) -> None:
        self._most = workers or max(1, min(MOST_WORKERS, (os.cpu_count() or 1) - 1))
        self._workers: list[_Worker] = []
        self._idle = 0
        self._waiting: FairQueue[_Work, _Job] = FairQueue(_SHARES)
        self._changed = threading.Condition()
        self._closed = False

    async def choose(
        self, game: str, level: str, view: Any, history: Sequence[Any], seed: int, asker: str = ""
    ) -> Any:
        """That level's move. If no worker will run, the best level that needs none stands in."""
        roster = ROSTERS[game]
        if level in roster.thinkers:
            try:
                return await self._ask(_Work.MOVE, asker, _choose, roster, level, view, tuple(history), seed)
            except ThinkingError as error:
                log.warning("a weaker bot moved for %s: %s", level, error)
            level = next(name for name in reversed(LEVELS) if name not in roster.thinkers)
        return _choose(roster, level, view, history, seed, 1.0)

    async def hint(self, game: str, view: Any, history: Sequence[Any], seed: int, asker: str = "") -> Struct:
        return await self._ask(_Work.HINT, asker, _coach(game).hint, view, tuple(history), seed)

    async def judge(
        self, game: str, view: Any, history: Sequence[Any], move: Any, seed: int, asker: str = ""
    ) -> Judgement:
        return await self._ask(_Work.REVIEW, asker, _coach(game).judge, view, tuple(history), move, seed)

    def warm(self, game: str, level: str) -> None:
        """Start a worker now if that level will need one."""
        if level in ROSTERS[game].thinkers and not self._workers:
            self._submit(_Work.REVIEW, "", _load, (ROSTERS[game], level))

    def close(self) -> None:
        """End the workers. Whoever is still waiting for one is cancelled."""
        with self._changed:
            self._closed = True
            while self._waiting:
                self._waiting.take().answer.cancel()
            self._changed.notify_all()
        for worker in self._workers:
            worker.retire()

    async def _ask(
        self, work: _Work, asker: str, function: Callable[..., _Answer], *arguments: object
    ) -> _Answer:
        answer: _Answer = await asyncio.wrap_future(self._submit(work, asker, function, arguments))
        return answer

    def _submit(
        self, work: _Work, asker: str, function: Callable[..., object], arguments: tuple[object, ...]
    ) -> Future[Any]:
        job = _Job(work, function, arguments, Future())
        with self._changed:
            if self._closed:
                job.answer.cancel()
                return job.answer
            self._waiting.put(work, asker, job)
            if len(self._waiting) > self._idle and len(self._workers) < self._most:
                self._workers.append(worker := _Worker())
                threading.Thread(target=self._feed, args=(worker,), name="bot pool", daemon=True).start()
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
                job = self._waiting.take()
                if not job.answer.set_running_or_notify_cancel():
                    continue
                queue = (
                    sum(not other.answer.cancelled() for other in self._waiting.waiting(job.work))
                    // self._most
                )
            # The efforts of a queue of any length add up to less than two full decisions.
            # Nobody's game waits for a review, so it always gets the full effort.
            effort = 1.0 if job.work is _Work.REVIEW else 1 / (1 + queue) ** 2
            began = time.perf_counter()
            try:
                job.answer.set_result(worker.call(job.function, (*job.arguments, effort)))
            except Exception as error:
                job.answer.set_exception(asyncio.CancelledError() if self._closed else error)
            with self._changed:
                self._waiting.charge(job.work, min(time.perf_counter() - began, MOST_CHARGED))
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
