"""`cardtable admin`: acts on every host that runs on this data folder."""

import argparse
import contextlib
import time
from collections.abc import Sequence
from pathlib import Path

from cardtable.errors import CommandError
from cardtable.folders import data_folder
from cardtable.net.host import HostError
from cardtable.net.host.addresses import origin
from cardtable.net.host.admin import Entry, Request, ask_hosts
from cardtable.net.store import Ban, Store, StoreError, blocking


def run(args: argparse.Namespace) -> int:
    folder = data_folder()
    try:
        match args.action:
            case "who":
                _who(folder)
            case "remove":
                _remove(folder, args.who)
            case "ban":
                _ban(folder, args.who)
            case "unban":
                _unban(folder, _address(args.who) or args.who)
            case "bans":
                _bans(folder)
    except (HostError, StoreError) as error:
        raise CommandError(str(error)) from None
    return 0


def _who(folder: Path) -> None:
    entries = _connected(folder, Request())
    rows = [(e.door, e.address, e.table or "-", e.identity or "guest", e.name) for e in entries]
    _print_table(("DOOR", "ADDRESS", "TABLE", "IDENTITY", "NAME"), rows, "Nobody is connected.")


def _remove(folder: Path, who: str) -> None:
    for entry in _named(_connected(folder, Request(remove=who)), who):
        print(f"Removed {entry.name} ({entry.address}).")


def _ban(folder: Path, who: str) -> None:
    now = int(time.time())
    if address := _address(who):
        bans = {Ban(address, "", now): f"Banned the address {address}."}
    else:
        bans = {
            Ban(entry.identity or entry.address, entry.name, now): (
                f"Banned {entry.name}'s key or token. If they come back without it, ban {entry.address}."
                if entry.identity
                else f"Banned {entry.name}, a guest, and so everyone at {entry.address}."
            )
            for entry in _named(_connected(folder, Request()), who)
        }
    with contextlib.closing(Store(folder)) as store:
        for ban in bans:
            blocking(store.add_ban(ban))
    ask_hosts(folder, Request(reload_bans=True))
    print("\n".join(bans.values()))


def _unban(folder: Path, who: str) -> None:
    with contextlib.closing(Store(folder)) as store:
        lifted = [
            b for b in blocking(store.bans()) if who and (who == b.who or who.casefold() == b.name.casefold())
        ]
        for ban in lifted:
            blocking(store.lift_ban(ban.who))
    if not lifted:
        raise CommandError(f"there is no ban on {who!r}; see `cardtable admin bans`")
    ask_hosts(folder, Request(reload_bans=True))
    print("\n".join(f"Lifted the ban on {ban.name or ban.who}." for ban in lifted))


def _bans(folder: Path) -> None:
    with contextlib.closing(Store(folder)) as store:
        bans = blocking(store.bans())
    rows = [(time.strftime("%Y-%m-%d %H:%M", time.localtime(ban.since)), ban.who, ban.name) for ban in bans]
    _print_table(("SINCE", "WHO", "NAME"), rows, "Nobody is banned.")


def _connected(folder: Path, request: Request) -> list[Entry]:
    entries = ask_hosts(folder, request)
    if entries is None:
        raise CommandError(f"no host is running on {folder}; run this as its user, with its CARDTABLE_HOME")
    return entries


def _named(entries: list[Entry], who: str) -> list[Entry]:
    if named := [entry for entry in entries if entry.is_known_as(who)]:
        return named
    raise CommandError(f"{who!r} is not connected; see `cardtable admin who`")


def _address(who: str) -> str | None:
    try:
        return origin(who)
    except ValueError:
        return None


def _print_table(heading: Sequence[str], rows: Sequence[Sequence[str]], if_empty: str) -> None:
    """Names go last, where their width cannot upset the columns."""
    if not rows:
        print(if_empty)
        return
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    for row in (heading, *rows):
        print("  ".join(map(str.ljust, row, widths)).rstrip())
