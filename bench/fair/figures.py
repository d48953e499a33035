"""From contests to figures, each beside what ordering by arrival gives on the same slaps."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from statistics import mean, quantiles

from bench.fair.contests import GAP_SECONDS
from bench.fair.duel import Result, Timing
from bench.fair.links import LinkKind, Pairing

GAP_TOLERANCE_MS = 10  # a script whose own timer was later than this was not 50 ms behind


@dataclass(frozen=True)
class LinkFigures:
    slaps: int
    bias_ms: float
    p95_error_ms: float
    arrival_bias_ms: float
    p95_beat_wait_ms: float  # for its cards to show, beyond half the round trip
    widened: float  # the share of slaps made with an extra allowance


@dataclass(frozen=True)
class PairingFigures:
    contests: int
    faster_wins: float
    arrival_faster_wins: float


def is_contest(result: Result) -> bool:
    first, second = result.timings
    return abs(abs(first.true_ms - second.true_ms) - 1000 * GAP_SECONDS) <= GAP_TOLERANCE_MS


def by_link(results: Mapping[Pairing, Sequence[Result]]) -> dict[LinkKind, LinkFigures]:
    counted: dict[LinkKind, list[tuple[Timing, float]]] = defaultdict(list)  # each with its error
    for timing in (timing for table in results.values() for result in table for timing in result.timings):
        if timing.credited_ms is not None and isfinite(timing.arrival_ms):
            counted[timing.link].append((timing, timing.credited_ms - timing.true_ms))
    return {
        link: LinkFigures(
            slaps=len(slaps),
            bias_ms=mean(error for _, error in slaps),
            p95_error_ms=_p95(abs(error) for _, error in slaps),
            arrival_bias_ms=mean(timing.arrival_ms - timing.true_ms for timing, _ in slaps),
            p95_beat_wait_ms=_p95(timing.beat_ms for timing, _ in slaps) - link.round_trip_ms / 2,
            widened=mean(timing.extra_ms > 0 for timing, _ in slaps),
        )
        for link, slaps in sorted(counted.items())
        if len(slaps) > 1
    }


def by_pairing(results: Mapping[Pairing, Sequence[Result]]) -> dict[Pairing, PairingFigures]:
    """Honest players only. A contest in which the host called an error counts as lost."""
    figures = {}
    for pairing, table in results.items():
        contests = [result for result in table if is_contest(result)]
        if contests and all(link.client != "liar" for link in pairing):
            figures[pairing] = PairingFigures(
                contests=len(contests),
                faster_wins=mean(result.winner == _quicker(*result.timings) for result in contests),
                arrival_faster_wins=mean(
                    _quicker(*result.timings) == _first_to_arrive(*result.timings) for result in contests
                ),
            )
    return figures


def _quicker(first: Timing, second: Timing) -> int:
    return int(second.true_ms < first.true_ms)


def _first_to_arrive(first: Timing, second: Timing) -> int:
    return int(second.arrival_ms < first.arrival_ms)


def _p95(values: Iterable[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]
