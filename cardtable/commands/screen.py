"""What the commands that open a screen share."""

import argparse
import asyncio
import gc
import getpass
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cardtable.errors import CommandError
from cardtable.folders import settings_folder
from cardtable.net.text import MAX_NAME_CHARS, cut, plain

if TYPE_CHECKING:
    from cardtable.net.link import Door, Link
    from cardtable.net.protocol.intents import Setup
    from cardtable.tui.app import CardTableApp
    from cardtable.tui.prefs.profile import Profile


def has_terminal() -> bool:
    return (
        all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        and os.environ.get("TERM") != "dumb"
    )


def need_terminal() -> None:
    if not has_terminal():
        raise CommandError("this needs a terminal, for both input and output; solo and join have --plain")


def check_name(name: str) -> None:
    if not 0 < len(plain(name)) <= MAX_NAME_CHARS:
        raise CommandError(f"--name takes 1 to {MAX_NAME_CHARS} visible characters")


def load_profile(args: argparse.Namespace) -> "Profile":
    """The player's settings, with the flags on top for this run."""
    from cardtable.tui.prefs.profile import Profile, SettingsFile

    profile = Profile(SettingsFile(settings_folder() / "settings.toml"), settings_folder() / "themes")
    if args.name is not None:
        check_name(args.name)
        profile.override(name=plain(args.name))
    if args.theme is not None:
        from cardtable.tui.look import theme_names  # with Textual, which plain mode does without

        if args.theme not in (themes := theme_names(profile.themes_folder)):
            raise CommandError(f"there is no theme {args.theme!r}; choose from {', '.join(themes)}")
        profile.override(theme=args.theme)
    if args.lang:
        profile.override(language=args.lang)
    return profile


def login_name() -> str:
    with suppress(OSError, KeyError):
        return cut(getpass.getuser().capitalize(), MAX_NAME_CHARS) or "Kiwi"
    return "Kiwi"


def hurry_the_first_frame() -> None:
    """Turns the garbage collector off for a second: it would take a tenth of the start-up for nothing."""
    gc.disable()
    asyncio.get_running_loop().call_later(1, gc.enable)


async def speak(
    link: "Link",
    door: "Door",
    profile: "Profile",
    presets: "Mapping[str, Setup] | None" = None,
    game: str | None = None,
    data_folder: Path | None = None,
    daily: bool = False,
) -> int:
    """Runs plain mode, which needs no terminal, and returns the exit status."""
    from cardtable.tui.plain.local import run_locally

    if parting := await run_locally(link, door, profile, presets, game, data_folder, daily):
        print(parting, file=sys.stderr)
    return int(bool(parting))


async def show(app: "CardTableApp") -> int:
    if parting := await app.run_async():
        print(parting, file=sys.stderr)
    if app.crash:
        raise app.crash  # the command line logs it, and says where
    return app.return_code or 0
