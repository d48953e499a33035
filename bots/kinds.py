"""What a bot is. It gets a seat's view and the public events, and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from cardtable.rules.pickling import PickledByName

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")


class Judgement(Struct, frozen=True):
    """One decision, as chances of winning from 0 to 1 on what the player could know."""

    played_chance: float
    best_chance: float
    best_move: dict[str, object]  # as in a record
    reason: object = None  # why it is better, as the game's Hint; None if it is the move played

    @property
    def cost(self) -> float:
        return self.best_chance - self.played_chance


class Coach(Struct, frozen=True):
    """Module-level functions, since they run in worker processes."""

    hint: Callable[[Any, Sequence[Any], int, float], Struct]  # view, history, seed, effort
    judge: Callable[[Any, Sequence[Any], Any, int, float], Judgement]  # ..., the move played, seed, effort
    hint_type: type[object] = object  # what `hint` returns, for a client to read it as
    # A state, its history and a seed give one that looks the same to the seat to move, for trying again.
    afresh: Callable[[Any, Sequence[Any], int], Any] | None = None


class Ladder(Struct, frozen=True):
    """Finer steps of strength than the levels. Rungs count from 1, the weakest."""

    bots: tuple[str, ...]  # each rung's name in the roster; the levels are among them
    first: int  # where `auto` starts a new player
    odds: float  # the logarithm of the odds by which a rung beats the one below it
    speeds_ms: tuple[int, ...] = ()  # each rung's median reaction, in a game of reflexes

    @property
    def rungs(self) -> range:
        return range(1, len(self.bots) + 1)

    def bot(self, rung: int) -> str:
        return self.bots[rung - 1]

    def rung_of(self, level: Level) -> int:
        return self.bots.index(level) + 1

    def nearest_level(self, rung: int) -> Level:
        return min(LEVELS, key=lambda level: abs(self.rung_of(level) - rung))


_ONLY_LEVELS = Ladder(LEVELS, first=1, odds=1.0)


@dataclass(frozen=True)
class Roster(PickledByName):
    """A game's bots by name: the levels, and any others.

    In a game of turns a bot has `choose(view, history)`, where `history` is every event since the deal.
    """

    # Each takes a seed, and an effort from 0 to 1 by which a searching bot scales its work.
    bots: Mapping[str, Callable[[int, float], Any]]
    thinkers: frozenset[str] = frozenset()  # those too slow to run outside a worker process
    coach: Coach | None = None
    ladder: Ladder = _ONLY_LEVELS

    @property
    def named(self) -> list[str]:
        """The bots worth listing: all but the rungs between the levels."""
        return [name for name in self.bots if name in LEVELS or name not in self.ladder.bots]
