"""A game's log. It only grows: a take-back, a concession or calling off is an entry, like a move."""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import lru_cache
from sqlite3 import Connection
from typing import Literal, NamedTuple

from msgspec import Struct

from cardtable.net.store import cells
from cardtable.net.store.errors import ConflictError
from cardtable.rules.game import convert

Maker = Literal["player", "bot", "cover"]  # cover: a bot, in a person's seat


class TakenBack(Struct, frozen=True):
    seat: int
    taken_back: int  # so many of the latest moves that stood


class Conceded(Struct, frozen=True):
    conceded: int  # the seat


class CalledOff(Struct, frozen=True):
    called_off: int  # the seat that asked


class TimeUp(Struct, frozen=True):
    time_up: bool = True


class Entry(NamedTuple):
    deed: object  # a move, TakenBack, Conceded, CalledOff or TimeUp
    made_at: int | None = None  # seconds since 1970; neither this nor the next is in a version 1 database
    made_by: tuple[Maker, ...] = ()  # for each seat that acts in it


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """The moves that were not taken back. Raises ValueError."""
    moves: list[Entry] = []
    for entry in entries:
        if isinstance(entry.deed, TakenBack):
            if not 0 < entry.deed.taken_back <= len(moves):
                raise ValueError("more moves are taken back than were made")
            del moves[-entry.deed.taken_back :]
        elif not isinstance(entry.deed, Conceded | CalledOff | TimeUp):
            moves.append(entry)
    return moves


def append(connection: Connection, game_id: str, first: int, entries: Sequence[Entry]) -> None:
    rows = [
        (game_id, number, cells.as_json(deed), made_at, ",".join(made_by) or None)
        for number, (deed, made_at, made_by) in enumerate(entries, first)
    ]
    try:
        connection.executemany(
            "INSERT INTO moves (game_id, number, move, made_at, made_by) VALUES (?, ?, ?, ?, ?)", rows
        )
    except sqlite3.IntegrityError:
        raise ConflictError(game_id) from None


def load(connection: Connection, game_id: str, seats: int) -> list[Entry]:
    """Raises ValueError or DecodeError."""
    entries: list[Entry] = []
    query = "SELECT number, move, made_at, made_by FROM moves WHERE game_id = ? ORDER BY number"
    for number, move, made_at, made_by in connection.execute(query, (game_id,)):
        if number != len(entries):
            raise ValueError(f"move {len(entries) + 1} is missing")
        date = None if made_at is None else cells.date(made_at)
        entries.append(Entry(_deed(cells.from_json(move, dict), seats), date, _makers(made_by)))
    standing(entries)
    return entries


@lru_cache(maxsize=256)
def _makers(cell: object) -> tuple[Maker, ...]:
    return () if cell is None else convert(cells.text(cell).split(","), tuple[Maker, ...])


def _deed(fields: dict[str, object], seats: int) -> object:
    if "taken_back" in fields:
        return convert(fields, TakenBack)
    if "called_off" in fields:
        return convert(fields, CalledOff)
    if "time_up" in fields:
        return TimeUp()
    if "conceded" not in fields:
        return fields
    concession = convert(fields, Conceded)
    if not 0 <= concession.conceded < seats:
        raise ValueError("a seat that is not there concedes")
    return concession
