"""`cardtable restore`"""

import argparse
import sys
from pathlib import Path

from cardtable.commands.columns import as_date
from cardtable.errors import CommandError
from cardtable.folders import data_folder
from cardtable.net.backups import BackupError, in_the_way, put_in_place, unpacked
from cardtable.net.host import HostError
from cardtable.net.host.folder_lock import FolderInUseError, locked_folder
from cardtable.net.store import StoreError


def run(args: argparse.Namespace) -> int:
    folder = data_folder()
    try:
        with locked_folder(folder), unpacked(args.file, folder) as backup:
            games = f"{backup.games} game{'s' * (backup.games != 1)}"
            print(f"{args.file} is whole: {games}, as of {as_date(backup.made)}.")
            if in_the_way(folder) and not args.yes:
                _ask(folder)
            aside = put_in_place(backup, folder)
    except FolderInUseError:
        raise CommandError(f"a host is running on {folder}; stop it first") from None
    except (BackupError, HostError, StoreError) as error:
        raise CommandError(f"{error}; nothing was restored") from None
    print(f"Restored it into {folder}." + f" What was there is now in {aside}." * bool(aside))
    return 0


def _ask(folder: Path) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise CommandError(f"{folder} has games or keys of its own; add --yes to set them aside and restore")
    print(f"Set aside the games and keys in {folder}, and restore it? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes", "o", "oui"):
        raise CommandError("nothing was restored")
