"""The queries on slow games, which are found here without being opened. Times are by the host's uptime."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple

from cardtable.net.store import cells, tables
from cardtable.net.store.game_header import GameHeader


class Turn(NamedTuple):
    mover: int
    due: int  # when a bot is to move, which in its own seat is at once


class SlowListing(NamedTuple):
    header: GameHeader
    turn: Turn | None  # only while it is in play
    finished: bool


def note(connection: Connection, header: GameHeader) -> None:
    """Until the deal, `due` is when the table was opened."""
    if not (header.setup.turn_days and header.people):
        forget(connection, header.id)
        return
    listed = not header.setup.private and None in header.seats
    connection.execute(
        """INSERT INTO slow_games (game_id, due, listed) VALUES (?, ?, ?)
        ON CONFLICT (game_id) DO UPDATE SET listed = excluded.listed""",
        (header.id, tables.uptime(connection), int(listed)),
    )


def forget(connection: Connection, game_id: str) -> None:
    connection.execute("DELETE FROM slow_games WHERE game_id = ?", (game_id,))


def set_turn(connection: Connection, game_id: str, turn: Turn | None) -> bool:
    """Whether it is a slow game, and that is news."""
    before = turn_of(connection, game_id)
    changed = connection.execute(
        "UPDATE slow_games SET mover = ?, due = coalesce(?, due), spared_until = 0 WHERE game_id = ?",
        (*(turn or (None, None)), game_id),
    )
    return bool(changed.rowcount) and (turn is None or turn != before)


def spare(connection: Connection, game_id: str, turn: Turn, until: int) -> None:
    """That turn is overdue only for its player's days off."""
    query = "UPDATE slow_games SET spared_until = ? WHERE game_id = ? AND mover = ? AND due = ?"
    connection.execute(query, (until, game_id, *turn))


def postpone(connection: Connection, game_id: str, due: int) -> None:
    connection.execute("UPDATE slow_games SET due = ? WHERE game_id = ?", (due, game_id))


def turn_of(connection: Connection, game_id: str) -> Turn | None:
    row = connection.execute("SELECT mover, due FROM slow_games WHERE game_id = ?", (game_id,)).fetchone()
    return _turn(*row) if row else None


def count(connection: Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM slow_games").fetchone()[0])


def overdue(connection: Connection, now: int, most: int) -> list[tuple[str, SlowListing | None]]:
    """Each game's id, and its listing unless that is damaged."""
    rows = connection.execute(
        f"{_LISTING} WHERE due <= ? AND spared_until <= ? AND mover IS NOT NULL ORDER BY due LIMIT ?",
        (now, now, most),
    )
    return [(cells.lenient(row[0]), next(iter(_listings([row], lambda _: None)), None)) for row in rows]


_LISTING = "SELECT id, sheet, mover, due, winners IS NOT NULL FROM slow_games JOIN games ON id = game_id"


def played_by(connection: Connection, identity: str, report: cells.Report) -> list[SlowListing]:
    query = f"{_LISTING} WHERE game_id IN (SELECT game_id FROM seats WHERE identity = ?)"
    return _listings(connection.execute(query, (identity,)), report)


def wanting_players(connection: Connection, most: int, report: cells.Report) -> list[SlowListing]:
    """The public ones, the latest first."""
    query = f"{_LISTING} WHERE listed = 1 ORDER BY due DESC LIMIT ?"
    return _listings(connection.execute(query, (most,)), report)


def _listings(rows: Iterable[Any], report: cells.Report) -> list[SlowListing]:
    found = []
    for game_id, sheet, mover, due, finished in rows:
        with cells.skipping("game", game_id, report):
            header = cells.from_json(sheet, GameHeader)
            header.check()
            found.append(SlowListing(header, _turn(mover, due), bool(finished)))
    return found


def _turn(mover: object, due: object) -> Turn | None:
    """A damaged one is as good as none: the table then gives the turn its whole time."""
    return Turn(mover, due) if isinstance(mover, int) and isinstance(due, int) else None
