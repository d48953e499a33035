"""The figures as tables, and those that miss their targets."""

from collections.abc import Iterator

from bench.fair.figures import by_link, by_pairing, is_contest
from bench.fair.parts import Part
from bench.fair.tables import Results


class Report:
    def __init__(self, results: Results, part: Part) -> None:
        self._results = results
        self._part = part
        self._links = by_link(results)
        self._pairings = by_pairing(results)

    def summary(self) -> dict[str, float | None]:
        """Each figure is that of its worst link or pairing. None: not measured in this run."""
        honest = [figures for link, figures in self._links.items() if link.client != "liar"]
        liars = [figures for link, figures in self._links.items() if link.client == "liar"]
        pairings = self._pairings.values()
        results = [result for table in self._results.values() for result in table]
        summary: dict[str, float | None] = {
            "bias_ms": max((link.bias_ms for link in honest), key=abs, default=None),
            "faster_wins": min((pairing.faster_wins for pairing in pairings), default=None),
            "cheat_gain_ms": max((-link.bias_ms for link in liars), default=None),
            "arrival_bias_ms": max((link.arrival_bias_ms for link in honest), key=abs, default=None),
            "arrival_faster_wins": min((pairing.arrival_faster_wins for pairing in pairings), default=None),
            "arrival_cheat_gain_ms": max((-link.arrival_bias_ms for link in liars), default=None),
            "fewest_contests": min(sum(map(is_contest, table)) for table in self._results.values()),
            "contests": sum(map(is_contest, results)),
            "mistimed": sum(not is_contest(result) for result in results),
            "crossed_a_flip": sum(result.crossed for result in results),
            "called_errors": sum(result.winner is None for result in results),
        }
        return {key: None if value is None else round(value, 3) for key, value in summary.items()}

    def missed(self) -> list[str]:
        summary = self.summary()
        bounds = {**self._part.targets, "fewest_contests": (self._part.contests, float("inf"))}
        return [
            key
            for key, (least, most) in bounds.items()
            if (value := summary[key]) is not None and not least <= value <= most
        ]

    def lines(self) -> Iterator[str]:
        yield (
            f"{'link':<18}{'slaps':>7}{'bias ms':>9}{'p95 error':>11}{'bias by arrival':>17}"
            f"{'p95 beat wait':>15}{'widened':>9}"
        )
        for link, times in self._links.items():
            yield (
                f"{link!s:<18}{times.slaps:>7}{times.bias_ms:>+9.1f}"
                f"{times.p95_error_ms:>11.1f}{times.arrival_bias_ms:>+17.1f}"
                f"{times.p95_beat_wait_ms:>15.1f}{times.widened:>9.2f}"
            )
        yield f"\n{'pairing':<36}{'contests':>9}{'faster wins':>13}{'by arrival':>12}"
        for (one, other), wins in self._pairings.items():
            yield (
                f"{one!s:<18}{other!s:<18}{wins.contests:>9}"
                f"{wins.faster_wins:>13.3f}{wins.arrival_faster_wins:>12.2f}"
            )
        yield ""
        missed = self.missed()
        for key, value in self.summary().items():
            yield f"{key:<24}{'-' if value is None else value:>9}" + "  MISSED" * (key in missed)
