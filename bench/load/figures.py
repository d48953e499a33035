"""A measurement beside its targets."""

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

_RELATIONS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge}

HEADING = f"  {'':<34}{'current':>10}{'released':>10}"


@dataclass(frozen=True)
class Scale:
    seconds: float = 30
    visitors: int = 50
    visits: int = 1000
    abuses: Sequence[str] = ()  # none named means all


@dataclass(frozen=True)
class Target:
    relation: Literal["<", "<=", ">="]
    bound: float
    times_released: bool = False
    aim: bool = False  # missing it is shown, but fails nothing

    def met(self, value: float, released: float | None) -> bool | None:
        """None if there is nothing to compare with."""
        scale = released if self.times_released else 1
        return None if scale is None else bool(_RELATIONS[self.relation](value, self.bound * scale))

    def verdict(self, value: float, released: float | None) -> str:
        words = {True: "met", False: "missed" if self.aim else "MISSED", None: "not judged"}
        bound = f"{self.bound:g}{'x released' * self.times_released}"
        return f"{'aim' if self.aim else 'must'} {self.relation} {bound}: {words[self.met(value, released)]}"


@dataclass(frozen=True)
class Figure:
    key: str
    value: float
    targets: Sequence[Target] = ()
    released: float | None = None

    def missed(self, aim: bool = False) -> bool:
        return any(it.aim == aim and it.met(self.value, self.released) is False for it in self.targets)

    def __str__(self) -> str:
        released = "" if self.released is None else f"{self.released:.2f}"
        verdicts = "; ".join(target.verdict(self.value, self.released) for target in self.targets)
        return f"  {self.key:<34}{self.value:>10.2f}{released:>10}   {verdicts}".rstrip()


def under(bound: float) -> list[Target]:
    return [Target("<", bound)]


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[math.ceil(share * len(samples)) - 1]
