"""The command line. It loads a command's code only once that command is chosen."""

import argparse
import gc
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from cardtable import __version__
from cardtable.commands.admin_flags import add_admin_flags
from cardtable.commands.flag_types import MOST_GAMES, whole_number
from cardtable.commands.host_flags import add_host_flags
from cardtable.errors import CommandError, one_line
from cardtable.streams import do_without_closed_output, guarded_streams


class _Parser(argparse.ArgumentParser):
    """Whatever depends on the games is added at the last moment, so that other commands do not load them."""

    add_flags: Callable[[argparse.ArgumentParser], None] | None = None

    def parse_known_args(self, *arguments: Any, **keywords: Any) -> Any:
        if add_flags := self.add_flags:
            self.add_flags = None
            add_flags(self)
        return super().parse_known_args(*arguments, **keywords)

    def format_help(self) -> str:
        if self.description is None and self.prog == "cardtable":
            from cardtable.rules import GAMES

            titles = " and ".join(game.title for game in GAMES.values())
            self.description = f"{titles} in the terminal. With no command, it opens the menu."
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {one_line(message)} (see --help)\n")

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        sys.stdout.flush()
        super().exit(status, message)


def main(argv: Sequence[str] | None = None) -> int:
    with guarded_streams():
        try:
            return _run(argv)
        except KeyboardInterrupt:
            return 130
        except CommandError as error:
            complaint = one_line(str(error))
        except Exception as error:
            from cardtable.crash_log import report_crash

            complaint = report_crash(error)
        print(f"cardtable: {complaint}", file=sys.stderr)
        return 1


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    return _parser().parse_args(argv)


def _run(argv: Sequence[str] | None) -> int:
    gc.disable()  # imports make no garbage, and looking for some delays a first frame
    try:
        args = parse(argv)
        if args.command == "host":
            do_without_closed_output()
        command = import_module(f"cardtable.commands.{args.command or 'solo'}")
    finally:
        gc.freeze()
        gc.enable()
    status: int = command.run(args)
    sys.stdout.flush()
    return status


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="cardtable",
        epilog="Settings and saved games are in your platform's folders, or all in $CARDTABLE_HOME.",
    )
    parser.add_argument("--version", action="version", version=f"cardtable {__version__}")
    _add_screen_flags(parser, default=None)
    _add_plain_flag(parser, default=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> _Parser:
        return commands.add_parser(name, help=purpose, description=purpose[0].upper() + purpose[1:] + ".")

    command("solo", "play against bots").add_flags = _add_solo_flags

    host = command("host", "hold tables that friends join by ssh, a browser or the LAN")
    add_host_flags(host)
    _add_screen_flags(host, name="the club's name, for its lobby, its page and the LAN")

    join = command("join", "sit down at a host; with no address, list those on the LAN")
    join.add_argument("address", nargs="?", metavar="[ssh://]HOST[:PORT]")
    join.add_argument("--code", help="go straight to this table, or back to this seat")
    _add_screen_flags(join)
    _add_plain_flag(join)

    replay = command("replay", "step through a game's record")
    replay.add_argument("files", nargs="+", type=Path, metavar="FILE")
    replay.add_argument("--json", action="store_true", help="print each record's last position instead")
    _add_screen_flags(replay)

    history = command("history", "list the saved games")
    history.add_argument("--json", action="store_true", help="one object a line")
    history.add_argument("--export", metavar="ID", help="print that game's record")

    ratings = command("ratings", "print the ladder")
    ratings.add_argument("--game", type=str.lower, help="only this game's")
    ratings.add_argument(
        "--season", type=str.lower, choices=("month", "year"), help="the present one, by wins"
    )
    ratings.add_argument("--json", action="store_true", help="one object a line")

    nights = command("nights", "print the standings of club nights and leagues")
    nights.add_argument("--json", action="store_true", help="one object a line, with every table and placing")

    command("arena", "play bots against each other").add_flags = _add_arena_flags

    _add_bot_flags(command("bot", "seat a bot that was written for the arena at a host's table"))

    command("admin", "run the club on this machine: members, announcements, bans").add_flags = add_admin_flags

    backup = command("backup", "write the games, the members and the host's keys to one file")
    backup.add_argument("file", type=Path, metavar="FILE")

    restore = command("restore", "put a backup in place of what is here, which is set aside")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--yes", action="store_true", help="do not ask first")
    return parser


def _add_solo_flags(parser: argparse.ArgumentParser) -> None:
    from cardtable.commands.game_flags import add_solo_flags

    _add_screen_flags(parser)
    _add_plain_flag(parser)
    add_solo_flags(parser)


def _add_arena_flags(parser: argparse.ArgumentParser) -> None:
    from cardtable.commands.game_flags import add_arena_flags

    add_arena_flags(parser)


def _add_bot_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bot", metavar="MODULE:CLASS", help="as in the arena; or a level, such as hard")
    parser.add_argument("address", metavar="[ssh://]HOST[:PORT]")
    parser.add_argument("--code", help="the table to sit at (default: quick play)")
    parser.add_argument("--game", type=str.lower, help="for a bot that can play more than one")
    parser.add_argument(
        "--games", type=whole_number(1, MOST_GAMES), default=1, metavar="N", help="(default: 1)"
    )
    parser.add_argument("--name", default=argparse.SUPPRESS, help="(default: its class's)")


def _add_plain_flag(parser: argparse.ArgumentParser, default: object = argparse.SUPPRESS) -> None:
    purpose = "line by line, for a screen reader or a pipe"
    parser.add_argument("--plain", action="store_true", default=default, help=purpose)


def _add_screen_flags(
    parser: argparse.ArgumentParser, default: object = argparse.SUPPRESS, name: str = "your name"
) -> None:
    """Adds the flags that work before the command or after it. The command's copies must set no default."""
    parser.add_argument("--name", default=default, help=name)
    parser.add_argument(
        "--theme", type=str.lower, default=default, help="felt, light, contrast, ascii or your own"
    )
    parser.add_argument(
        "--lang", type=str.lower, choices=("en", "fr"), default=default, help="(default: as LANG says)"
    )
