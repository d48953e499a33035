"""The level `auto`: the rung at which a player's past games say that they have an even chance.

It is chosen before the deal and stays for the whole game, so it cannot ease off.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.bots.kinds import Ladder

GAMES_REMEMBERED = 30


class Bout(NamedTuple):
    """One finished game of one player's."""

    rivals: tuple[int, ...]  # the bots' rungs; none if other people played too
    won: bool
    median_ms: int | None = None  # of their slaps, in a game of reflexes


def standing(ladder: Ladder, bouts: Sequence[Bout]) -> int:
    """`bouts` are the latest first."""
    return ladder.first
