"""`cardtable arena`: play bots against each other, and say who is stronger."""

import argparse
import secrets
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import track

from cardtable.arena.contest import Contest, FaultKind
from cardtable.arena.games import read_names
from cardtable.arena.lost_games import LostGames
from cardtable.arena.standings import CONFIDENCE, Standings, tally
from cardtable.arena.workers import all_cores, play
from cardtable.commands.flag_types import MOST_GAMES
from cardtable.commands.game_flags import checked_options
from cardtable.errors import CommandError
from cardtable.net.text import plain
from cardtable.rules import GAMES

MOST_JOBS = 256
MISDEEDS: dict[FaultKind, str] = {
    "crashed": "crashed in",
    "illegal": "played illegally in",
    "hung": "hung in",
    "endless": "never ended",
}


def run(args: argparse.Namespace) -> int:
    options = checked_options(args.game, args)
    jobs = min(all_cores(), MOST_JOBS) if args.jobs is None else args.jobs
    for flag, number, most in ("--games", args.games, MOST_GAMES), ("--jobs", jobs, MOST_JOBS):
        if not 1 <= number <= most:
            raise CommandError(f"{flag} must be from 1 to {most:,}, not {number}")
    contest = Contest(
        game=args.game,
        options=msgspec.to_builtins(GAMES[args.game].read_options(options)),
        bots=read_names(args.game, args.bots),
        games=args.games,
        seed=secrets.randbits(32) if args.seed is None else args.seed,
        keeps_losses=args.save is not None,
    )
    if args.save == "":
        raise CommandError("--save needs the name of a folder")
    lost = LostGames(contest, Path(args.save)) if args.save else None
    console, quiet = Console(stderr=True), not sys.stderr.isatty()
    with closing(play(contest, jobs)) as results:
        shown = track(results, "Playing", contest.games, console=console, transient=True, disable=quiet)
        standings = tally(contest, lost.saving(shown) if lost else shown)
    print(msgspec.json.encode(standings).decode() if args.json else "\n".join(_lines(standings)))
    if lost and not args.json:
        print(plain(f"saved {_games(lost.saved)} that {contest.bots[0]} lost in {lost.folder}"))
    return 0


def _lines(standings: Standings) -> Iterator[str]:
    options = ", ".join(f"{name} {str(value).lower()}" for name, value in standings.options.items())
    game = f"{standings.game} ({options})" if options else standings.game
    yield f"{game}: {_games(standings.games)}, seed {standings.seed}"
    width = max(len(name) for name in standings.bots)
    yield f"{'bot':<{width}}     won  {CONFIDENCE:.0%} interval"
    for name, share, (low, high) in zip(
        standings.bots, standings.win_share, standings.confidence_interval, strict=True
    ):
        yield f"{name:<{width}}  {share:6.1%}  {low:.1%} to {high:.1%}"
    for fault in standings.faults:
        misdeed = f"{MISDEEDS[fault.kind]} {_games(fault.games)}"
        yield f"{fault.bot} {misdeed}, first game {fault.first_game}: {fault.detail}"


def _games(number: int) -> str:
    return "1 game" if number == 1 else f"{number} games"
