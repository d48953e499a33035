"""The ladder of strengths. A rung between two players leaves a fixed share of its moves to the better one."""

from collections.abc import Callable, Sequence
from functools import partial

from cardtable.bots.cubirds.levels import Easy, Hard, Normal
from cardtable.bots.cubirds.yardsticks import Seeded
from cardtable.bots.kinds import Ladder
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Move
from cardtable.rules.cubirds.view import View

_Kind = Callable[[int, float], Easy | Normal | Hard]


class Careless(Easy):
    """Lays anything anywhere, but still flocks."""

    def choose(self, view: View, history: Sequence[Event]) -> Move:
        return (
            self.random.choice(view.legal_moves()) if view.phase == "lay" else super().choose(view, history)
        )


class Between(Seeded):
    def __init__(self, weaker: _Kind, stronger: _Kind, share: float, seed: int, effort: float = 1.0) -> None:
        super().__init__(seed)
        self._weaker, self._stronger, self._share, self._effort = weaker, stronger, share, effort

    def choose(self, view: View, history: Sequence[Event]) -> Move:
        kind = self._stronger if self.random.random() < self._share else self._weaker
        return kind(self.random.getrandbits(32), self._effort).choose(view, history)


RUNGS: dict[str, Callable[[int, float], object]] = {
    "level1": partial(Between, Careless, Easy, 0.3),
    "level2": partial(Between, Careless, Easy, 0.55),
    "level3": partial(Between, Careless, Easy, 0.78),
    "easy": Easy,
    "level5": partial(Between, Easy, Normal, 0.45),
    "level6": partial(Between, Easy, Normal, 0.75),
    "normal": Normal,
    "level8": partial(Between, Normal, Hard, 0.3),
    "level9": partial(Between, Normal, Hard, 0.55),
    "level10": partial(Between, Normal, Hard, 0.8),
    "hard": Hard,
}
LADDER = Ladder(tuple(RUNGS), first=4, odds=0.55)
THINKERS = frozenset(LADDER.bots[LADDER.rung_of("normal") :])
