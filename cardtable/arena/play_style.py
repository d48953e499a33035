"""How the arena gets a game played."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from math import inf
from typing import Any

from cardtable.arena.contest import Fault
from cardtable.arena.guard import FaultError, Guard, one_line
from cardtable.rules.game import AnyGame, Outcome
from cardtable.rules.pickling import PickledByName


class EndlessGameError(Exception):
    """Nobody wins, and no one seat is to blame."""


@dataclass(frozen=True)
class Entrant:
    """A bot in its seat."""

    index: int  # in the contest's bots
    player: Any
    is_own: bool  # someone's own code, which is not trusted
    guard: Guard
    patience: float

    def deciding(self) -> AbstractContextManager[None]:
        return self.guard.running(self.index, self.patience if self.is_own else inf)

    def illegal(self, detail: str) -> FaultError:
        return FaultError(Fault(self.index, "illegal", one_line(detail)))


@dataclass(frozen=True)
class PlayStyle(PickledByName):
    method: str  # the one that a bot must have
    play: Callable[[AnyGame, Any, Sequence[Entrant], int], Outcome]  # game, options, by seat, seed
