"""Someone connected to the host, the id that others know them by, and what a mute or a removal covers."""

import hashlib
import itertools
import logging
import os
import secrets
from math import inf
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from cardtable.net.club.identities import is_visiting_bot
from cardtable.net.club.result import GUEST
from cardtable.net.link import Peer
from cardtable.net.protocol.intents import Hello
from cardtable.net.race.lag import Lag

KEY_FILE = "speaker.key"
KEY_BYTES = 32
REMEMBERED = 20_000

log = logging.getLogger("cardtable")

# Puts meetings and sanctions in order, which a clock that can read the same twice does not.
moment = itertools.count(1).__next__


class Player:
    def __init__(self, peer: Peer, hello: Hello) -> None:
        self.peer = peer
        self.identity = peer.identity or GUEST + secrets.token_hex(8)
        self.games = frozenset(hello.games)
        self.name = ""
        self.speaker = ""
        self.aliases: frozenset[str] = frozenset()  # their speaker ids before a device was linked or unlinked
        self.first_met = 0  # a `moment`; 0 is before this host started
        self.connected = True
        self.table: object | None = None  # the one that they are at
        self.lag = Lag()
        self.has_chosen_name = False
        self.mutes = Muted()
        self.muted_until: float = 0  # a date, while an organiser has muted them
        self.withheld: frozenset[str] = frozenset()  # their profile's games that this device may not enter
        self.slow_tables: set[str] = set()  # the codes of those where they have a game to play

    @property
    def recognised(self) -> bool:
        return not self.identity.startswith(GUEST)

    @property
    def is_bot(self) -> bool:
        return is_visiting_bot(self.identity)

    def has_gone_by(self, speaker: str) -> bool:
        return speaker == self.speaker or speaker in self.aliases

    def hears(self, other: "Player") -> bool:
        return other.identity == self.identity or not self.mutes.hides(other)


class Sanction(NamedTuple):
    """On a person, and not on a name or a connection.

    Identities are free to make, so it also covers whomever the host first meets afterwards at the same
    address. The friends who were already there are spared.
    """

    speaker: str
    address: str | None
    since: int

    @classmethod
    def on(cls, player: Player) -> "Sanction":
        return cls(player.speaker, player.peer.address, moment())

    def covers(self, player: Player) -> bool:
        newcomer = player.first_met > self.since and player.peer.address == self.address
        return newcomer or player.has_gone_by(self.speaker)


class Muted:
    """Whom one profile has muted. All its windows share this."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}  # by speaker, the oldest first
        # Others who were found to be covered: their names, and whether it is only by their address.
        self.noticed: dict[str, tuple[str, bool]] = {}
        self.spared: dict[str, None] = {}  # heard, although they share an address with someone muted
        self._sanctions: dict[str, Sanction] = {}
        self._addresses: dict[str | None, int] = {}  # since when newcomers there are covered

    def add(self, sanction: Sanction, name: str) -> None:
        self.names[sanction.speaker] = name
        self.noticed.pop(sanction.speaker, None)
        self._sanctions.setdefault(sanction.speaker, sanction)
        self._index_addresses()

    def lift(self, speaker: str) -> None:
        self.names.pop(speaker, None)
        self._sanctions.pop(speaker, None)
        self._index_addresses()

    def sanction_on(self, speaker: str) -> Sanction:
        return self._sanctions[speaker]

    def names_them(self, player: Player) -> bool:
        return player.speaker in self.names or not self.names.keys().isdisjoint(player.aliases)

    def hides(self, player: Player) -> bool:
        if not self.names:
            return False
        newcomer = player.first_met > self._addresses.get(player.peer.address, inf)
        return self.names_them(player) or (newcomer and player.speaker not in self.spared)

    def hides_speaker(self, speaker: str) -> bool:
        """For a line whose author may have gone."""
        return speaker in self.names or speaker in self.noticed

    def _index_addresses(self) -> None:
        self._addresses = {each.address: each.since for each in reversed(self._sanctions.values())}


class _Acquaintance(Struct, frozen=True, gc=False):  # so many would lengthen each sweep for garbage
    first_met: int
    address: str


class Speakers:
    """Gives each identity an id that others may see, and remembers when and where it was first met."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder, the ids last only as long as this process."""
        self._key = kept_key(folder / KEY_FILE, "mutes") if folder else secrets.token_bytes(KEY_BYTES)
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


def kept_key(path: Path, purpose: str) -> bytes:
    """The secret in that file, which is made if need be."""
    try:
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600), "r+b", 0) as file:
            if not file.read(1):
                file.write(secrets.token_hex(KEY_BYTES // 2).encode())
            file.seek(0)
            return file.read(KEY_BYTES)
    except OSError as error:
        log.warning("cannot keep %s (%s), so %s will not outlast this host", path, error.strerror, purpose)
        return secrets.token_bytes(KEY_BYTES)
