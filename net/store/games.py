"""The queries on games. In the database a game's header is `sheet`, and its process lock `holder`."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import DecodeError

from cardtable.net.club.identities import has_profile
from cardtable.net.club.result import GUEST
from cardtable.net.store import cells, chat, move_log, slow_games, tables
from cardtable.net.store.errors import ConflictError, DamagedError
from cardtable.net.store.evening import Evening
from cardtable.net.store.game_header import GameHeader
from cardtable.net.store.move_log import Conceded, Entry
from cardtable.net.store.process_lock import ProcessLock
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.store.slow_games import Turn
from cardtable.rules.record import FORMAT, Record


class StoredGame(NamedTuple):
    header: GameHeader
    entries: list[Entry]
    winners: tuple[int, ...] | None  # None until it is finished
    evening: Evening | None = None  # if it is still on its table
    turn: Turn | None = None  # of a slow game in play
    conversation: chat.Conversation = chat.SILENCE  # at that table

    @property
    def finished(self) -> bool:
        return self.winners is not None

    @property
    def moves(self) -> list[object]:
        """Those that stand."""
        return [entry.deed for entry in move_log.standing(self.entries)]

    @property
    def conceded(self) -> list[int]:
        return [entry.deed.conceded for entry in self.entries if isinstance(entry.deed, Conceded)]

    @property
    def conceded_to(self) -> tuple[int, ...]:
        """The winners, if a concession ended it; or if none of them could win, the seats that were left."""
        if not (self.finished and self.entries and isinstance(self.entries[-1].deed, Conceded)):
            return ()
        return self.winners or tuple(n for n in range(len(self.header.seats)) if n not in self.conceded)

    def record(self) -> Record:
        could_differ = self.header.place == "host" or self.conceded
        return Record(
            format=FORMAT,
            game=self.header.setup.game,
            options=dict(self.header.setup.options),
            players=self.header.names,
            seed=int(self.header.seed),
            moves=self.moves,
            conceded=self.conceded,
            winners=list(self.conceded_to),
            result=list(self.winners or ()) if self.finished and could_differ else None,
        )


class Listing(NamedTuple):
    header: GameHeader
    moves: int
    winners: tuple[int, ...] | None  # None until it is finished


def save_header(connection: Connection, header: GameHeader, process_lock: ProcessLock) -> None:
    dealt = "SELECT 1 FROM games WHERE id = ? AND started IS NOT NULL"
    if header.started is not None and not connection.execute(dealt, (header.id,)).fetchone():
        connection.executemany(
            "INSERT INTO rated_seats VALUES (?, ?, ?, ?)",
            [  # a guest's label is one that claiming a profile does not move
                (header.id, n, header.setup.game, f"{GUEST}{n}" if unrated else seat.identity)
                for n, seat in header.people
                # A profile that was deleted while this write waited has no rating left to play for.
                for unrated in [seat.dealt_as_guest or not has_profile(seat.identity or "")]
            ],
        )
    connection.execute(
        """INSERT INTO games (id, place, sheet, started, holder) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET sheet = excluded.sheet, started = excluded.started""",
        (header.id, header.place, cells.as_json(header), header.started, process_lock.hold()),
    )
    _index_seats(connection, header)


def rewrite_header(connection: Connection, game_id: str) -> None:
    """With the changes of profile that it has missed. One that cannot be read is left as it is."""
    row = connection.execute("SELECT sheet FROM games WHERE id = ?", (game_id,)).fetchone()
    with suppress(ValueError, DecodeError, RecursionError):
        header = _up_to_date(connection, game_id, cells.from_json(row and row[0], GameHeader))
        if header.id == game_id:
            connection.execute("UPDATE games SET sheet = ? WHERE id = ?", (cells.as_json(header), game_id))
            _index_seats(connection, header)
            if header.started is None:
                slow_games.note(connection, header)
    connection.execute("DELETE FROM header_changes WHERE game_id = ?", (game_id,))


def _up_to_date(connection: Connection, game_id: str, header: GameHeader) -> GameHeader:
    query = "SELECT change FROM header_changes WHERE game_id = ? ORDER BY number"
    for (change,) in connection.execute(query, (game_id,)):
        header = cells.from_json(change, ProfileChange).header(header)
    return header


def _index_seats(connection: Connection, header: GameHeader) -> None:
    connection.execute("DELETE FROM header_changes WHERE game_id = ?", (header.id,))
    connection.execute("DELETE FROM seats WHERE game_id = ?", (header.id,))
    connection.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?)",
        [(header.id, n, s.identity, s.rejoin_code) for n, s in enumerate(header.seats) if s and s.identity],
    )
    for _, seat in header.people:
        if seat.dealt_to and seat.dealt_to.identity:
            query = "INSERT INTO former_seats VALUES (?, ?) ON CONFLICT DO NOTHING"
            connection.execute(query, (seat.dealt_to.identity, header.id))


def finish(connection: Connection, game_id: str, winners: Sequence[int]) -> None:
    connection.execute("UPDATE games SET winners = ? WHERE id = ?", (cells.as_json(winners), game_id))
    connection.execute("DELETE FROM rated_seats WHERE game_id = ?", (game_id,))


def release(connection: Connection, game_id: str) -> None:
    connection.execute("UPDATE games SET holder = NULL WHERE id = ?", (game_id,))


def forget_if_undealt(connection: Connection, game_id: str) -> None:
    if connection.execute("DELETE FROM games WHERE id = ? AND started IS NULL", (game_id,)).rowcount:
        connection.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))


def was_abandoned(connection: Connection, game_id: str) -> bool:
    """Whether it is rated and unfinished, and someone has gone from it."""
    row = connection.execute(
        "SELECT sheet FROM games WHERE id = ? AND winners IS NULL", (game_id,)
    ).fetchone()
    with suppress(ValueError, DecodeError, RecursionError):
        if row and not (header := cells.from_json(row[0], GameHeader)).unrated:
            return any(seat.gone_since is not None for _, seat in header.people)
    return False


def load(connection: Connection, game_id: str) -> StoredGame | None:
    row = connection.execute("SELECT sheet, started, winners FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    with cells.row_of("game", game_id):
        header, winners = _read(connection, game_id, *row)
        entries = move_log.load(connection, game_id, len(header.seats))
        evening, turn = tables.evening_of(connection, game_id), slow_games.turn_of(connection, game_id)
        talk = chat.load(connection, header.code) if evening else chat.SILENCE
        return StoredGame(header, entries, winners, evening, turn, talk)


def claim(connection: Connection, game: StoredGame, process_lock: ProcessLock) -> None:
    game_id = game.header.id
    row = connection.execute(f"SELECT holder, {_MOVE_COUNT} FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None or row[1] != len(game.entries) or _is_held(row[0], process_lock):
        raise ConflictError(game_id)
    if game.evening and not tables.evening_of(connection, game_id):  # it has left its table since it was read
        raise ConflictError(game_id)
    connection.execute("UPDATE games SET holder = ? WHERE id = ?", (process_lock.hold(), game_id))
    connection.execute("UPDATE tables SET expires = NULL WHERE game_id = ?", (game_id,))


def orphans(connection: Connection, process_lock: ProcessLock, report: cells.Report) -> list[str]:
    rows = connection.execute(
        """SELECT id, holder FROM games WHERE holder > '' AND place = 'host'
        AND NOT EXISTS (SELECT 1 FROM slow_games WHERE game_id = id AND mover IS NOT NULL)"""
    )
    owners = dict(rows.fetchall())
    stopped = {owner for owner in set(owners.values()) if not _is_held(owner, process_lock)}
    return _ids([game_id for game_id, owner in owners.items() if owner in stopped], report)


def with_rejoin_code(connection: Connection, code: str, report: cells.Report) -> str | None:
    rows = connection.execute(
        """SELECT id FROM seats JOIN games ON id = seats.game_id LEFT JOIN tables ON id = tables.game_id
        WHERE rejoin_code = ? AND (winners IS NULL OR code IS NOT NULL)""",
        (code,),
    )
    return next(iter(_ids([game_id for (game_id,) in rows], report)), None)


def has_seat(connection: Connection, game_id: str, identity: str) -> bool:
    query = "SELECT 1 FROM seats WHERE game_id = ? AND identity = ?"
    return connection.execute(query, (game_id, identity)).fetchone() is not None


_MOVE_COUNT = "(SELECT count(*) FROM moves WHERE game_id = id)"
_LISTING = f"SELECT id, sheet, started, winners, {_MOVE_COUNT} FROM games"
_LATEST_FIRST = "ORDER BY started DESC, id"


def listing(connection: Connection, game_id: str) -> Listing | None:
    """Raises DamagedError."""
    if not (row := connection.execute(f"{_LISTING} WHERE id = ?", (game_id,)).fetchone()):
        return None
    with cells.row_of("game", game_id):
        header, winners = _read(connection, game_id, *row[1:4])
    return Listing(header, row[4], winners)


def dealt_ids(connection: Connection, report: cells.Report) -> list[str]:
    rows = connection.execute(f"SELECT id FROM games WHERE started IS NOT NULL {_LATEST_FIRST}")
    return _ids((game_id for (game_id,) in rows), report)


def latest_dealt_ids(connection: Connection, most: int) -> list[str]:
    """The first of `dealt_ids`, without sorting the rest. It leaves the reports of damage to that."""
    rows = connection.execute(
        f"SELECT id FROM games WHERE started IS NOT NULL {_LATEST_FIRST} LIMIT ?", (most,)
    )
    return _ids((game_id for (game_id,) in rows), lambda _damage: None)


def list_these(connection: Connection, game_ids: Sequence[str], report: cells.Report) -> list[Listing]:
    query = f"{_LISTING} WHERE id IN ({','.join('?' * len(game_ids))}) {_LATEST_FIRST}"
    return _listings(connection.execute(query, game_ids), report)


def list_played_by(connection: Connection, identity: str, most: int, report: cells.Report) -> list[Listing]:
    # Chosen first, so that only these games' moves are counted.
    latest = f"""SELECT id FROM games WHERE started IS NOT NULL
        AND id IN (SELECT game_id FROM seats WHERE identity = ?) {_LATEST_FIRST} LIMIT ?"""
    rows = connection.execute(f"{_LISTING} WHERE id IN ({latest}) {_LATEST_FIRST}", (identity, most))
    return _listings(rows, report)


def _listings(rows: sqlite3.Cursor, report: cells.Report) -> list[Listing]:
    found = []
    for game_id, *row, moves in rows:
        with cells.skipping("game", game_id, report):
            header, winners = _read(rows.connection, cells.text(game_id), *row)
            found.append(Listing(header, moves, winners))
    return found


def _read(
    connection: Connection, game_id: str, header_cell: object, started: object, winners_cell: object
) -> tuple[GameHeader, tuple[int, ...] | None]:
    header = _up_to_date(connection, game_id, cells.from_json(header_cell, GameHeader))
    header.check()
    if header.id != game_id or header.started != (None if started is None else cells.date(started)):
        raise ValueError("its header is not its own")
    winners = None if winners_cell is None else cells.from_json(winners_cell, tuple[int, ...])
    if not all(0 <= seat < len(header.names) for seat in winners or ()):
        raise ValueError("a winner has no seat")
    return header, winners


def _ids(id_cells: Iterable[object], report: cells.Report) -> list[str]:
    found = []
    for cell in id_cells:
        try:
            found.append(cells.text(cell))
        except ValueError as error:
            report(DamagedError(f"game {cells.lenient(cell) or cell}", str(error)))
    return found


def _is_held(owner: object, process_lock: ProcessLock) -> bool:
    """A value that is no lock's id is not used in a path."""
    is_id = isinstance(owner, bytes) and owner.isalnum() and len(owner) <= 64
    return is_id and process_lock.is_running(cells.text(owner))
