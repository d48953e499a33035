"""The tries at a host's deals of the day. A try belongs to a seat, and so to whoever owns it.

Merging two profiles can give one of them two tries on a day. The first to end is the one that counts.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple, get_args

from cardtable.net.club.identities import has_profile
from cardtable.net.daily import ranked, run_of_days, turns_in
from cardtable.net.protocol.club_messages import NEUTRAL_NAME
from cardtable.net.protocol.daily import DailyBoard, DailyResult, Ending
from cardtable.net.store import cells, devices, move_log
from cardtable.net.store.database import Database
from cardtable.net.store.game_header import GameHeader

MOST_LISTED = 100

_TRIES = "daily_tries JOIN seats USING (game_id)"
_ENDINGS: dict[object, Ending] = {ending.encode(): ending for ending in get_args(Ending)}


class Try(NamedTuple):
    game_id: str
    finished: bool


class DailyStore:
    def __init__(self, database: Database, report: cells.Report) -> None:
        self._database, self._report = database, report

    async def try_of(self, profile: str, day: date) -> Try | None:
        return await self._database.read(_try_of, profile, day)

    async def device_has_tried(self, device: str, day: date) -> bool:
        """As part of a profile that it may since have left."""
        return await self._database.read(_device_has_tried, device, day)

    async def board(self, day: date, asker: str) -> DailyBoard:
        return await self._database.read(_board, day, asker, self._report)

    async def note_accuracy(self, game_id: str, accuracy: int) -> None:
        """The first review's stands."""
        await self._database.write(_note_accuracy, game_id, accuracy)


# Parts of other writes


def note_deal(connection: Connection, header: GameHeader) -> None:
    query = "INSERT INTO daily_tries (game_id, day) VALUES (?, ?) ON CONFLICT DO NOTHING"
    connection.execute(query, (header.id, header.setup.daily))


def note_end(connection: Connection, game_id: str, winners: Sequence[int]) -> None:
    row = connection.execute(f"SELECT seat FROM {_TRIES} WHERE game_id = ?", (game_id,)).fetchone()
    if not row:
        return
    entries = move_log.load(connection, game_id, seats=row[0] + 1)
    conceded = any(isinstance(entry.deed, move_log.Conceded) for entry in entries)
    ending: Ending = "won" if row[0] in winners else "conceded" if conceded else "lost"
    turns = turns_in(entry.deed for entry in move_log.standing(entries) if "player" in entry.made_by)
    connection.execute(
        """UPDATE daily_tries SET ending = ?, turns = ?, place = 1 + (
            SELECT count(place) FROM daily_tries AS others WHERE others.day = daily_tries.day)
        WHERE game_id = ?""",
        (ending, turns, game_id),
    )


def note_devices(connection: Connection, profile: str) -> None:
    """Before a profile changes: a device that leaves it, or outlives it, gets no second try."""
    (latest,) = connection.execute(f"SELECT max(day) FROM {_TRIES} WHERE identity = ?", (profile,)).fetchone()
    if day := cells.lenient(latest):
        connection.execute("DELETE FROM daily_devices WHERE day < ?", (day,))
        connection.executemany(
            "INSERT INTO daily_devices VALUES (?, ?) ON CONFLICT DO NOTHING",
            [(day, _mark(device, day)) for device in devices.of_profile(connection, profile) or [profile]],
        )


def _mark(device: str, day: str) -> str:
    """A hash, since nothing may name a profile that was deleted."""
    return hashlib.sha256(f"{day}:{device}".encode()).hexdigest()


def _device_has_tried(connection: Connection, device: str, day: date) -> bool:
    query = "SELECT 1 FROM daily_devices WHERE day = ? AND mark = ?"
    return connection.execute(query, (str(day), _mark(device, str(day)))).fetchone() is not None


def _note_accuracy(connection: Connection, game_id: str, accuracy: int) -> None:
    query = "UPDATE daily_tries SET accuracy = ? WHERE game_id = ? AND accuracy IS NULL"
    connection.execute(query, (accuracy, game_id))


def _try_of(connection: Connection, profile: str, day: date) -> Try | None:
    row = connection.execute(
        f"""SELECT game_id, place FROM {_TRIES} WHERE identity = ? AND day = ?
        ORDER BY place IS NULL, place, game_id""",
        (profile, str(day)),
    ).fetchone()
    return Try(cells.lenient(row[0]), row[1] is not None) if row else None


def _board(connection: Connection, day: date, asker: str, report: cells.Report) -> DailyBoard:
    rows = connection.execute(
        f"""SELECT game_id, seats.identity, coalesce(players.name, last_name), ending, turns, accuracy
        FROM {_TRIES} LEFT JOIN profiles ON profiles.identity = seats.identity
        LEFT JOIN players ON players.identity = seats.identity
        WHERE day = ? AND place IS NOT NULL ORDER BY place""",
        (str(day),),
    )
    firsts: dict[str, DailyResult] = {}
    for game_id, identity, name, ending, turns, accuracy in rows:
        with cells.skipping("the daily result of game", game_id, report):
            if ending not in _ENDINGS:
                raise ValueError("its ending is not one")
            if has_profile(who := cells.text(identity)) and who not in firsts:
                percentage = None if accuracy is None else cells.whole(accuracy)
                shown = cells.lenient(name) or NEUTRAL_NAME
                firsts[who] = DailyResult(
                    0, shown, _ENDINGS[ending], cells.whole(turns), percentage, who == asker
                )
    results, own = ranked(firsts.values()), _try_of(connection, asker, day)
    listed = tuple(result for place, result in enumerate(results) if place < MOST_LISTED or result.yours)
    return DailyBoard(day, listed, len(results), own.game_id if own else "", _run(connection, asker, day))


def _run(connection: Connection, profile: str, day: date) -> int:
    """A day that is still to be played breaks no run."""
    played = set()
    for (cell,) in connection.execute(f"SELECT day FROM {_TRIES} WHERE identity = ?", (profile,)):
        with suppress(ValueError):
            played.add(date.fromisoformat(cells.text(cell)))
    return run_of_days(played, day if day in played else day - timedelta(1))
