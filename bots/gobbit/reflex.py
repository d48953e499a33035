"""What a Gobb'It bot is. One that never errs and always takes 600 ms:

class Steady:
    def react(self, view: View) -> list[Reflex]:
        return [Reflex(slap, 600) for slap in right_slaps(view, view.seat)]
"""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

from cardtable.rules.gobbit.moves import Slap
from cardtable.rules.gobbit.view import View


class Reflex(Struct, frozen=True):
    slap: Slap
    ms: float  # after the beat; under 100 it is a guess, and is judged on the beat before


class SlapBot(Protocol):
    def react(self, view: View) -> Iterable[Reflex]:
        """The slaps that `view.seat` sets out to make. Called on every beat; the table flips for a bot.

        If the table changes first, a slap that was right and still is keeps its time, in place of any
        newer one on that pile. The others are called off.
        """


def own_seat(view: View) -> int:
    if view.seat is None:
        raise ValueError("a spectator cannot slap")
    return view.seat
