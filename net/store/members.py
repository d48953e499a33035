"""The queries on members as an organiser sees them: their list, their names, and who the organisers are."""

from collections.abc import Iterable
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from cardtable.net.club.identities import SOLO
from cardtable.net.protocol.organising import Member
from cardtable.net.store import cells, players
from cardtable.net.text import MAX_NAME_CHARS, cut

# Whoever has chosen a name, and whoever has finished a game under one that the host made up.
_MEMBERS = f"""(
    SELECT identity, name, name_key, seen FROM players WHERE name IS NOT NULL
    UNION ALL
    SELECT identity, last_name, NULL, seen FROM profiles LEFT JOIN players USING (identity)
    WHERE name IS NULL AND identity <> '{SOLO}') AS members"""
_COLUMNS = "identity, name, seen, identity IN (SELECT profile FROM organisers)"


def matching(connection: Connection, typed: str, most: int) -> tuple[list[Member], int]:
    """Those with that in their name, or that id, the latest visitors first; and how many there are."""
    where = r"WHERE name_key LIKE ? ESCAPE '\' OR lower(name) LIKE ? ESCAPE '\' OR identity = ?" * bool(typed)
    values = (players.pattern_for(typed), f"%{cells.literally(typed.lower())}%", typed) * bool(typed)
    order = "ORDER BY name = ? DESC, coalesce(seen, 0) DESC, name LIMIT ?"
    query = f"SELECT {_COLUMNS} FROM {_MEMBERS} {where} {order}"
    found = _read(rows := connection.execute(query, (*values, typed, most)).fetchall())
    if len(rows) < most:
        return found, len(rows)
    return found, connection.execute(f"SELECT count(*) FROM {_MEMBERS} {where}", values).fetchone()[0]


def with_id(connection: Connection, identity: str) -> Member | None:
    rows = connection.execute(f"SELECT {_COLUMNS} FROM {_MEMBERS} WHERE identity = ?", (identity,))
    return next(iter(_read(rows)), None)


def note_visit(connection: Connection, identity: str, now: int) -> None:
    connection.execute("UPDATE players SET seen = ? WHERE identity = ?", (now, identity))


def rename(connection: Connection, member: Member, name: str) -> bool:
    """False if the name is someone else's."""
    if not players.keep_name(connection, member.id, name):
        return False
    connection.execute("UPDATE players SET former_name = ? WHERE identity = ?", (member.name, member.id))
    connection.execute("UPDATE profiles SET last_name = ? WHERE identity = ?", (name, member.id))
    return True


def organisers(connection: Connection) -> set[str]:
    return {cells.lenient(profile) for (profile,) in connection.execute("SELECT profile FROM organisers")}


def set_organiser(connection: Connection, profile: str, on: bool) -> None:
    connection.execute("DELETE FROM organisers WHERE profile = ?", (profile,))
    if on:
        connection.execute("INSERT INTO organisers VALUES (?)", (profile,))
    else:  # or they could keep a way into a profile
        connection.execute("DELETE FROM recoveries WHERE issuer = ?", (profile,))


def reassign(connection: Connection, old: str, heir: str | None) -> None:
    if old in organisers(connection):
        if heir:
            connection.execute("UPDATE recoveries SET issuer = ? WHERE issuer = ?", (heir, old))
            set_organiser(connection, heir, True)
        set_organiser(connection, old, False)


def _read(rows: Iterable[Any]) -> list[Member]:
    """A damaged row is left out."""
    found = []
    for identity, name, seen, organiser in rows:
        with suppress(ValueError):
            name = cut(cells.text(name), MAX_NAME_CHARS)
            found.append(Member(cells.text(identity), name, cells.date_or_none(seen), bool(organiser)))
    return found
