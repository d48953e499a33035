"""All that is stored about a game besides its moves."""

from math import inf
from typing import Literal

from msgspec import Struct

from cardtable.bots.kinds import Level
from cardtable.net.protocol.intents import Setup

Place = Literal["solo", "host"]


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    bot: Level | None = None
    identity: str | None = None
    rejoin_code: str | None = None
    left: bool = False  # on purpose, so nobody waits for them
    seen_by: tuple[str, ...] = ()  # the identities that have held this hand, if there were several
    rung: int | None = None  # a bot's, if it is finer than its level
    auto: bool = False  # that rung is chosen before each deal
    head_start_ms: int = 0
    again: bool = False  # they have voted for a rematch
    gone_at: float | None = None  # by the host's uptime: when they left, dropped, stalled or conceded
    walked_out: bool = False  # what version 2 of the database has instead
    excuse: str = ""  # for being away: see net/table/result.py
    dealt_to: "Seat | None" = None  # if the seat has changed hands in this game
    dealt_as_guest: bool = False
    new_terms: bool = False  # the setup has changed since they sat down, and they have yet to agree
    seen: int = 0  # in a slow game: so many of its events
    saw_end: bool = False  # in a slow game
    hinted: bool = False  # they have taken a hint in this game
    hinted_at: tuple[int, ...] = ()  # the latest of those, each by how many moves came before it
    unnamed: bool = False  # the name is one that the host made up, which its player has yet to replace

    @property
    def gone_since(self) -> float | None:
        return -inf if self.walked_out else self.gone_at


class TimeLeft(Struct, frozen=True):
    position: int
    ms: int


class Question(Struct, frozen=True, omit_defaults=True):
    """What a table's players are being asked: see net/table/votes.py."""

    kind: Literal["entry", "seat", "take_back", "call_off"]  # entry: may a doubtful newcomer come at all?
    by: int | None = None  # the seat that asks, unless a newcomer does
    seat: int | None = None  # the one that a newcomer would get
    name: str = ""  # the newcomer's
    identity: str = ""
    turn: int = 0  # where the turn to take back began, so that nobody agrees to one and undoes another
    number: int = 0
    agreed: tuple[int, ...] = ()
    waiting_for: tuple[int, ...] = ()


class GameHeader(Struct, frozen=True):
    id: str
    place: Place
    code: str
    setup: Setup
    seed: str  # in decimal: it can pass 64 bits
    seats: tuple[Seat | None, ...]
    creator: int = 0
    started: int | None = None  # seconds since 1970
    removed: tuple[str, ...] = ()  # the speakers whom the creator has sent away
    time_left: TimeLeft | None = None  # on the turn clock, as last noted
    counted_from: int | None = None  # the limit on moves runs from this position; None until it is opened
    unrated: str = "unwanted"  # why; empty if it was dealt as a rated game, and still is one
    paused_by: int | None = None  # at a host: the seat that asked
    question: Question | None = None
    questions: int = 0  # the number of the latest at this table, changes of terms included
    terms: int = 0  # the number of the latest of those changes
    night: str = ""  # the id of the one that dealt it

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats if seat]

    @property
    def people(self) -> list[tuple[int, Seat]]:
        return [(number, seat) for number, seat in enumerate(self.seats) if seat and not seat.bot]

    def seat_of(self, identity: str) -> int | None:
        return next((number for number, seat in self.people if seat.identity == identity), None)

    def asks(self, number: int) -> bool:
        """Whether something waits for the answer of this seat's player."""
        seat = self.seats[number]
        return bool(seat and seat.new_terms) or bool(self.question and number in self.question.waiting_for)

    def check(self) -> None:
        """Raises ValueError if its parts do not fit together."""
        int(self.seed)
        if not 0 <= self.creator < len(self.seats):
            raise ValueError("its creator has no seat")
        if self.paused_by not in (None, *range(len(self.seats))):
            raise ValueError("it is paused by nobody")
        if self.started is not None and None in self.seats:
            raise ValueError("a seat is empty")
        if not all(seat.bot or (seat.identity and seat.rejoin_code) for seat in self.seats if seat):
            raise ValueError("a seat has no owner")
