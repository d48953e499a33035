"""What a host can carry, beside the released commit. docs/capacity.md gives the method."""

import argparse
import asyncio
import contextlib
import json
import math
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.load import churn, club, first_frame, tables, visitors
from bench.load.builds import CURRENT, Build, NotExported, released
from bench.load.figures import HEADING, Figure, Scale
from bench.load.neighbours import row as neighbours
from bench.load.neighbours.abuses import ABUSES

# Each gives a list of figures for each build.
ROWS: dict[str, Callable[[Sequence[Build], Path, Scale], Coroutine[None, None, list[list[Figure]]]]] = {
    "keys": visitors.typing,
    "crowd": visitors.crowding,
    "first-frame": first_frame.measure,
    "tables": tables.measure,
    "neighbours": neighbours.measure,
    "club": club.measure,
    "idle": visitors.idling,
    "visits": churn.measure,
    "web-keys": partial(visitors.typing, door="web"),
    "web-crowd": partial(visitors.crowding, door="web"),
    "web-idle": partial(visitors.idling, door="web"),
    "web-visits": partial(churn.measure, door="web"),
}


def main() -> int:
    parser = _parser()
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(unknown)}")
    if not 1 <= args.seconds < math.inf or min(args.visitors, args.visits) < 1:
        parser.error("--seconds, --visitors and --visits take a number from 1 up")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    with contextlib.ExitStack() as stack:
        try:
            builds = [CURRENT] if args.no_released else [CURRENT, stack.enter_context(released())]
        except NotExported as error:
            parser.error(f"cannot export the released commit ({error}); try --no-released")
        for build in builds:
            build.compile()
        print(HEADING)
        scale = Scale(args.seconds, args.visitors, args.visits, args.abuse or ())
        figures = [figure for row in args.rows or ROWS for figure in _run(row, builds, scale)]
    if args.json:
        print(json.dumps(_summary(figures)))
    return int(any(figure.missed() for figure in figures))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scripts/bench host", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)} (default: all)")
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    parser.add_argument("--seconds", type=float, default=Scale.seconds, help="of timing, for each build")
    parser.add_argument("--visitors", type=int, default=Scale.visitors, help="over SSH or the web, at once")
    parser.add_argument("--visits", type=int, default=Scale.visits, help="at each door, in each batch")
    parser.add_argument("--abuse", action="append", choices=ABUSES, help="only this one, for the neighbours")
    parser.add_argument("--no-released", action="store_true", help="measure the working tree alone")
    return parser


def _run(row: str, builds: Sequence[Build], scale: Scale) -> list[Figure]:
    print(row, flush=True)
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        current, *others = asyncio.run(ROWS[row](builds, Path(folder), scale))
    before = {figure.key: figure.value for figures in others for figure in figures}
    door = "web_" * row.startswith("web-")
    figures = [replace(figure, key=door + figure.key, released=before.get(figure.key)) for figure in current]
    print(*figures, f"  ({time.monotonic() - started:.0f} s)", sep="\n", flush=True)
    return figures


def _summary(figures: Sequence[Figure]) -> dict[str, object]:
    return {
        **{figure.key: round(figure.value, 3) for figure in figures},
        "released": {it.key: round(it.released, 3) for it in figures if it.released is not None},
        "missed": [figure.key for figure in figures if figure.missed()],
        "aims_missed": [figure.key for figure in figures if figure.missed(aim=True)],
    }


if __name__ == "__main__":
    sys.exit(main())
