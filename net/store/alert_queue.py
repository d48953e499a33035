"""The alerts that have yet to be sent. Each is added, and withdrawn, in the write of what it tells of.

A row says only whom to tell of what. Names and codes are read when it is sent. `due` is by the host's uptime.
"""

import secrets
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Literal

from cardtable.net.store import cells
from cardtable.net.store.game_header import GameHeader

Kind = Literal[
    "move",
    "deadline",
    "question",
    "end",
    "invitation",
    "round",
    "recovery",
    "recovered",
    "confirmation",
    "announcement",
]

_INSERT = """INSERT INTO alerts (id, profile, way, kind, about, made, due, tries)
    VALUES (?, ?, ?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING"""
MOST_FOR_A_CHANNEL = 100  # the oldest gives way
WARNING_SECONDS = 8 * 3600  # before a deadline


def add(connection: Connection, profile: str, kind: Kind, about: str, now: int, due: int = 0) -> None:
    """For each way that the profile has chosen. `about` is a game's id, if it is about one."""
    query = f"SELECT way FROM subscriptions WHERE profile = ? AND confirmed = {int(kind != 'confirmation')}"
    for (way,) in connection.execute(query, (profile,)).fetchall():
        connection.execute(
            _INSERT, (secrets.token_hex(8), profile, cells.lenient(way), kind, about, now, due)
        )


def add_for_channels(connection: Connection, channels: Sequence[str], text: str, now: int) -> None:
    for channel in channels:
        connection.execute(_INSERT, (secrets.token_hex(8), "", channel, "announcement", text, now, 0))
        latest = "SELECT id FROM alerts WHERE way = ? ORDER BY made DESC LIMIT ?"
        query = f"DELETE FROM alerts WHERE way = ? AND id NOT IN ({latest})"
        connection.execute(query, (channel, channel, MOST_FOR_A_CHANNEL))


def note_turn(connection: Connection, game_id: str, mover: int, due: int, now: int) -> None:
    """A slow game's turn has passed to that seat."""
    connection.execute("DELETE FROM alerts WHERE about = ? AND kind IN ('move', 'deadline')", (game_id,))
    query = "SELECT identity FROM seats WHERE game_id = ? AND seat = ?"
    if row := connection.execute(query, (game_id, mover)).fetchone():
        add(connection, cells.lenient(row[0]), "move", game_id, now)
        add(connection, cells.lenient(row[0]), "deadline", game_id, now, due - WARNING_SECONDS)


def note_end(connection: Connection, game_id: str, now: int) -> None:
    connection.execute("DELETE FROM alerts WHERE about = ?", (game_id,))
    for (identity,) in connection.execute(
        "SELECT identity FROM seats WHERE game_id = ?", (game_id,)
    ).fetchall():
        add(connection, cells.lenient(identity), "end", game_id, now)


def note_questions(connection: Connection, header: GameHeader, now: int) -> None:
    """One alert for as long as anything there waits for a player's answer: its row stays once it is sent."""
    asked = {seat.identity or "" for number, seat in header.people if header.asks(number)}
    query = "SELECT DISTINCT profile FROM alerts WHERE about = ? AND kind = 'question'"
    noted = {cells.lenient(profile) for (profile,) in connection.execute(query, (header.id,))}
    for profile in sorted(noted - asked):
        query = "DELETE FROM alerts WHERE about = ? AND kind = 'question' AND profile = ?"
        connection.execute(query, (header.id, profile))
    for profile in sorted(asked - noted):
        add(connection, profile, "question", header.id, now)


def settle(connection: Connection, where: str, values: Sequence[object]) -> None:
    """Those alerts are sent, or no longer wanted."""
    connection.execute(f"DELETE FROM alerts WHERE kind <> 'question' AND {where}", values)
    connection.execute(f"UPDATE alerts SET due = NULL WHERE {where}", values)


def forget_game(connection: Connection, game_id: str) -> None:
    """But for its end, which is still news."""
    connection.execute("DELETE FROM alerts WHERE about = ? AND kind <> 'end'", (game_id,))


def reassign(connection: Connection, old: str, heir: str | None) -> None:
    """Their days off go over, and so does each way that the heir has not chosen too."""
    if heir:
        free = "profile = ? AND way NOT IN (SELECT way FROM subscriptions WHERE profile = ?)"
        for table in ("alerts", "subscriptions"):
            connection.execute(f"UPDATE {table} SET profile = ? WHERE {free}", (heir, old, heir))
        connection.execute("UPDATE days_off SET profile = ? WHERE profile = ?", (heir, old))
    for table in ("alerts", "subscriptions", "days_off"):
        connection.execute(f"DELETE FROM {table} WHERE profile = ?", (old,))
