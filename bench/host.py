"""What a host can carry: `scripts/bench host [--json] [ROW ...]`. docs/capacity.md gives the method."""

import argparse
import asyncio
import json
import resource
import sys
import tempfile
from pathlib import Path

from bench.load import churn, first_frame, tables, visitors
from bench.load.figures import Figure, Scale

ROWS = {
    "keys": visitors.typing,
    "first-frame": first_frame.measure,
    "tables": tables.measure,
    "idle": visitors.idling,
    "visits": churn.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench host", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)} (default: all)")
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    parser.add_argument("--seconds", type=float, default=Scale.seconds, help="of each timed stretch")
    parser.add_argument("--visits", type=int, default=Scale.visits, help="at each door, in each batch")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(unknown)}")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    figures: list[Figure] = []
    for row in args.rows or ROWS:
        print(row, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            measured = asyncio.run(ROWS[row](Path(folder), Scale(args.seconds, args.visits)))
        print(*measured, sep="\n", flush=True)
        figures += measured
    missed = [figure.key for figure in figures if figure.missed]
    if args.json:
        print(json.dumps({figure.key: round(figure.value, 3) for figure in figures} | {"missed": missed}))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
