"""What the command line takes from the games. They may share a flag, and each reads it in its own way."""

import argparse
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import LEVELS, Level
from cardtable.commands.flag_types import whole_number
from cardtable.errors import CommandError
from cardtable.rules import GAMES
from cardtable.rules.game import AnyGame, MalformedError
from cardtable.rules.options import Option

USUAL_BOTS = 3
USUAL_LEVEL: Level = "normal"
AUTO = "auto"
MAX_SEED = 2**128 - 1
_DEST = "option:"


def add_solo_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", type=str.lower, help=f"{game_names()}: go straight to a new table")
    parser.add_argument("--bots", type=int, metavar="N", help=bot_counts())
    add_level_flag(parser)
    parser.add_argument(
        "--daily",
        action="store_true",
        help="the deal of the day: the same CuBirds game for everyone, with one try",
    )
    parser.add_argument(
        "--drill",
        action="store_true",
        help="a minute of Gobb'It positions to slap, defend, call or leave alone",
    )
    _add_seed_flag(parser)
    add_game_flags(parser)


def add_arena_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", type=str.lower, required=True, help=game_names())
    parser.add_argument("--bots", required=True, metavar="A,B,...", help=bot_names())
    parser.add_argument("--games", type=int, default=100, metavar="N", help="(default: 100)")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (default: one a core)")
    parser.add_argument("--json", action="store_true", help="print one object")
    parser.add_argument(
        "--save", metavar="DIR", help="keep a record there of each game that the first bot lost"
    )
    _add_seed_flag(parser)
    add_game_flags(parser)


def _add_seed_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=whole_number(0, MAX_SEED), metavar="N", help="for the same deal again")


def game_names() -> str:
    return " or ".join(GAMES)


def usual_bots(game: AnyGame) -> int:
    return min((seats - 1 for seats in game.seats), key=lambda bots: abs(bots - USUAL_BOTS))


def bot_range(game: AnyGame) -> str:
    least, most = game.seats[0] - 1, game.seats[-1] - 1
    return str(most) if least == most else f"{least} to {most}"


def bot_counts() -> str:
    counts = ", ".join(f"{bot_range(game)} in {game.title}" for game in GAMES.values())
    nearest = "" if all(usual_bots(game) == USUAL_BOTS for game in GAMES.values()) else ", or the nearest"
    return f"{counts} (default: {USUAL_BOTS}{nearest})"


def bot_names() -> str:
    others = dict.fromkeys(name for roster in ROSTERS.values() for name in roster.named if name not in LEVELS)
    return ", ".join(["levels", *sorted(others)]) + " or module:Class"


def add_level_flag(parser: argparse.ArgumentParser) -> None:
    help_text = f"of the bots; {AUTO} follows your results (default: {AUTO}; with --game, {USUAL_LEVEL})"
    parser.add_argument("--level", type=str.lower, choices=(AUTO, *LEVELS), help=help_text)


def chosen_level(args: argparse.Namespace) -> tuple[Level, bool]:
    """The bots' level, and whether it is `auto`, which the table replaces for each game."""
    return (USUAL_LEVEL if args.level in (None, AUTO) else args.level), args.level == AUTO


def add_game_flags(parser: argparse.ArgumentParser) -> None:
    """Adds a flag for each game's options. One named like a flag of the command becomes --option-NAME."""
    group = parser.add_argument_group("the games' options")
    for name, owners in _owners().items():
        settings = _settings(owners)
        settings.update(dest=_DEST + name, default=argparse.SUPPRESS)
        try:
            group.add_argument(_flag(name), **settings)
        except argparse.ArgumentError:
            group.add_argument(_flag(f"option-{name}"), **settings)


def given_options(args: argparse.Namespace) -> dict[str, str | bool]:
    """The options on the command line, each as it was typed, or True for a flag with no value."""
    return {dest.removeprefix(_DEST): value for dest, value in vars(args).items() if dest.startswith(_DEST)}


def check_game(name: str) -> None:
    if name not in GAMES:
        raise CommandError(f"there is no game {name!r}; choose from {', '.join(GAMES)}")


def checked_options(game: str, args: argparse.Namespace) -> dict[str, Any]:
    if game not in GAMES:
        raise CommandError(f"there is no game {game!r}; choose {game_names()}")
    options = {}
    for name, given in given_options(args).items():
        owners = _owners()[name]
        if game not in owners:
            raise CommandError(f"{_flag(name)} is an option of {' and '.join(owners)}, not of {game}")
        try:
            options[name] = _read(owners[game], given)
        except argparse.ArgumentTypeError as error:
            raise CommandError(f"{_flag(name)} in {game}: {error}") from None
    try:
        GAMES[game].read_options(options)
    except MalformedError as error:
        raise CommandError(f"{game}: {error}") from None
    return options


def _owners() -> dict[str, dict[str, Option]]:
    """By an option's name, each game's option of that name."""
    owners = defaultdict[str, dict[str, Option]](dict)
    for game in GAMES.values():
        for option in game.options:
            owners[option.name][game.name] = option
    return owners


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _settings(owners: Mapping[str, Option]) -> dict[str, Any]:
    options = owners.values()
    help_text = ". ".join(f"{GAMES[game].title}: {_help(option)}" for game, option in owners.items())
    settings: dict[str, Any] = {"help": help_text.replace("%", "%%")}
    if all(option.is_switch and not option.default for option in options):
        return settings | {"action": "store_const", "const": True}
    if any(option.is_switch for option in options):
        settings |= {"nargs": "?", "const": True}
    metavar = "|".join(dict.fromkeys(map(_metavar, options)))
    return settings | {"type": partial(_suiting_some_game, owners), "metavar": metavar}


def _help(option: Option) -> str:
    if option.is_switch and not option.default:
        return option.help
    return f"{option.help} (default: {_word(option.default)})"


def _metavar(option: Option) -> str:
    if isinstance(option.allowed, tuple):
        return "{" + ",".join(map(_word, option.allowed)) + "}"
    return "N" if type(option.default) is int else "VALUE"


def _word(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value).lower()


def _suiting_some_game(owners: Mapping[str, Option], text: str) -> str:
    complaints = []
    for game, option in owners.items():
        try:
            _read(option, text)
        except argparse.ArgumentTypeError as error:
            complaints.append(f"in {game}, {error}" if len(owners) > 1 else str(error))
        else:
            return text
    raise argparse.ArgumentTypeError("; ".join(complaints))


def _read(option: Option, given: str | bool) -> object:
    if isinstance(given, bool):
        if not option.is_switch:
            raise argparse.ArgumentTypeError("expected one argument")
        return given
    if isinstance(option.allowed, range):
        return whole_number(option.allowed[0], option.allowed[-1])(given)
    if option.allowed:
        word, by_word = given.lower(), {_word(value): value for value in option.allowed}
        if word not in by_word:
            choices = ", ".join(map(repr, by_word))
            raise argparse.ArgumentTypeError(f"invalid choice: {word[:50]!r} (choose from {choices})")
        return by_word[word]
    try:
        return msgspec.to_builtins(msgspec.convert(given, option.value_type, strict=False))
    except msgspec.ValidationError as error:
        raise argparse.ArgumentTypeError(f"{error}, in {given[:50]!r}") from None
