"""The data folder that a tour starts from: empty, or a copy of the stocked club."""

import hashlib
import inspect
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bench.load import stocked
from cardtable.net.club.identities import SOLO
from cardtable.net.store import Store, devices, players, schema
from cardtable.net.store.store import FILE_NAME

# An animation's last byte would say only how long it was meant to last.
SETTINGS = 'animation = false\nwelcomed = true\npace = "fast"\n'
TOURIST = "Player 0"  # in the stocked club, the one with the most games


class Clubs:
    def __init__(self, shelf: Path) -> None:
        """The stocked club is made in `shelf` when it is first wanted, unless it is already there."""
        recipe = hashlib.sha256((inspect.getsource(stocked) + inspect.getsource(schema)).encode())
        self._stocked = shelf / f"stocked-{recipe.hexdigest()[:12]}"

    def fill(self, folder: Path, with_games: bool) -> None:
        folder.mkdir(parents=True)
        (folder / "settings.toml").write_text(f'name = "{TOURIST}"\n{SETTINGS}')
        if not with_games:
            return
        if not self._stocked.exists():
            shutil.rmtree(unfinished := self._stocked.with_suffix(".part"), ignore_errors=True)
            stocked.stock(unfinished)
            unfinished.rename(self._stocked)
        shutil.copy(self._stocked / FILE_NAME, folder)
        with (folder / FILE_NAME).open() as copy:
            os.fsync(copy.fileno())  # or the first commit would wait for the disk to take all of it


def enrol(folder: Path, device: str) -> None:
    """Makes that key or browser the tourist's, who is an organiser."""
    Store(folder).close()
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        profile = _tourist(connection) or device
        connection.text_factory = bytes
        devices.attach(connection, device, profile, stocked.STARTED)
        players.keep_name(connection, profile, TOURIST)
        players.keep_settings(connection, profile, SETTINGS, {})
        connection.execute("INSERT INTO organisers VALUES (?)", (profile,))


def give_to_solo(folder: Path) -> None:
    """Makes the tourist's finished games in a stocked folder those of solo play."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        names = {"old": _tourist(connection), "new": SOLO}
        finished = (
            "SELECT id FROM seats JOIN games ON id = game_id WHERE identity = :old AND winners NOT NULL"
        )
        for change in (
            f"games SET sheet = replace(sheet, :old, :new) WHERE id IN ({finished})",
            f"seats SET identity = :new WHERE identity = :old AND game_id IN ({finished})",
            "placings SET profile = :new, rated_as = :new WHERE profile = :old",
            "ratings SET rated_as = :new WHERE rated_as = :old",
            "profiles SET identity = :new WHERE identity = :old",
        ):
            connection.execute(f"UPDATE {change}", names)


def _tourist(connection: sqlite3.Connection) -> str | None:
    row = connection.execute("SELECT identity FROM players WHERE name = ?", (TOURIST,)).fetchone()
    return str(row[0]) if row else None
