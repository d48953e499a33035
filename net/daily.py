"""The deal of the day: its table, its seed, and what a player's tries add up to. No I/O and no clock."""

from collections.abc import Container, Iterable
from datetime import date, timedelta
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from cardtable.net.protocol.daily import DailyResult
from cardtable.net.protocol.intents import Pace, Setup
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.moves import Lay

GAME = "cubirds"
PUBLIC_KEY = b"cardtable: the deal of the day"  # solo play's; with a secret one, no deal can be foreseen
BOTS = 2


class Score(Struct, frozen=True):
    won: bool
    turns: Annotated[int, Meta(ge=0)]
    accuracy: Annotated[int, Meta(ge=0, le=100)] | None  # None: the player made no move


def day_seed(day: str, key: bytes = PUBLIC_KEY) -> int:
    import hmac  # OpenSSL is slow to load, and a menu needs no seed

    return int.from_bytes(hmac.digest(key, day.encode(), "sha256")[:16])


def daily_setup(day: date, pace: Pace) -> Setup:
    """`normal` bots answer the same moves in the same way on any machine, which `hard` does not."""
    return Setup(GAME, BOTS + 1, {"lay": "one"}, BOTS, "normal", pace=pace, daily=day.isoformat())


def run_of_days(played: Container[date], day: date) -> int:
    """How many days in a row were played, up to that one."""
    return next(run for run in count() if run == day.toordinal() or day - timedelta(run) not in played)


def turns_in(moves: Iterable[object]) -> int:
    """Of one player's moves, as a record has them."""
    return sum(isinstance(CUBIRDS.read_move(move), Lay) for move in moves)


def ranked(results: Iterable[DailyResult]) -> list[DailyResult]:
    """Wins by their speed, then losses, then concessions. Accuracy breaks ties, and equals share a rank."""

    def merit(result: DailyResult) -> tuple[int, int, int]:
        accuracy = -1 if result.accuracy is None or result.ending == "conceded" else result.accuracy
        return (
            ("won", "lost", "conceded").index(result.ending),
            result.turns * (result.ending == "won"),
            -accuracy,
        )

    ranks: dict[object, int] = {}
    ordered = enumerate(sorted(results, key=merit), 1)
    return [replace(result, rank=ranks.setdefault(merit(result), place)) for place, result in ordered]
