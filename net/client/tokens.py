"""The secret by which a host recognises a player: one for each host and name, so no host learns another's."""

import hashlib
import os
import secrets
from pathlib import Path


def token_for(folder: Path, host: str, name: str, if_new: str | None = None) -> str | None:
    """The empty name is the computer's usual player. None if it cannot be kept, which makes a guest."""
    path = _path(folder, host, name)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600), "r+b", 0) as file:
            if not file.read().strip():
                file.write((if_new or secrets.token_hex(32)).encode() + b"\n")
        # Two copies starting at once may both add a line. Both then read the first.
        return path.read_bytes().split()[0].decode("ascii", errors="ignore")[:64]
    except OSError:
        return None


def computer_token(folder: Path, host: str) -> str | None:
    """It opens no seat. It lets a host's ban outlast a change of `--name`."""
    return token_for(folder, f"this computer, at {host}", "")


def inherit_token(folder: Path, host: str, name: str, former: str) -> None:
    """For a host that was known by a `former` address."""
    if os.access(_path(folder, former, name), os.R_OK):
        token_for(folder, host, name, if_new=token_for(folder, former, name))


def _path(folder: Path, host: str, name: str) -> Path:
    key = f"{host}\n{name}".casefold().encode(errors="replace")
    return folder / "tokens" / hashlib.sha256(key).hexdigest()[:32]
