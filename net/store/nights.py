"""Club nights: `Store.nights`. A round's games are written with the night, so a crash deals all or none."""

from asyncio import Future
from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import DecodeError

from cardtable.net.club.night import Night, podium
from cardtable.net.club.result import WALKED_OUT
from cardtable.net.protocol.club_messages import PodiumPlace
from cardtable.net.store import alert_queue, cells, games, slow_games, tables
from cardtable.net.store.database import Database
from cardtable.net.store.errors import DamagedError
from cardtable.net.store.game_header import GameHeader
from cardtable.net.store.move_log import Conceded
from cardtable.net.store.process_lock import ProcessLock
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.store.slow_games import Turn

PODIUMS_SHOWN = 50


class Deal(NamedTuple):
    header: GameHeader
    turn: Turn | None  # the first, of a slow game


class Finish(NamedTuple):
    places: tuple[int, ...]  # by seat; empty if they cannot be read
    vanished: tuple[int, ...] = ()  # the seats whose players left, or stopped moving


class NightStore:
    def __init__(self, database: Database, process_lock: ProcessLock, report: cells.Report) -> None:
        self._database, self._process_lock, self._report = database, process_lock, report

    def save(self, night: Night, deals: Sequence[Deal] = (), now: int = 0) -> Future[None]:
        """The games are left for whoever opens them. A night that ends with no round played is forgotten."""

        def write(connection: Connection) -> None:
            _keep(connection, night)
            for header, turn in deals:
                games.save_header(connection, header, self._process_lock)
                tables.seat_game(connection, header, header.id)
                games.release(connection, header.id)
                if turn:
                    slow_games.note(connection, header)
                    slow_games.set_turn(connection, header.id, turn)
                    for _, seat in header.people:
                        alert_queue.add(connection, seat.identity or "", "round", header.id, now)
                    alert_queue.note_turn(connection, header.id, *turn, now)

        return self._database.write(write)

    async def listed(self, finished_since: int = 0) -> list[Night]:
        """With those that are not over. The latest first."""

        def read(connection: Connection) -> list[Night]:
            query = "SELECT id, sheet FROM nights WHERE finished IS NULL OR finished >= ?"
            found = []
            for night_id, sheet in connection.execute(query, (finished_since,)):
                with cells.skipping("night", night_id, self._report):
                    found.append(_read(sheet))
            return sorted(found, key=lambda night: (night.starts, night.id), reverse=True)

        return await self._database.read(read)

    async def finishes(self, game_ids: Sequence[str]) -> dict[str, Finish]:
        """Of those games that have ended."""
        return await self._database.read(
            lambda at: {game_id: found for game_id in game_ids if (found := _finish(at, game_id))}
        )


def podiums(connection: Connection, identity: str) -> tuple[PodiumPlace, ...]:
    rows = connection.execute(
        """SELECT name, place, finished FROM night_entrants JOIN nights ON id = night
        WHERE identity = ? AND place IS NOT NULL ORDER BY finished DESC LIMIT ?""",
        (identity, PODIUMS_SHOWN),
    )
    return tuple(
        PodiumPlace(cells.text(name), cells.whole(place), cells.date(at)) for name, place, at in rows
    )


def reassign(connection: Connection, change: ProfileChange) -> None:
    query = "SELECT sheet FROM nights WHERE id IN (SELECT night FROM night_entrants WHERE identity = ?)"
    for (sheet,) in connection.execute(query, (change.old,)).fetchall():
        with suppress(ValueError, DecodeError, RecursionError):
            _keep(connection, _read(sheet).reassigned(change.old, change.new, change.name))
    connection.execute("DELETE FROM night_entrants WHERE identity = ?", (change.old,))


def _read(sheet: object) -> Night:
    night = cells.from_json(sheet, Night)
    night.check()
    return night


def _keep(connection: Connection, night: Night) -> None:
    connection.execute("DELETE FROM night_entrants WHERE night = ?", (night.id,))
    connection.execute("DELETE FROM nights WHERE id = ?", (night.id,))
    if night.stage == "over" and not night.rounds:
        return
    connection.execute(
        "INSERT INTO nights VALUES (?, ?, ?, ?)", (night.id, night.name, cells.as_json(night), night.finished)
    )
    places: dict[str, int | None] = dict.fromkeys([night.opener, *(one.identity for one in night.entrants)])
    places |= {night.entrants[row.entrant].identity: row.place for row in reversed(podium(night))}
    connection.executemany(
        "INSERT INTO night_entrants VALUES (?, ?, ?)", [(night.id, *each) for each in places.items()]
    )


def _finish(connection: Connection, game_id: str) -> Finish | None:
    if connection.execute("SELECT 1 FROM games WHERE id = ? AND winners IS NULL", (game_id,)).fetchone():
        return None
    rows = connection.execute(
        """SELECT place, rank FROM placings JOIN results ON number = result
        WHERE game_id = ? ORDER BY seat""",
        (game_id,),
    ).fetchall()
    try:
        game, places = games.load(connection, game_id), tuple(cells.whole(place) for place, _ in rows)
    except (DamagedError, ValueError):
        return Finish(())
    if not game or len(places) != len(game.header.seats):
        return Finish(())
    gave_up = {deed.conceded: by for deed, _, by in game.entries if isinstance(deed, Conceded)}
    vanished = (
        number
        for number, seat in game.header.people
        if (
            gave_up[number] == ("cover",)
            if number in gave_up
            else seat.left and rows[number][1] == WALKED_OUT
        )
    )
    return Finish(places, tuple(vanished))
