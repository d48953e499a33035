"""A host's deal of the day, and who did best at it."""

from datetime import date
from typing import Literal

from msgspec import Struct

Ending = Literal["won", "lost", "conceded"]


class DailyResult(Struct, frozen=True):
    rank: int  # from 1; equal results share one
    name: str
    ending: Ending
    turns: int
    accuracy: int | None = None  # a percentage, once the player has had the game reviewed
    yours: bool = False


class DailyBoard(Struct, frozen=True):
    day: date  # as YYYY-MM-DD, by the host's calendar
    results: tuple[DailyResult, ...] = ()  # the best 100, and then the receiver's if it is not among them
    players: int = 0  # who have finished
    game_id: str = ""  # of the receiver's try, finished or not
    run: int = 0  # the receiver's days in a row, up to this one


class DailyBoards(Struct, frozen=True, tag=True):
    today: DailyBoard
    yesterday: DailyBoard
    left_seconds: int  # until the next deal
