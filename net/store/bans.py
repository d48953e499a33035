"""The queries on who is kept out."""

from sqlite3 import Connection
from typing import NamedTuple

from cardtable.net.store import cells


class Ban(NamedTuple):
    who: str  # an identity or an address
    name: str
    since: int  # seconds since 1970


def list_bans(connection: Connection, report: cells.Report) -> list[Ban]:
    """A ban holds as long as it can be read whom it is on."""
    found = []
    for who, name, since in connection.execute("SELECT who, name, since FROM bans ORDER BY since, who"):
        with cells.skipping("the ban on", who, report):
            found.append(Ban(cells.text(who), "", 0))
            found[-1] = found[-1]._replace(name=cells.text(name), since=cells.date(since))
    return found


def add_ban(connection: Connection, ban: Ban) -> None:
    connection.execute("INSERT INTO bans (who, name, since) VALUES (?, ?, ?) ON CONFLICT DO NOTHING", ban)


def lift_ban(connection: Connection, who: str) -> None:
    connection.execute("DELETE FROM bans WHERE CAST(who AS TEXT) = ?", (who,))
