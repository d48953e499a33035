"""Three plain players to measure the others against."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from cardtable.bots.cubirds.lays import Preview, previews
from cardtable.rules.cubirds.cards import BIRDS, flock_worth, size
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Draw, Flock, Move
from cardtable.rules.cubirds.view import View

_Option = TypeVar("_Option")


class Seeded:
    """A bot that does the same work at any effort."""

    def __init__(self, seed: int, effort: float = 1.0) -> None:
        self.random = Random(seed)

    def best(self, options: Iterable[_Option], score: Callable[[_Option], float]) -> _Option:
        """Ties are broken at random."""
        scored = [(score(option), option) for option in options]
        top = max(points for points, _ in scored)
        return self.random.choice([option for points, option in scored if points >= top - 1e-9])


class Aimless(Seeded):
    """Any legal move."""

    def choose(self, view: View, history: Sequence[Event]) -> Move:
        return self.random.choice(view.legal_moves())


class Greedy(Seeded):
    """Captures the most cards, always draws, and flocks when it can."""

    def choose(self, view: View, history: Sequence[Event]) -> Move:
        if view.phase == "lay":
            return self.best(previews(view), self.score).move
        if view.phase == "draw":
            return Draw(self.draws(view))
        return Flock(self.best(view.hand, lambda species: flock_worth(species, view.hand[species])))

    def score(self, lay: Preview) -> float:
        return len(lay.taken)

    def draws(self, view: View) -> bool:
        return True


class Tempo(Greedy):
    """Concentrates its hand on flocks, and lets a small hand run out."""

    def score(self, lay: Preview) -> float:
        return sum((held / BIRDS[species].small_flock) ** 2 for species, held in lay.hand.items())

    def draws(self, view: View) -> bool:
        return size(view.hand) > 2
