"""The yardstick that does not look at the cards."""

from random import Random

from cardtable.bots.gobbit.reflex import Reflex, own_seat
from cardtable.rules.gobbit.judge import proper_slap
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.rules.gobbit.view import View

SLAPS_PER_BEAT = 0.25


class RandomBot:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def react(self, view: View) -> list[Reflex]:
        if self._random.random() >= SLAPS_PER_BEAT:
            return []
        hits: list[Hit] = [*view.seats, CEMETERY]
        slap = proper_slap(view, own_seat(view), self._random.choice(hits))
        return [Reflex(slap, self._random.uniform(200, 1000))]
