"""Where settings, keys and saved games live."""

import os
from pathlib import Path

import platformdirs

from cardtable.errors import CommandError
from cardtable.net.private_files import make_private


def settings_folder() -> Path:
    return _home() or platformdirs.user_config_path("cardtable", appauthor=False)


def data_folder() -> Path:
    """The folder of saved games and keys. It is made on first use, readable only by its owner."""
    folder = _data_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot use the data folder {folder}: {error.strerror}") from None
    make_private(folder)
    return folder


def used_data_folder() -> Path:
    """For a command about a host, to which a missing folder is a mistyped one."""
    if not os.path.lexists(folder := _data_path()):
        raise CommandError(
            f"there is no folder {folder}; run this as the host's user, with its CARDTABLE_HOME"
        )
    return data_folder()


def _data_path() -> Path:
    return _home() or platformdirs.user_data_path("cardtable", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("CARDTABLE_HOME")
    return Path(home).expanduser().absolute() if home else None
