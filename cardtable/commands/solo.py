"""`cardtable solo`, and `cardtable` alone."""

import argparse
import asyncio

from cardtable.commands.game_flags import bot_range, checked_options, chosen_level, given_options, usual_bots
from cardtable.commands.screen import (
    hurry_the_first_frame,
    load_profile,
    login_name,
    need_terminal,
    show,
    speak,
)
from cardtable.errors import CommandError
from cardtable.folders import data_folder
from cardtable.net.client.memory import NoStoreError, SoloLink
from cardtable.net.daily import GAME as DAILY_GAME
from cardtable.net.protocol.intents import Setup
from cardtable.net.text import MAX_NAME_CHARS, cut
from cardtable.rules import GAMES


def run(args: argparse.Namespace) -> int:
    if daily := getattr(args, "daily", False):
        _check_daily_flags(args)
    drilled = _game_to_drill(args) if getattr(args, "drill", False) else None
    presets = ready_tables(args) if args.command == "solo" and not (drilled or daily) else {}
    try:
        return asyncio.run(_play(args, presets, drilled, daily))
    except NoStoreError as error:
        raise CommandError(str(error)) from None


async def _play(args: argparse.Namespace, presets: dict[str, Setup], drilled: str | None, daily: bool) -> int:
    hurry_the_first_frame()
    profile = load_profile(args)
    if not args.plain:
        need_terminal()
    elif drilled:
        raise CommandError("the drill needs a screen, so it does not go with --plain")
    folder, seed = data_folder(), getattr(args, "seed", None)
    link = SoloLink(folder, seed, seed_known=seed is not None)
    name = cut(profile.settings.name, MAX_NAME_CHARS) or login_name()
    game = None if daily else getattr(args, "game", None)
    if args.plain or game or daily:
        await link.open(name)
    else:
        link.open_when_wanted(name)
    try:
        if args.plain:
            return await speak(link, "solo", profile, presets, game, folder, daily)
        from cardtable.tui.launch import solo_app
        from cardtable.tui.screens.routes import OpenDrill

        drill = OpenDrill(drilled, seed) if drilled else None
        app = solo_app(
            link,
            profile,
            folder,
            presets,
            game=game,
            find_hosts=args.command == "join",
            drill=drill,
            daily=daily,
        )
        link.on_no_store = app.exit
        return await show(app)
    finally:
        await link.close()


def ready_tables(args: argparse.Namespace) -> dict[str, Setup]:
    """A ready table for each game that the flags suit. With no flags, the dialog asks."""
    if args.game is not None:
        return {args.game: _setup(args.game, args)}
    if args.bots is None and args.level is None and not given_options(args):
        return {}
    presets, complaints = {}, []
    for game in GAMES:
        try:
            presets[game] = _setup(game, args)
        except CommandError as error:
            complaints.append(str(error))
    if not presets:
        raise CommandError("; ".join(complaints))
    return presets


def _check_daily_flags(args: argparse.Namespace) -> None:
    if args.game not in (None, DAILY_GAME):
        raise CommandError(f"the deal of the day is a game of {DAILY_GAME}, not of {args.game!r}")
    given = [flag for flag in ("bots", "level", "seed") if getattr(args, flag) is not None]
    if given := [*given, *given_options(args), *["drill"] * args.drill]:
        raise CommandError(f"--daily takes no --{given[0]}: its table is the same for everyone")


def _game_to_drill(args: argparse.Namespace) -> str:
    from cardtable.tui.words.games import WORDS

    games = [game for game, words in WORDS.items() if words.drill]
    if args.game not in (None, *games):
        raise CommandError(f"there is no drill for {args.game!r}; there is one for {', '.join(games)}")
    given = [flag for flag in ("bots", "level") if getattr(args, flag) is not None] + [*given_options(args)]
    if given:
        raise CommandError(
            f"--drill takes no --{given[0]}: its table is always the same, so that runs compare"
        )
    return str(args.game or games[0])


def _setup(game: str, args: argparse.Namespace) -> Setup:
    options, seats = checked_options(game, args), GAMES[game].seats
    bots = usual_bots(GAMES[game]) if args.bots is None else args.bots
    if bots + 1 not in seats:
        noun = "bot" if seats[-1] == 2 else "bots"
        raise CommandError(f"{game} takes {bot_range(GAMES[game])} {noun}, not {bots}")
    level, auto = chosen_level(args)
    if args.game is None:  # the question is a menu, and these are what menus offer first
        auto, options = auto or args.level is None, {**GAMES[game].short_game, **options}
    return Setup(game, bots + 1, options, bots, level, auto=auto)
