"""One host runs on a data folder: two would give out each other's table codes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from cardtable.net.host import HostError


class FolderInUseError(HostError):
    pass


@contextmanager
def locked_folder(folder: Path, patience: float = 0) -> Iterator[None]:
    """The system frees the lock however its holder ends. Raises HostError."""
    lock = FileLock(folder / "host.lock", mode=0o600, thread_local=False)
    try:
        lock.acquire(timeout=patience)
    except TimeoutError:
        advice = "stop it, or give this one another folder with CARDTABLE_HOME"
        raise FolderInUseError(f"another host is running on {folder}; {advice}") from None
    except OSError as error:
        raise HostError(f"cannot use the data folder {folder}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()
