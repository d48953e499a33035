"""`cardtable join`"""

import argparse
import asyncio
import getpass
import os

from cardtable.commands import solo
from cardtable.commands.screen import (
    has_terminal,
    hurry_the_first_frame,
    load_profile,
    need_terminal,
    show,
    speak,
)
from cardtable.errors import CommandError
from cardtable.folders import data_folder
from cardtable.net.client import ConnectError, connect
from cardtable.net.link import Link
from cardtable.net.text import plain
from cardtable.tui.words import _, language_of, notices, set_language

SEARCH_SECONDS = 2


def run(args: argparse.Namespace) -> int:
    if args.address is not None:
        return asyncio.run(_join(args))
    if args.code:
        raise CommandError("--code needs the host's address too")
    return solo.run(args) if has_terminal() and not args.plain else asyncio.run(_list_hosts())


async def _list_hosts() -> int:
    from cardtable.net.client.discovery import find_hosts

    hosts = await find_hosts(SEARCH_SECONDS)
    if not hosts:
        raise CommandError("no host was found on this network; try `cardtable join HOST`")
    for host in hosts:
        print(f"{plain(host.address)}\t{plain(host.name)}")
    return 0


async def _join(args: argparse.Namespace) -> int:
    profile = load_profile(args)
    language = profile.settings.language
    set_language(language_of(os.environ) or "en" if language == "auto" else language)
    link = await _connect(args, profile.settings.name or None, os.environ.get("CARDTABLE_PASSWORD"))
    try:
        if args.plain:
            return await speak(link, "lan", profile)
        need_terminal()
        hurry_the_first_frame()
        from cardtable.tui.launch import lan_app

        return await show(lan_app(link, profile))
    finally:
        await link.close()


async def _connect(args: argparse.Namespace, name: str | None, password: str | None) -> Link:
    try:
        return await connect(
            args.address,
            name=name,
            password=password,
            code=args.code,
            folder=data_folder(),
            usual_player=args.name is None,
        )
    except ConnectError as error:
        if error.reason != "password" or password is not None or not has_terminal():
            raise CommandError(notices.farewell(error.reason, error.detail, args.address)) from None
    return await _connect(args, name, _ask_password())


def _ask_password() -> str:
    try:
        return getpass.getpass(_("This host is private. Password: "))
    except EOFError:
        return ""
