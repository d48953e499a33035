"""Tells the copies of the program that share a data folder which of them are still running."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


class ProcessLock:
    """Each copy holds a lock file, which the system frees however that copy ends."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "running"
        self._id = secrets.token_hex(8)
        self._lock: BaseFileLock | None = None

    def hold(self) -> str:
        """This copy's id, to be written beside each game that it has open."""
        if self._lock is None:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            lock = self._lock_of(self._id)
            lock.acquire()
            self._lock = lock
        return self._id

    def is_running(self, lock_id: str) -> bool:
        if lock_id == self._id:
            return True
        if not self._path(lock_id).exists():
            return False
        try:
            with self._lock_of(lock_id).acquire(blocking=False):
                pass
        except TimeoutError:
            return True
        self._remove(lock_id)
        return False

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None
            self._remove(self._id)

    def _lock_of(self, lock_id: str) -> "BaseFileLock":
        from filelock import FileLock  # slow to import, and not needed for the first screen

        return FileLock(self._path(lock_id), mode=0o600, thread_local=False)

    def _path(self, lock_id: str) -> Path:
        return self._folder / f"{lock_id}.lock"

    def _remove(self, lock_id: str) -> None:
        with suppress(OSError):
            self._path(lock_id).unlink()
