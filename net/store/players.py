"""The queries on recognised players. Each takes the connection first, for `Store.run`."""

from sqlite3 import Connection
from typing import NamedTuple


class Player(NamedTuple):
    name: str | None = None
    settings: str = ""


def load(connection: Connection, identity: str) -> Player:
    row = connection.execute("SELECT name, settings FROM players WHERE identity = ?", (identity,)).fetchone()
    return Player(*row) if row else Player()


def name_is_free(connection: Connection, identity: str, key: str) -> bool:
    query = "SELECT 1 FROM players WHERE name_key = ? AND identity <> ?"
    return connection.execute(query, (key, identity)).fetchone() is None


def keep_name(connection: Connection, identity: str, key: str, name: str) -> bool:
    """False if the name is someone else's."""
    if not name_is_free(connection, identity, key):
        return False
    connection.execute(
        """INSERT INTO players (identity, name, name_key) VALUES (?, ?, ?)
        ON CONFLICT (identity) DO UPDATE SET name = excluded.name, name_key = excluded.name_key""",
        (identity, name, key),
    )
    return True


def keep_settings(connection: Connection, identity: str, settings: str) -> None:
    connection.execute(
        """INSERT INTO players (identity, settings) VALUES (?, ?)
        ON CONFLICT (identity) DO UPDATE SET settings = excluded.settings""",
        (identity, settings),
    )
