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
    """A command's flags can be added at the last moment, so that other commands do not pay for them."""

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
    argv = sys.argv[1:] if argv is None else argv
    return _parser(argv).parse_args(argv)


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


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="cardtable",
        epilog="Settings and saved games are in your platform's folders, or all in $CARDTABLE_HOME.",
    )
    parser.add_argument("--version", action="version", version=f"cardtable {__version__}")
    _add_screen_flags(parser, default=None)
    _add_plain_flag(parser, default=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    # Each command's parser takes time to make, and the others' matter only to the help or to a mistake.
    named = [first for first in argv[:1] if first in _COMMANDS]
    for name in named or (_COMMANDS if argv else ()):
        purpose, add_flags = _COMMANDS[name]
        description = purpose[0].upper() + purpose[1:] + "."
        commands.add_parser(name, help=purpose, description=description).add_flags = add_flags
    return parser


def _add_solo_flags(parser: argparse.ArgumentParser) -> None:
    from cardtable.commands.game_flags import add_solo_flags

    _add_screen_flags(parser)
    _add_plain_flag(parser)
    add_solo_flags(parser)


def _add_host_flags(parser: argparse.ArgumentParser) -> None:
    add_host_flags(parser)
    _add_screen_flags(parser, name="the club's name, for its lobby, its page and the LAN")


def _add_join_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", nargs="?", metavar="[ssh://]HOST[:PORT]")
    parser.add_argument("--code", help="go straight to this table, or back to this seat")
    _add_screen_flags(parser)
    _add_plain_flag(parser)


def _add_replay_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print each record's last position instead")
    _add_screen_flags(parser)


def _add_history_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="one object a line")
    parser.add_argument("--export", metavar="ID", help="print that game's record")


def _add_ratings_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", type=str.lower, help="only this game's")
    parser.add_argument(
        "--season", type=str.lower, choices=("month", "year"), help="the present one, by wins"
    )
    parser.add_argument("--json", action="store_true", help="one object a line")


def _add_nights_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="one object a line, with every table and placing")


def _add_backup_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def _add_restore_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--yes", action="store_true", help="do not ask first")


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


_COMMANDS = {
    "solo": ("play against bots", _add_solo_flags),
    "host": ("hold tables that friends join by ssh, a browser or the LAN", _add_host_flags),
    "join": ("sit down at a host; with no address, list those on the LAN", _add_join_flags),
    "replay": ("step through a game's record", _add_replay_flags),
    "history": ("list the saved games", _add_history_flags),
    "ratings": ("print the ladder", _add_ratings_flags),
    "nights": ("print the standings of club nights and leagues", _add_nights_flags),
    "arena": ("play bots against each other", _add_arena_flags),
    "bot": ("seat a bot that was written for the arena at a host's table", _add_bot_flags),
    "admin": ("run the club on this machine: members, announcements, bans", add_admin_flags),
    "backup": ("write the games, the members and the host's keys to one file", _add_backup_flags),
    "restore": ("put a backup in place of what is here, which is set aside", _add_restore_flags),
}
