"""What is to be played, who sits where, and how one game of it came out."""

from collections import Counter
from functools import cache
from itertools import permutations
from math import ceil, factorial
from random import Random
from typing import Literal

from msgspec import Struct

FaultKind = Literal["crashed", "illegal", "hung", "endless"]
PATIENCE = 10.0  # seconds for one decision by someone's own bot
Order = tuple[int, ...]  # of the bots; a circle is one that starts at bot 0
CHOICE = 720  # among so many unused circles the next is chosen; eight bots make too many to try all


class Contest(Struct, frozen=True):
    game: str
    options: dict[str, object]
    bots: tuple[str, ...]  # each a name in the game's roster, or module:Class
    games: int
    seed: int
    patience: float = PATIENCE
    keeps_losses: bool = False  # the result of a game that the first bot did not win has its record

    def seating(self, number: int) -> Order:
        """Which bot has each seat in that game. No order comes again until all have been used.

        It pays to go first, and to follow a weak player. So each circle is played once from each seat before
        the next, and a run of any length shares out the seats.
        """
        bots = len(self.bots)
        circles = _circles(bots, min(ceil(self.games / bots), factorial(bots - 1)), self.seed)
        circle, turned = circles[number // bots % len(circles)], number % bots
        return circle[turned:] + circle[:turned]

    def is_own(self, bot: int) -> bool:
        return ":" in self.bots[bot]


class Fault(Struct, frozen=True):
    bot: int
    kind: FaultKind
    detail: str


class GameResult(Struct, frozen=True):
    number: int
    winners: tuple[int, ...]  # bots, not seats
    faults: tuple[Fault, ...] = ()
    record: str = ""


def forfeit(contest: Contest, number: int, fault: Fault) -> GameResult:
    """The result of a game that one bot loses by a fault: the other bots share the win."""
    return GameResult(number, tuple(bot for bot in range(len(contest.bots)) if bot != fault.bot), (fault,))


@cache
def _circles(bots: int, wanted: int, seed: int) -> list[Order]:
    """Chooses orders round the table, each with the neighbours who have met least so far."""
    unused = [(0, *others) for others in permutations(range(1, bots))]
    Random(seed).shuffle(unused)
    neighbours = {circle: list(zip(circle, circle[1:] + circle[:1], strict=True)) for circle in unused}
    met: Counter[tuple[int, int]] = Counter()
    circles: list[Order] = []
    while len(circles) < wanted:
        circles.append(min(unused[:CHOICE], key=lambda circle: sum(map(met.__getitem__, neighbours[circle]))))
        unused.remove(circles[-1])
        met.update(neighbours[circles[-1]])
    return circles
