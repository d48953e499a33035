"""The parts of the benchmark, each with its players, its conditions and its targets."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from bench.fair.links import Pairing, bad_pairings, door_pairings, good_pairings, web_pairings

Targets = Mapping[str, tuple[float, float]]  # the least and the most


@dataclass(frozen=True)
class Part:
    name: str
    pairings: list[Pairing]
    contests: int  # for each pairing
    tables: int  # at once, for each pairing
    targets: Targets
    busy_programs: int = 0  # for each core


_FAIR = {"bias_ms": (-5, 5), "faster_wins": (0.97, 1), "cheat_gain_ms": (-inf, 35)}
PARTS = (
    Part("good", good_pairings(), contests=100, tables=1, targets=_FAIR),
    Part("web", web_pairings(), contests=100, tables=2, targets=_FAIR),
    Part(
        "contended",
        door_pairings(),
        contests=200,
        tables=6,
        targets={"bias_ms": (-5, 5), "faster_wins": (0.98, 1)},
        busy_programs=2,
    ),
    Part("bad-lines", bad_pairings(), contests=300, tables=4, targets={}),
)
