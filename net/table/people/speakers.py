"""Gives each identity an id that others may see, and remembers when and where it was first met."""

import hashlib
import logging
import os
import secrets
from pathlib import Path

from msgspec import Struct

from cardtable.net.table.people.player import Player, Sanction, moment

KEY_FILE = "speaker.key"
KEY_BYTES = 32
REMEMBERED = 20_000

log = logging.getLogger("cardtable")


class _Acquaintance(Struct, frozen=True, gc=False):  # so many would lengthen each sweep for garbage
    first_met: int
    address: str


class Speakers:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, the ids last only as long as this process."""
        self._key = _kept_key(folder / KEY_FILE) if folder else secrets.token_bytes(KEY_BYTES)
        self._known: dict[str, _Acquaintance] = {}  # the longest unseen first

    def of(self, identity: str) -> str:
        """Keyed, because a key's fingerprint is public."""
        return hashlib.blake2b(identity.encode(), key=self._key, digest_size=8).hexdigest()

    def meet(self, player: Player, stored: bool) -> None:
        player.speaker = self.of(player.identity)
        known = self._known.pop(player.speaker, None)
        player.first_met = known.first_met if known else 0 if stored else moment()
        self._known[player.speaker] = _Acquaintance(player.first_met, player.peer.address)
        if len(self._known) > REMEMBERED:
            del self._known[next(iter(self._known))]

    def sanction(self, speaker: str) -> Sanction:
        known = self._known.get(speaker)
        return Sanction(speaker, known.address if known else None, moment())


def _kept_key(path: Path) -> bytes:
    try:
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600), "r+b", 0) as file:
            if not file.read(1):
                file.write(secrets.token_hex(KEY_BYTES // 2).encode())
            # Two hosts starting at once may both add a key. Both then read the first.
            file.seek(0)
            return file.read(KEY_BYTES)
    except OSError as error:
        log.warning("cannot keep %s (%s), so mutes will not outlast this host", path, error.strerror)
        return secrets.token_bytes(KEY_BYTES)
