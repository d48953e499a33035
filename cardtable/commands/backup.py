"""`cardtable backup`"""

import argparse
import os

from cardtable.errors import CommandError
from cardtable.folders import used_data_folder
from cardtable.net.backups import BackupError, write_backup
from cardtable.net.store import StoreError


def run(args: argparse.Namespace) -> int:
    if hasattr(os, "nice"):
        os.nice(19)  # the host's tables come first
    try:
        games = write_backup(folder := used_data_folder(), args.file)
    except (BackupError, StoreError) as error:
        raise CommandError(str(error)) from None
    print(f"Backed up {folder}, with {games} game{'s' * (games != 1)}, to {args.file}.")
    print("Keep it private: it holds the host's keys, and every hand in play.")
    return 0
