"""Copies the database file as it is, of whatever version, and checks such a copy."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from cardtable.net.store import schema
from cardtable.net.store.errors import StoreError, explain


def copy(path: Path, to: Path, lasting: bool = True) -> None:
    """One moment of it, with what is only in its log, while others write. Raises StoreError."""
    unfinished = to.with_name(f"{to.name}.part")
    try:
        os.close(os.open(unfinished, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600))
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(unfinished)) as target:
            target.execute(f"PRAGMA synchronous = {'FULL' if lasting else 'OFF'}")
            source.backup(target)
        unfinished.replace(to)
    except (sqlite3.Error, OSError) as error:
        unfinished.unlink(missing_ok=True)
        is_damaged = getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB")
        raise explain(error, path if is_damaged else to) from None


def check(path: Path, known_as: Path) -> int:
    """Returns how many games it has. Raises StoreError unless this cardtable can open all of it."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.text_factory = bytes
            if not schema.checked_version(connection, known_as):
                raise StoreError(f"{known_as} is empty")
            schema.check_pages(connection, known_as)
            return int(connection.execute("SELECT count(started) FROM games").fetchone()[0])
    except sqlite3.Error as error:
        raise explain(error, known_as) from None


def is_in_use(path: Path) -> bool:
    """Whether another program has it open."""
    try:
        with closing(
            sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=0)
        ) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
    return False
