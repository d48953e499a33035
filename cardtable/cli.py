"""The command line. It loads a command's code only once that command is chosen."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from cardtable import __version__
from cardtable.commands.host_flags import add_admin_flags, add_host_flags
from cardtable.errors import CommandError

MAX_SEED = 2**128 - 1


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {_one_line(message)} (see --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may not fit the terminal's encoding
    args = _parser().parse_args(argv)
    try:
        if args.command == "arena":
            from cardtable.commands.game_flags import checked_options

            args.options = checked_options(args.game, args)
        status: int = import_module(f"cardtable.commands.{args.command or 'solo'}").run(args)
        sys.stdout.flush()
    except CommandError as error:
        print(f"cardtable: {_one_line(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as when piped into `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="cardtable",
        description="CuBirds and Gobb'It in the terminal. With no command, it opens the menu.",
        epilog="Settings and saved games are in your platform's folders, or all in $CARDTABLE_HOME.",
    )
    parser.add_argument("--version", action="version", version=f"cardtable {__version__}")
    _add_screen_flags(parser, default=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose[0].upper() + purpose[1:] + ".")

    solo = command("solo", "play against bots")
    solo.add_argument("--game", type=str.lower, help="cubirds or gobbit: go straight to a new table")
    solo.add_argument(
        "--bots", type=int, metavar="N", help="1 to 4 in CuBirds, 1 to 7 in Gobb'It (default: 3)"
    )
    solo.add_argument("--level", type=str.lower, choices=("easy", "normal", "hard"), help="(default: normal)")
    _add_game_flags(solo)
    _add_screen_flags(solo)

    host = command("host", "hold tables that friends join over ssh or the LAN")
    add_host_flags(host)
    _add_screen_flags(host, name="the host's name on the LAN")

    join = command("join", "sit down at a host; with no address, list those on the LAN")
    join.add_argument("address", nargs="?", metavar="HOST[:PORT]")
    join.add_argument("--code", help="go straight to this table, or back to this seat")
    _add_screen_flags(join)

    replay = command("replay", "step through a game's record")
    replay.add_argument("files", nargs="+", type=Path, metavar="FILE")
    replay.add_argument("--json", action="store_true", help="print each record's last position instead")
    _add_screen_flags(replay)

    history = command("history", "list the saved games")
    history.add_argument("--json", action="store_true", help="one object a line")
    history.add_argument("--export", metavar="ID", help="print that game's record")

    arena = command("arena", "play bots against each other")
    arena.add_argument("--game", type=str.lower, required=True, help="cubirds or gobbit")
    arena.add_argument(
        "--bots", required=True, metavar="A,B,...", help="levels, random, greedy, tempo or module:Class"
    )
    arena.add_argument("--games", type=int, default=100, metavar="N", help="(default: 100)")
    arena.add_argument("--jobs", type=int, metavar="N", help="processes (default: one a core)")
    arena.add_argument("--json", action="store_true", help="print one object")
    _add_game_flags(arena)

    add_admin_flags(command("admin", "see, remove or ban the visitors of a host on this machine"))
    return parser


def _add_game_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=_whole(0, MAX_SEED), metavar="N", help="for the same deal again")
    parser.add_argument(
        "--lay", type=str.lower, choices=("one", "all"), help="CuBirds: cards laid at once (default: one)"
    )
    parser.add_argument("--expert", action="store_const", const=True, help="Gobb'It: the Expert variant")
    parser.add_argument(
        "--circle", action="store_const", const=True, help="Gobb'It: the Circle of life variant"
    )
    parser.add_argument(
        "--target",
        type=_whole(1, 99),
        metavar="N",
        help="Gobb'It: points to win (default: 12; 1 is one round)",
    )


def _add_screen_flags(
    parser: argparse.ArgumentParser, default: object = argparse.SUPPRESS, name: str = "your name"
) -> None:
    """They work before the command or after it, so the command's own copies must not set a default."""
    parser.add_argument("--name", default=default, help=name)
    parser.add_argument(
        "--theme", type=str.lower, default=default, help="felt, light, contrast, ascii or your own"
    )
    parser.add_argument(
        "--lang", type=str.lower, choices=("en", "fr"), default=default, help="(default: as LANG says)"
    )


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) <= len(str(most)) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"expected a whole number from {least} to {most}, not {text[:50]!r}"
            )
        return int(text)

    return parse


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
