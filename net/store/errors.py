"""What can go wrong with the store, each in one line."""

import sqlite3
from pathlib import Path


class StoreError(Exception):
    """The disk or the file is at fault. Nothing was written."""


class ConflictError(Exception):
    """Another copy of the program got there first."""


class DamagedError(Exception):
    """One game, player or ban cannot be read. All the others can."""

    def __init__(self, what: str, how: str) -> None:
        super().__init__(_printable(f"{what:.80} is damaged and is left as it is: {how:.200}"))
        self.how = _printable(how[:200])


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)


def explain(error: sqlite3.Error | OSError, path: Path) -> StoreError:
    if isinstance(error, OSError):
        return StoreError(f"cannot use {path}: {error.strerror}")
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return StoreError(f"cannot save to {path}: the disk is full")
        case sqlite3.SQLITE_IOERR:
            return StoreError(f"cannot save to {path}: the disk is full or failing")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return damaged(path, str(error))
        case sqlite3.SQLITE_BUSY:
            return StoreError(f"{path} is locked by another program")
    return StoreError(f"cannot use {path}: {error}")


def damaged(path: Path, how: str) -> StoreError:
    return StoreError(f"{path} is damaged ({how}) and was left as it is; restore a backup, or move it away")
