"""The level `auto`: the rung at which a player's past games say that they have an even chance.

It is chosen before the deal and stays for the whole game, so it cannot ease off.
"""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from cardtable.bots.kinds import Ladder

GAMES_REMEMBERED = 30
FADING = 0.92  # of a game's weight, for each game since: people get better, and tired
# How far from the truth each clue may be, in rungs.
FIRST_GUESS_DOUBT = 0.25  # times the ladder's height
SPEED_DOUBT = 1.5  # a quick hand may be a careless one, however often it is timed
ONE_TIMING_DOUBT = 1.2
TIMED_SHARE = 0.92  # of a hand's true median: its slowest slaps come too late to be timed


class Bout(NamedTuple):
    """One finished game of one player's."""

    rivals: tuple[int, ...]  # the bots' rungs; none if other people played too
    won: bool
    median_ms: int | None = None  # of their slaps, in a game of reflexes
    hinted: bool = False  # they took a hint


def standing(ladder: Ladder, bouts: Sequence[Bout]) -> int:
    """The likeliest rung. `bouts` are the latest first."""
    own = [bout for bout in bouts if not (bout.won and bout.hinted)]  # such a win may be the coach's
    weighed = [(FADING**age, bout) for age, bout in enumerate(own[:GAMES_REMEMBERED])]
    guess, doubt = _from_speed(ladder, weighed) or (ladder.first, FIRST_GUESS_DOUBT * len(ladder.rungs))

    def likelihood(rung: int) -> float:
        results = sum(weight * _log_chance(ladder, rung, bout) for weight, bout in weighed if bout.rivals)
        return results - ((rung - guess) / doubt) ** 2 / 2

    return max(ladder.rungs, key=likelihood)


def _from_speed(ladder: Ladder, weighed: Sequence[tuple[float, Bout]]) -> tuple[float, float] | None:
    """One game's times say more than ten wins and losses do."""
    timed = [(weight, bout.median_ms) for weight, bout in weighed if bout.median_ms]
    if not (timed and ladder.speeds_ms):
        return None
    total = sum(weight for weight, _ in timed)
    guess = sum(weight * _rung_at(ladder, ms / TIMED_SHARE) for weight, ms in timed) / total
    return guess, (SPEED_DOUBT**2 + ONE_TIMING_DOUBT**2 / total) ** 0.5


def _rung_at(ladder: Ladder, ms: float) -> int:
    return min(ladder.rungs, key=lambda rung: abs(ladder.speeds_ms[rung - 1] - ms))


def _log_chance(ladder: Ladder, rung: int, bout: Bout) -> float:
    """Of that result, for a player as strong as this rung."""
    against = sum(exp(ladder.odds * (rival - rung)) for rival in bout.rivals)
    return log((1 if bout.won else against) / (1 + against))
