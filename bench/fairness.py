"""Does the quicker hand win? `scripts/bench fairness [--json] [--visitors 30]`; see docs/fairness.md."""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import psutil

from bench.fair.crowd import busy_visitors
from bench.fair.duel import Venue
from bench.fair.links import Pairing, pairings
from bench.fair.report import Report
from bench.fair.tables import Results, Tournament
from bench.load.rig import loaded_host


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench fairness", description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    parser.add_argument("--visitors", type=int, default=0, help="other SSH visitors, busy at CuBirds")
    parser.add_argument("--contests", type=int, default=100, help="for each pairing of links")
    parser.add_argument("--seconds", type=float, default=560, help="stop then, even if short of contests")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="only pairings with such a link: 'ssh 300'"
    )
    args = parser.parse_args()
    chosen = [pairing for pairing in pairings() if any(args.only in str(link) for link in pairing)]
    if not chosen:
        parser.error(f"no link is called {args.only!r}")
    if args.contests < 2 or args.visitors < 0:
        parser.error("--contests is at least 2, and --visitors at least 0")
    if not shutil.which("ssh"):
        parser.error("OpenSSH's ssh is not installed")
    started = time.monotonic()
    psutil.cpu_percent()
    report = Report(_measure(chosen, args.contests, args.seconds, args.visitors), args.contests)
    seconds, cores = time.monotonic() - started, os.cpu_count() or 1
    conditions = {
        "seconds": round(seconds),
        "visitors": args.visitors,
        "cores": cores,
        "cpu_busy_percent": psutil.cpu_percent(),
        "own_cpu_percent": round(100 * sum(os.times()[:4]) / seconds / cores, 1),
    }
    print(*report.lines(), ", ".join(f"{name} {value}" for name, value in conditions.items()), sep="\n")
    if args.json:
        print(json.dumps(report.summary() | conditions | {"missed": report.missed()}))
    return 1 if report.missed() else 0


def _measure(chosen: list[Pairing], contests: int, seconds: float, visitors: int) -> Results:
    def progress(left: int) -> None:
        if sys.stderr.isatty():
            print(f"{left} contests to go ", end="\r", file=sys.stderr)

    deadline = time.monotonic() + seconds
    with (
        tempfile.TemporaryDirectory() as folder,
        loaded_host(Path(folder)) as host,
        busy_visitors(host, Path(folder), visitors),
    ):
        tournament = Tournament(Venue(host.ssh_port, host.port, Path(folder)), chosen, contests)
        tournament.play(deadline - time.monotonic(), progress)
    return tournament.results


if __name__ == "__main__":
    sys.exit(main())
