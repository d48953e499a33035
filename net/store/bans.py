"""Who is kept out. Each function runs through `Store.run`."""

import sqlite3
from typing import NamedTuple


class Ban(NamedTuple):
    who: str  # an identity or an address
    name: str
    since: int  # seconds since 1970


def list_bans(connection: sqlite3.Connection) -> list[Ban]:
    return [Ban(*row) for row in connection.execute("SELECT who, name, since FROM bans ORDER BY since, who")]


def add_ban(connection: sqlite3.Connection, ban: Ban) -> None:
    connection.execute("INSERT INTO bans (who, name, since) VALUES (?, ?, ?) ON CONFLICT DO NOTHING", ban)


def lift_ban(connection: sqlite3.Connection, who: str) -> None:
    connection.execute("DELETE FROM bans WHERE who = ?", (who,))
