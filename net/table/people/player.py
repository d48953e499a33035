"""Someone connected to the host, as a table sees them."""

import itertools
import secrets
from typing import NamedTuple

from cardtable.net.club.identities import is_visiting_bot
from cardtable.net.club.result import GUEST
from cardtable.net.link import Peer
from cardtable.net.protocol.intents import Hello

# Puts meetings and sanctions in order, which a clock that can read the same twice does not.
moment = itertools.count(1).__next__


class Player:
    def __init__(self, peer: Peer, hello: Hello) -> None:
        self.peer = peer
        self.identity = peer.identity or GUEST + secrets.token_hex(8)
        self.understands = frozenset(hello.understands)
        self.games = frozenset(hello.games)
        self.name = ""
        self.speaker = ""
        self.aliases: frozenset[str] = frozenset()  # their speaker ids before a device was linked or unlinked
        self.first_met = 0  # a `moment`; 0 is before this host started
        self.connected = True
        self.round_trip_ms = 0.0
        self.mutes: dict[str, Sanction] = {}  # by speaker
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
        return other is self or not any(mute.covers(other) for mute in self.mutes.values())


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
