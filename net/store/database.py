"""The SQLite file, with one thread that writes and one that reads, so that the event loop never waits."""

import asyncio
import logging
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cardtable.net.store import copies, schema
from cardtable.net.store.errors import explain

BUSY_SECONDS = 10
# While several tables are writing, commits are this far apart, so that each carries more. Waking the disk
# and two threads costs more than a move itself. A lone table never waits.
GATHER_SECONDS = 0.008
CROWDED_SECONDS = 0.1  # after two writes have met, the host counts as that busy for so long
CATCH_UP_SECONDS = 1  # how long a read waits for the writes that were asked before it
# SQLite's check reads every page. Of a larger file, a start checks only the tables that say who is who.
CHECKED_WHOLE_BYTES = 64 << 20
_ALWAYS_CHECKED = ("players", "devices", "profiles", "ratings", "bans")
REBUILT_AT_ONCE_BYTES = 4 << 20  # a larger file would keep the tables waiting
ERASING_WAIT_MS = 100  # for readers to leave the log

log = logging.getLogger("cardtable")

Result = TypeVar("Result")


class _Job(NamedTuple):
    query: Callable[..., Any]
    arguments: tuple[object, ...]
    future: asyncio.Future[Any]


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        with self._explained(), ExitStack() as opened:
            # SQLite gives its side files the mode of this one.
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
            self._writing = opened.enter_context(closing(_connect(path)))
            self._prepare()
            self._reading = opened.enter_context(closing(_connect(path)))
            self._reading.execute("PRAGMA query_only = ON")
            self._connections = opened.pop_all()
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._last_write: asyncio.Future[Any] | None = None
        self._reader = ThreadPoolExecutor(1, "store reader")
        self._writer = threading.Thread(target=self._work, name="store writer", daemon=True)
        self._writer.start()

    def write(self, query: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
        """`query(connection, *arguments)`, in order of asking."""
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(query, arguments, future))
        self._last_write = future
        return future

    def write_if_possible(self, query: Callable[..., object], *arguments: object) -> None:
        """For a note whose loss does no harm."""
        self.write(query, *arguments).add_done_callback(lambda done: done.exception())

    async def read(self, query: Callable[..., Result], *arguments: object) -> Result:
        """The same on a snapshot. It takes no lock, so no write ever waits for it."""
        if self._last_write and not self._last_write.done():
            await asyncio.wait([self._last_write], timeout=CATCH_UP_SECONDS)
        return await self.glance(query, *arguments)

    async def glance(self, query: Callable[..., Result], *arguments: object) -> Result:
        """A read that does not wait for the writes under way, which at a busy host there always are."""
        return await asyncio.wrap_future(self._reader.submit(self._read, query, arguments))

    def erase(self, idle: bool) -> asyncio.Future[None]:
        """Rids the file and its log of deleted bytes, if that is owed. `idle`: nobody is playing."""
        return self.write(_erase, idle or self._path.stat().st_size <= REBUILT_AT_ONCE_BYTES)

    def close(self) -> None:
        self._reader.shutdown(cancel_futures=True)
        self._jobs.put(None)
        self._writer.join()
        self._connections.close()

    def _prepare(self) -> None:
        connection = self._writing
        version = schema.checked_version(connection, self._path)
        whole = version < len(schema.MIGRATIONS) or self._path.stat().st_size <= CHECKED_WHOLE_BYTES
        schema.check_pages(connection, self._path, () if whole else _ALWAYS_CHECKED)
        _use_write_ahead_log(connection)
        connection.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA secure_delete = ON")
        if version < len(schema.MIGRATIONS):
            with self._transaction(connection, "BEGIN IMMEDIATE"):
                self._keep_old_version(schema.checked_version(connection, self._path))
                schema.migrate(connection, self._path)

    def _keep_old_version(self, version: int) -> None:
        """An earlier cardtable cannot open a file that has been migrated."""
        if 0 < version < len(schema.MIGRATIONS):
            names = (f"{self._path.name}.version-{version}{f'-{n}' * (n > 1)}" for n in count(1))
            kept = next(path for path in map(self._path.with_name, names) if not path.exists())
            copies.copy(self._path, kept)
            log.warning("%s is being upgraded; the old one is kept as %s", self._path, kept)

    def _read(self, query: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
        with self._transaction(self._reading, "BEGIN"):
            return query(self._reading, *arguments)

    def _work(self) -> None:
        crowded_until = 0.0
        while True:
            waiting = [self._jobs.get()]
            began = time.monotonic()
            waiting += (self._jobs.get() for _ in range(self._jobs.qsize()))
            if jobs := [job for job in waiting if job]:
                results = self._together(jobs)
                with suppress(RuntimeError):  # the loop has closed
                    jobs[0].future.get_loop().call_soon_threadsafe(_deliver, jobs, results)
            if None in waiting:
                return
            if len(jobs) > 1:
                crowded_until = began + CROWDED_SECONDS
            if began < crowded_until:
                time.sleep(max(0, began + GATHER_SECONDS - time.monotonic()))

    def _together(self, jobs: list[_Job]) -> list[object]:
        """One commit for all that are waiting, which is what keeps many tables cheap."""
        erasing = any(job.query is _erase for job in jobs)  # which no transaction can hold
        try:
            if len(jobs) == 1 or not erasing:
                with self._explained() if erasing else self._transaction(self._writing, "BEGIN IMMEDIATE"):
                    return [job.query(self._writing, *job.arguments) for job in jobs]
        except Exception as error:
            if len(jobs) == 1:
                return [error]
        return [self._together([job])[0] for job in jobs]

    @contextmanager
    def _transaction(self, connection: sqlite3.Connection, begin: str) -> Iterator[None]:
        with self._explained():
            connection.execute(begin)
            try:
                yield
                connection.execute("COMMIT")
            except BaseException:
                connection.rollback()
                raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise explain(error, self._path) from None


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    connection.text_factory = bytes  # or one row of bad UTF-8 would fail a whole query; see cells.py
    return connection


def _erase(connection: sqlite3.Connection, rebuild: bool) -> None:
    """`secure_delete` zeroes a row, but not the copies that SQLite left behind when it moved rows about."""
    query = "SELECT 1 FROM erasure WHERE owed <> 0 AND NOT EXISTS (SELECT 1 FROM header_changes)"
    if connection.execute(query).fetchall() and _empty_log(connection) and rebuild:
        connection.execute("VACUUM")
        if _empty_log(connection):
            connection.execute("UPDATE erasure SET owed = 0")


def _empty_log(connection: sqlite3.Connection) -> bool:
    """False if a reader, such as a backup, still needs it."""
    connection.execute(f"PRAGMA busy_timeout = {ERASING_WAIT_MS}")
    try:
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
    finally:
        connection.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")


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
