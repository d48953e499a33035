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
    seen_by: list[str] = []  # the identities that have held this hand, if there were several


class TimeLeft(Struct, frozen=True):
    position: int
    ms: int


class GameHeader(Struct):
    id: str
    place: Place
    code: str
    setup: Setup
    seed: str  # in decimal: it can pass 64 bits
    seats: list[Seat | None]
    creator: int = 0
    started: int | None = None  # seconds since 1970
    removed: list[str] = []  # the speakers whom the creator has sent away
    time_left: TimeLeft | None = None  # on the turn clock, as last noted
    counted_from: int | None = None  # the limit on moves runs from this position; None until it is opened

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats if seat]

    def check(self) -> None:
        """Raises ValueError if its parts do not fit together."""
        int(self.seed)
        if not 0 <= self.creator < len(self.seats):
            raise ValueError("its creator has no seat")
        if self.started is not None and None in self.seats:
            raise ValueError("a seat is empty")
        if not all(seat.bot or (seat.identity and seat.rejoin_code) for seat in self.seats if seat):
            raise ValueError("a seat has no owner")
