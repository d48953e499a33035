"""The queries on games. Each takes the connection first, for `Store.run`."""

import sqlite3
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import json

from cardtable.net.store.errors import ConflictError
from cardtable.net.store.game_header import GameHeader
from cardtable.net.store.process_lock import ProcessLock
from cardtable.rules.record import FORMAT, Record


class StoredGame(NamedTuple):
    header: GameHeader
    moves: list[object]
    finished: bool

    def record(self) -> Record:
        return Record(
            format=FORMAT,
            game=self.header.setup.game,
            options=dict(self.header.setup.options),
            players=self.header.names,
            seed=int(self.header.seed),
            moves=self.moves,
        )


class Listing(NamedTuple):
    header: GameHeader
    moves: int
    winners: tuple[int, ...] | None  # None until it is finished


def save_header(connection: Connection, header: GameHeader, holder: ProcessLock) -> None:
    connection.execute(
        """INSERT INTO games (id, place, sheet, started, holder) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET sheet = excluded.sheet, started = excluded.started""",
        (header.id, header.place, _text(header), header.started, holder.hold()),
    )
    connection.execute("DELETE FROM seats WHERE game_id = ?", (header.id,))
    connection.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?)",
        [(header.id, n, s.identity, s.rejoin_code) for n, s in enumerate(header.seats) if s and s.identity],
    )


def append_moves(
    connection: Connection, game_id: str, first: int, moves: Sequence[object], winners: Sequence[int] | None
) -> None:
    rows = [(game_id, number, _text(move)) for number, move in enumerate(moves, first)]
    try:
        connection.executemany("INSERT INTO moves VALUES (?, ?, ?)", rows)
    except sqlite3.IntegrityError:
        raise ConflictError(game_id) from None
    if winners is not None:
        connection.execute(
            "UPDATE games SET winners = ?, holder = NULL WHERE id = ?", (_text(winners), game_id)
        )


def put_away(connection: Connection, game_id: str) -> None:
    """A game that was started stays, to be resumed; a table that never dealt is forgotten."""
    if connection.execute("DELETE FROM games WHERE id = ? AND started IS NULL", (game_id,)).rowcount:
        connection.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))
    connection.execute("UPDATE games SET holder = NULL WHERE id = ?", (game_id,))


def load(connection: Connection, game_id: str) -> StoredGame | None:
    row = connection.execute("SELECT sheet, winners FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    moves = connection.execute("SELECT move FROM moves WHERE game_id = ? ORDER BY number", (game_id,))
    return StoredGame(
        json.decode(row[0], type=GameHeader), [json.decode(m) for (m,) in moves], row[1] is not None
    )


def claim(connection: Connection, game_id: str, holder: ProcessLock) -> StoredGame | None:
    """Take an unfinished game to play it on, unless a running copy of the program has it."""
    row = connection.execute(
        "SELECT holder FROM games WHERE id = ? AND winners IS NULL", (game_id,)
    ).fetchone()
    if row is None:
        return None
    if row[0] is not None and holder.is_running(row[0]):
        raise ConflictError(game_id)
    connection.execute("UPDATE games SET holder = ? WHERE id = ?", (holder.hold(), game_id))
    return load(connection, game_id)


def claim_orphans(connection: Connection, holder: ProcessLock) -> list[StoredGame]:
    """The tables that were open on a host when it stopped."""
    rows = connection.execute(
        "SELECT id, holder FROM games WHERE holder IS NOT NULL AND place = 'host'"
    ).fetchall()
    stopped = {other for other in {row[1] for row in rows} if not holder.is_running(other)}
    return [game for id_, other in rows if other in stopped and (game := claim(connection, id_, holder))]


def with_rejoin_code(connection: Connection, code: str) -> str | None:
    row = connection.execute(
        "SELECT id FROM seats JOIN games ON id = game_id WHERE rejoin_code = ? AND winners IS NULL", (code,)
    ).fetchone()
    return str(row[0]) if row else None


def seat_of(connection: Connection, game_id: str, identity: str) -> int | None:
    query = "SELECT seat FROM seats WHERE game_id = ? AND identity = ?"
    row = connection.execute(query, (game_id, identity)).fetchone()
    return int(row[0]) if row else None


_LISTING = """SELECT sheet, (SELECT count(*) FROM moves WHERE game_id = id), winners
    FROM games WHERE started IS NOT NULL"""


def list_all(connection: Connection) -> list[Listing]:
    return _listings(connection.execute(f"{_LISTING} ORDER BY started DESC, id"))


def list_played_by(connection: Connection, identity: str, most: int) -> list[Listing]:
    theirs = "id IN (SELECT game_id FROM seats WHERE identity = ?)"
    return _listings(
        connection.execute(f"{_LISTING} AND {theirs} ORDER BY started DESC, id LIMIT ?", (identity, most))
    )


def _listings(rows: sqlite3.Cursor) -> list[Listing]:
    return [
        Listing(
            json.decode(header, type=GameHeader),
            moves,
            winners and json.decode(winners, type=tuple[int, ...]),
        )
        for header, moves, winners in rows
    ]


def _text(value: object) -> str:
    return json.encode(value).decode()
