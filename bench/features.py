"""The time and the bytes of every screen, dialog and command. docs/speed.md gives the method."""

import argparse
import json
import re
import shutil
import sys
from pathlib import Path
from typing import get_args

import msgspec

from bench.load.builds import WORKING_TREE, add_against_flag, exported
from bench.load.turns import run_in_turns
from bench.tour import report, runs
from bench.tour.runs import Plan
from bench.tour.steps import Club
from bench.tour.timings import rows_of, worst_of
from bench.tour.ways import Line, Way

LISTED = 12


def main() -> int:
    parser = _parser()
    args = parser.parse_args()
    plan = _plan(args, parser)
    with exported(args.against, parser) as other:
        builds = [WORKING_TREE, other] if other else [WORKING_TREE]
        current, *others = run_in_turns(builds, runs.__name__, msgspec.json.encode(plan).decode())
    if not current:
        parser.error("no step is left by those choices")
    before = others[0] if others else []
    rows, failed = rows_of(current, before), [timing for timing in current if timing.failure]
    worst = worst_of(rows)
    for timing in failed:
        print(f"\nFAILED: {timing.step}; {timing.route}: {timing.failure}")
    print(*report.lists(rows, None if args.all else LISTED), sep="\n")
    if lacking := dict.fromkeys(timing.step for timing in before if timing.failure):
        print(f"\nNot reached on {args.against}: {'; '.join(lacking)}")
    print(*report.table(worst, args.against), sep="\n")
    if args.json:
        print(json.dumps(report.summary(rows, worst, failed)))
    return int(bool(failed) or any(one.figure.missed() for one in worst))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scripts/bench features", description=__doc__)
    for flag, kind in ("--way", Way), ("--line", Line), ("--club", Club):
        parser.add_argument(flag, action="append", choices=get_args(kind), help="only this; may be repeated")
    parser.add_argument("--step", default="", metavar="PATTERN", help="only steps whose name has this in it")
    parser.add_argument("--rounds", type=int, default=1, metavar="N", help="give the median of N tours")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the stocked club there, for reuse")
    parser.add_argument("--all", action="store_true", help="list every step by every route")
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    add_against_flag(parser)
    return parser


def _plan(args: argparse.Namespace, parser: argparse.ArgumentParser) -> Plan:
    try:
        re.compile(args.step)
    except re.error as error:
        parser.error(f"--step takes a regular expression: {error}")
    if args.rounds < 1:
        parser.error("--rounds takes a number from 1 up")
    ways = args.way or Plan.ways
    if {"ssh", "ssh-C", "plain"} & set(ways) and not shutil.which("ssh"):
        parser.error("the ways ssh, ssh-C and plain need OpenSSH's ssh")
    shelf = str(args.keep.resolve()) if args.keep else None
    lines, clubs = args.line or Plan.lines, args.club or Plan.clubs
    return Plan(ways, lines, clubs, bool(args.line), args.step, args.rounds, shelf)


if __name__ == "__main__":
    sys.exit(main())
