"""All that is stored about a game besides its moves."""

from typing import Literal

from msgspec import Struct

from cardtable.bots.kinds import Level
from cardtable.net.protocol.intents import Setup

Place = Literal["solo", "host"]


class Seat(Struct, omit_defaults=True):
    name: str
    bot: Level | None = None
    identity: str | None = None
    rejoin_code: str | None = None
    left: bool = False  # on purpose, so nobody waits for them


class GameHeader(Struct):
    id: str
    place: Place
    code: str
    setup: Setup
    seed: str  # in decimal: it can pass 64 bits
    seats: list[Seat | None]
    creator: int = 0
    started: int | None = None  # seconds since 1970

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats if seat]
