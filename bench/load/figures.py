"""A measurement beside its target."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    seconds: float = 30
    visits: int = 1000


@dataclass(frozen=True)
class Figure:
    key: str
    value: float
    under: float | None = None

    @property
    def missed(self) -> bool:
        return self.under is not None and not self.value < self.under

    def __str__(self) -> str:
        verdict = "" if self.under is None else f"under {self.under:g}: {'MISSED' if self.missed else 'met'}"
        return f"  {self.key:<30}{self.value:>10.2f}   {verdict}".rstrip()


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[math.ceil(share * len(samples)) - 1]
