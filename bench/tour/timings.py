"""What each step cost by each route, and the worst of those beside the targets."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bench.load.figures import Figure, Target
from bench.tour.steps import Club, Kind
from bench.tour.tourist import Cost
from bench.tour.ways import ROUND_TRIP_MS, Line, Way

KB = 1000


class Route(NamedTuple):
    way: Way
    line: Line
    club: Club

    def __str__(self) -> str:
        return " ".join(self)


class Timing(NamedTuple):
    route: Route
    step: str
    kind: Kind
    cost: Cost | None
    failure: str = ""  # why it has no cost


class Row(NamedTuple):
    route: Route
    step: str
    kind: Kind
    cost: Cost
    other: Cost | None  # on the commit that is compared


def rows_of(current: Iterable[Timing], other: Iterable[Timing]) -> list[Row]:
    others = _medians(other)
    return [Row(*key, cost, others.get(key)) for key, cost in _medians(current).items()]


def _medians(timings: Iterable[Timing]) -> dict[tuple[Route, str, Kind], Cost]:
    """Of the rounds."""
    costs: dict[tuple[Route, str, Kind], list[Cost]] = defaultdict(list)
    for route, step, kind, cost, _ in timings:
        if cost:
            costs[route, step, kind].append(cost)
    return {
        key: Cost._make(
            None if None in each else statistics.median_low(each) for each in zip(*all, strict=True)
        )
        for key, all in costs.items()
    }


class Measure(NamedTuple):
    key: str
    title: str
    unit: str
    covers: Callable[[Row], bool]
    of: Callable[[Cost], float]
    targets: Sequence[Target] = ()


class Worst(NamedTuple):
    measure: Measure
    figure: Figure
    row: Row


def _at_most(must: float, aim: float) -> list[Target]:
    return [Target("<=", must), Target("<=", aim, aim=True)]


def _is_a_change(row: Row) -> bool:
    return row.kind in ("screen", "dialog")


def _is_long_history(row: Row) -> bool:
    return row.step == "history" and row.route.club == "stocked"


MEASURES = [
    Measure(
        "screen_kb",
        "Bytes for a change of screen, in 256 colours",
        "KB",
        # The page has true colour.
        lambda row: row.route.way in ("solo", "ssh", "ssh-C") and row.kind != "work",
        lambda cost: cost.sent / KB,
        _at_most(25, 15),
    ),
    Measure(
        "wire_kb",
        "The same on the wire, to a page or `ssh -C`",
        "KB",
        lambda row: row.route.way in ("page", "ssh-C") and row.kind not in ("start", "work"),
        lambda cost: (cost.wire or 0) / KB,
        _at_most(8, 4),
    ),
    Measure(
        "dialog_ms",
        "A dialog, from key to last byte",
        "ms",
        lambda row: row.kind == "dialog" and row.route.line == "free",
        lambda cost: cost.ms,
        [Target("<=", 0.6, relative=True), Target("<=", 33, aim=True)],
    ),
    Measure(
        "screen_ms",
        "Any other screen, from key to last byte",
        "ms",
        lambda row: row.kind == "screen" and row.route.line == "free",
        lambda cost: cost.ms,
    ),
    Measure(
        "thin_ms",
        "Any screen on the thin line, beyond the round trip",
        "ms",
        lambda row: _is_a_change(row) and row.route.line == "thin",
        lambda cost: cost.ms - ROUND_TRIP_MS,
        _at_most(250, 100),
    ),
    Measure(
        "history_first_line_s",
        "`cardtable history`, to its first line",
        "s",
        _is_long_history,
        lambda cost: (cost.first_line_ms or 0) / 1000,
        [Target("<=", 0.5)],
    ),
    Measure(
        "history_mb",
        "The same, its memory",
        "MB",
        _is_long_history,
        lambda cost: cost.mb or 0,
        [Target("<=", 80)],
    ),
    Measure(
        "review_s",
        "The review of a game",
        "s",
        lambda row: row.step == "review" and row.route.line == "free",
        lambda cost: cost.ms / 1000,
        [Target("<=", 1.5, aim=True)],
    ),
]


def worst_of(rows: Sequence[Row]) -> list[Worst]:
    """For each measure that the rows cover. The other commit's worst may be at another step."""
    found = []
    for measure in MEASURES:
        if covered := [*filter(measure.covers, rows)]:
            row = max(covered, key=lambda row: measure.of(row.cost))
            other = max((measure.of(row.other) for row in covered if row.other), default=None)
            found.append(
                Worst(measure, Figure(measure.key, measure.of(row.cost), measure.targets, other), row)
            )
    return found
