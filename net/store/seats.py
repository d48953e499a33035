"""Makes one identity's seats and scores another's, when a profile is merged or deleted."""

from contextlib import suppress
from sqlite3 import Connection

from msgspec import DecodeError

from cardtable.net.store import cells
from cardtable.net.store.evening import Evening
from cardtable.net.store.game_header import GameHeader


def reassign(connection: Connection, old: str, new: str, name: str | None) -> None:
    """With a name, that replaces theirs. What cannot be read is left as it is."""
    query = """SELECT id, sheet FROM games WHERE id IN (SELECT game_id FROM seats WHERE identity = ?
        UNION SELECT game_id FROM former_seats WHERE identity = ?)"""
    for game_id, sheet in connection.execute(query, (old, old)).fetchall():
        with suppress(ValueError, DecodeError, RecursionError):
            header = cells.from_json(sheet, GameHeader)
            header.reassign(old, new, name)
            connection.execute(
                "UPDATE games SET sheet = ? WHERE id = ?", (cells.as_json(header), cells.text(game_id))
            )
    for table in ("seats", "former_seats"):
        connection.execute(f"UPDATE {table} SET identity = ? WHERE identity = ?", (new, old))
    # LIKE may find more than it should, and those are written back unchanged.
    query = "SELECT code, evening FROM tables WHERE evening LIKE ?"
    for code, cell in connection.execute(query, (f"%{cells.as_json(old)}%",)).fetchall():
        with suppress(ValueError, DecodeError, RecursionError):
            evening = cells.from_json(cell, Evening).reassigned(old, new, name)
            connection.execute(
                "UPDATE tables SET evening = ? WHERE code = ?", (cells.as_json(evening), cells.text(code))
            )
