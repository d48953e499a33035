"""The database, behind a thread of its own so that the event loop never waits on the disk."""

import asyncio
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from cardtable.net.store.errors import StoreError, damaged, explain
from cardtable.net.store.process_lock import ProcessLock
from cardtable.net.store.schema import checked_version, migrate

FILE_NAME = "cardtable.db"
BUSY_SECONDS = 10

Result = TypeVar("Result")


class _Job(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[object, ...]
    future: asyncio.Future[Any]


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.process_lock = ProcessLock(folder)
        with self._explained():
            self._connection = _connect(self.path)
        try:
            self.run_now(migrate, self.path)
        except StoreError:
            self._connection.close()
            raise
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    def run(self, function: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
        """`function(connection, *arguments)`, in order of asking. Done means safely on disk."""
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(function, arguments, future))
        return future

    def run_now(self, function: Callable[..., Result], *arguments: object) -> Result:
        """The same on the calling thread, for a command that has no event loop."""
        with self._transaction():
            return function(self._connection, *arguments)

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()
        self._connection.close()
        self.process_lock.release()

    def _work(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            waiting += (self._jobs.get() for _ in range(self._jobs.qsize()))
            if jobs := [job for job in waiting if job]:
                results = self._together(jobs)
                with suppress(RuntimeError):  # the loop has closed
                    jobs[0].future.get_loop().call_soon_threadsafe(_deliver, jobs, results)
            if None in waiting:
                return

    def _together(self, jobs: list[_Job]) -> list[object]:
        """One commit for all that are waiting, which is what keeps many tables cheap."""
        try:
            with self._transaction():
                return [job.function(self._connection, *job.arguments) for job in jobs]
        except Exception as error:
            if len(jobs) == 1:
                return [error]
        return [self._together([job])[0] for job in jobs]

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explained():
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._connection.execute("COMMIT")
            except BaseException:
                self._connection.rollback()
                raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise explain(error, self.path) from None
        except msgspec.DecodeError as error:
            raise damaged(self.path, str(error)) from None


def _connect(path: Path) -> sqlite3.Connection:
    # SQLite gives its side files the mode of this one.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        checked_version(connection, path)
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise damaged(path, "it fails SQLite's check")
        _use_write_ahead_log(connection)
        connection.execute("PRAGMA synchronous = FULL")
    except BaseException:
        connection.close()
        raise
    return connection


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for a lock here, and two copies may be making the file at once.
    give_up = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.01)


def _deliver(jobs: list[_Job], results: list[object]) -> None:
    for job, result in zip(jobs, results, strict=True):
        if job.future.done():
            continue
        if isinstance(result, Exception):
            job.future.set_exception(result)
        else:
            job.future.set_result(result)
