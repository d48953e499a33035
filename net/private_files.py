"""Keeps the secrets in a data folder from other users, also after they were restored or copied."""

from contextlib import suppress
from pathlib import Path

_SECRETS = (
    "cardtable.db*",
    "speaker.key",
    "daily.key",
    "ssh_host_*_key",
    "crash.log*",
    "tokens",
    "admin",
    "running",
)


def make_private(folder: Path) -> None:
    """The folder itself is left alone: `CARDTABLE_HOME` may name one that has other uses."""
    for pattern in _SECRETS:
        for path in folder.glob(pattern):
            with suppress(OSError):  # it has just gone, or its file system has no modes
                if (mode := path.stat().st_mode) & 0o077:
                    path.chmod(mode & 0o700)
