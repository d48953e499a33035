"""Checks a game's flags against the game."""

import argparse

from cardtable.errors import CommandError
from cardtable.net.protocol.intents import Fields
from cardtable.rules import GAMES

_OWNERS = {option: game.name for game in GAMES.values() for option in game.options_type.__struct_fields__}


def given_options(args: argparse.Namespace) -> Fields:
    return {option: value for option in _OWNERS if (value := getattr(args, option, None)) is not None}


def checked_options(game: str, args: argparse.Namespace) -> Fields:
    if game not in GAMES:
        raise CommandError(f"there is no game {game!r}; choose {' or '.join(GAMES)}")
    options = given_options(args)
    for option in options:
        if _OWNERS[option] != game:
            raise CommandError(f"--{option} is an option of {_OWNERS[option]}, not of {game}")
    return options
