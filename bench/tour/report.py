"""The benchmark's output: the steps, worst first, and then the targets as a table for the manual."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bench.tour.timings import KB, Row, Timing, Worst
from bench.tour.tourist import Cost

Column = tuple[str, Callable[[Cost], float | None]]

_MS: Column = "ms", lambda cost: cost.ms
_KB: Column = "KB", lambda cost: cost.sent / KB
_WIRE: Column = "wire KB", lambda cost: cost.wire and cost.wire / KB
_FIRST: Column = "first line", lambda cost: cost.first_line_ms
_MB: Column = "MB", lambda cost: cost.mb


def lists(rows: Sequence[Row], most: int | None) -> Iterator[str]:
    """Each is in the order of its first column."""
    changes = [row for row in rows if row.kind in ("screen", "dialog")]
    listed = partial(_list, most=most)
    for line in ("free", "thin"):
        on_it = [row for row in changes if row.route.line == line]
        yield from listed(f"Slowest on the {line} line", on_it, _MS, _KB, _WIRE)
    yield from listed("Most bytes", changes, _KB, _WIRE, _MS)
    squeezed = [row for row in changes if row.route.way in ("ssh-C", "page")]
    yield from listed("Most bytes on a wire that may compress", squeezed, _WIRE, _KB, _MS)
    waits = [row for row in rows if row.kind in ("start", "wait", "work")]
    yield from listed("Starts, and waits for a bot or a pause", waits, _MS, _KB, _WIRE)
    yield from listed("Commands", [row for row in rows if row.kind == "command"], _MS, _FIRST, _KB, _MB)


def _list(title: str, rows: Sequence[Row], *columns: Column, most: int | None) -> Iterator[str]:
    """A step is listed once, by its worst route, unless all are wanted."""
    if not rows:
        return
    ranked = sorted(rows, key=lambda row: columns[0][1](row.cost) or 0, reverse=True)
    if most:
        worst = {row.step: row for row in reversed(ranked)}
        ranked = [row for row in ranked if worst[row.step] is row][:most]
    compared = any(row.other for row in rows)
    yield f"\n{title:<56}" + "".join(f"{name:>11}" + f"{'(other)':>10}" * compared for name, _ in columns)
    for row in ranked:
        cells = (
            f"{_shown(of(row.cost)):>11}" + f"{_shown(row.other and of(row.other)):>10}" * compared
            for _, of in columns
        )
        yield f"  {row.step:<34}{row.route!s:<20}{''.join(cells)}"


def _shown(value: float | None) -> str:
    return "" if value is None else f"{value:.{0 if value >= 100 else 1 if value >= 1 else 2}f}"


def table(worst: Sequence[Worst], against: str | None) -> Iterator[str]:
    """In Markdown."""
    headings = ["Worst of", "Must", "Aim", "Result", *([against] if against else []), "Where"]
    yield from ("", f"| {' | '.join(headings)} |", "|---" * len(headings) + "|")
    for measure, figure, row in worst:
        bounds = {False: "", True: ""}
        for target in measure.targets:
            bound = f"{target.bound:g}" + ("× the other's" if target.relative else f" {measure.unit}")
            missed = ", missed" if target.aim else ", MISSED"
            notes = {True: "", False: missed, None: ", not judged"}
            bounds[target.aim] = bound + notes[target.met(figure.value, figure.other)]
        result = f"{_shown(figure.value)} {measure.unit}"
        other = f"{_shown(figure.other)} {measure.unit}" if figure.other else ""
        ratio = f" ({figure.value / figure.other:.2f}×)" if figure.other else ""
        where = f"{row.step}; {row.route}"
        cells = [measure.title, *bounds.values(), result + ratio, *[other] * bool(against), where]
        yield f"| {' | '.join(cells)} |"


def summary(rows: Sequence[Row], worst: Sequence[Worst], failed: Sequence[Timing]) -> dict[str, object]:
    def costs(cost: Cost) -> dict[str, float]:
        return {
            name: round(value, 1) for name, value in cost._asdict().items() if isinstance(value, int | float)
        }

    figures = [one.figure for one in worst]
    return {
        **{figure.key: round(figure.value, 3) for figure in figures},
        "against": {it.key: round(it.other, 3) for it in figures if it.other is not None},
        "missed": [figure.key for figure in figures if figure.missed()],
        "aims_missed": [figure.key for figure in figures if figure.missed(aim=True)],
        "failed": [{"step": one.step, **one.route._asdict()} for one in failed],
        "steps": [
            {"step": row.step, "kind": row.kind, **row.route._asdict(), **costs(row.cost)}
            | ({"against": costs(row.other)} if row.other else {})
            for row in rows
        ],
    }
