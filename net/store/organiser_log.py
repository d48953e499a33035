"""The queries on what organisers have done, and on what members have yet to be told of it."""

from collections.abc import Iterable
from contextlib import suppress
from sqlite3 import Connection

from msgspec import DecodeError

from cardtable.net.protocol.club_messages import NEUTRAL_NAME
from cardtable.net.protocol.organising import LogEntry
from cardtable.net.store import cells

ENTRIES_KEPT = 10_000


def add(connection: Connection, entry: LogEntry, actor: str | None, subject: str | None) -> None:
    (number,) = connection.execute("SELECT coalesce(max(number), 0) + 1 FROM organiser_log").fetchone()
    connection.execute(
        "INSERT INTO organiser_log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (number, entry.at, actor, entry.by, entry.deed, subject, entry.whom, entry.detail, entry.seconds),
    )
    connection.execute("DELETE FROM organiser_log WHERE number <= ?", (number - ENTRIES_KEPT,))


def latest(connection: Connection, most: int) -> list[LogEntry]:
    rows = connection.execute(
        """SELECT made, seconds, actor_name, deed, subject_name, detail FROM organiser_log
        ORDER BY number DESC LIMIT ?""",
        (most,),
    )
    found = []
    for made, seconds, *words in rows:
        by, deed, whom, detail = map(cells.lenient, words)
        at = cells.date_or_none(made) or 0
        found.append(LogEntry(at, by, deed, whom, detail, cells.date_or_none(seconds)))
    return found


def tell(connection: Connection, entry: LogEntry, profile: str, devices: Iterable[str]) -> None:
    """Each device is owed the latest deed of each kind."""
    connection.executemany(
        """INSERT INTO untold VALUES (?, ?, ?, ?)
        ON CONFLICT (profile, device, deed) DO UPDATE SET entry = excluded.entry""",
        [(profile, device, entry.deed, cells.as_json(entry)) for device in devices],
    )


def untold(connection: Connection, profile: str, device: str | None) -> list[LogEntry]:
    found = []
    query = "SELECT entry FROM untold WHERE profile = ? AND device = ?"
    for (entry,) in connection.execute(query, (profile, device)):
        with suppress(ValueError, DecodeError):
            found.append(cells.from_json(entry, LogEntry))
    return sorted(found, key=lambda entry: (entry.at, entry.deed == "recovered"))


def note_told(connection: Connection, profile: str, device: str | None, entries: Iterable[LogEntry]) -> None:
    connection.executemany(
        "DELETE FROM untold WHERE profile = ? AND device = ? AND entry = ?",
        [(profile, device, cells.as_json(entry)) for entry in entries],
    )


def reassign(connection: Connection, old: str, heir: str | None) -> None:
    """A deleted member's name goes. An organiser's stays on what they did."""
    connection.execute("DELETE FROM untold WHERE profile = ?", (old,))
    if not heir:
        connection.execute(
            "UPDATE organiser_log SET subject_name = ?, detail = ? WHERE subject = ?",
            (NEUTRAL_NAME, NEUTRAL_NAME, old),
        )
    for column in ("actor", "subject"):
        connection.execute(f"UPDATE organiser_log SET {column} = ? WHERE {column} = ?", (heir, old))
