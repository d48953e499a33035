"""What is remembered of a finished game. Ratings and statistics derive from these alone."""

from msgspec import Struct

from cardtable.bots.kinds import Level

GUEST = "guest:"  # begins the identity of someone whom the host cannot recognise again
WALKED_OUT = 2  # a rank


class Placing(Struct, frozen=True):
    """How one seat did."""

    name: str
    identity: str | None  # None: a bot
    won: bool
    walked_out: bool = False  # a loss to everyone who stayed, even if a bot then won for them
    bot: Level | None = None
    rung: int | None = None  # the bot's, on its game's ladder; by default that of its level
    auto: bool = False
    best_ms: int | None = None  # in a game of reflexes, of the person's own right slaps
    median_ms: int | None = None
    score: int | None = None
    place: int | None = None  # from 1, and finer than the rank; it may be shared

    @property
    def rank(self) -> int:
        """The lower the better."""
        return WALKED_OUT if self.walked_out else 0 if self.won else 1


class Result(Struct, frozen=True):
    game_id: str
    game: str
    finished: int  # seconds since 1970
    rated: bool
    placings: tuple[Placing, ...]  # one for each seat
    rates_bots: bool = False  # the visiting ones, whose game needs no two people
    too_short: bool = False  # those who came last lose points, and for the others it does not count
