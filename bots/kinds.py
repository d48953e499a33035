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


@dataclass(frozen=True)
class Coach:
    """Module-level functions, since they run in worker processes."""

    hint: Callable[[Any, Sequence[Any], int, float], Struct]  # view, history, seed, effort
    judge: Callable[[Any, Sequence[Any], Any, int, float], Judgement]  # ..., the move played, seed, effort
    hint_type: type[object] = object  # what `hint` returns, for a client to read it as


@dataclass(frozen=True)
class Roster(PickledByName):
    """A game's bots by name: the levels, and any others.

    In a game of turns a bot has `choose(view, history)`, where `history` is every event since the deal.
    """

    # Each takes a seed, and an effort from 0 to 1 by which a searching bot scales its work.
    bots: Mapping[str, Callable[[int, float], Any]]
    thinkers: frozenset[str] = frozenset()  # those too slow to run outside a worker process
    coach: Coach | None = None
