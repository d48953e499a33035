"""The step to version 2 that SQL cannot take: players become profiles, and finished games their results.

It reads version 1's headers by itself, so that it stays the same whatever they become. The results are not
rated, since nobody who played them expected that.
"""

import secrets
from contextlib import suppress
from sqlite3 import Connection

from msgspec import DecodeError, Struct

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import Level
from cardtable.net.club import identities
from cardtable.net.store import cells


class _Seat(Struct):
    name: str
    bot: Level | None = None
    identity: str | None = None


class _Setup(Struct):
    game: str


class _Header(Struct):
    setup: _Setup
    seats: list[_Seat]


def add_devices(connection: Connection) -> None:
    for (cell,) in connection.execute("SELECT identity FROM players").fetchall():
        with suppress(ValueError):
            identity = cells.text(cell)
            connection.execute(
                "INSERT INTO devices (identity, profile) VALUES (?, ?) ON CONFLICT DO NOTHING",
                (identity, identity),
            )


def add_results(connection: Connection) -> None:
    """A damaged game is passed over."""
    names: dict[str, str] = {}
    finished = "SELECT id, sheet, started, winners FROM games WHERE winners IS NOT NULL ORDER BY started, id"
    for number, (id_cell, sheet, started, winners_cell) in enumerate(connection.execute(finished), 1):
        try:
            result = (number, cells.text(id_cell), cells.date(started))
            header, winners = cells.from_json(sheet, _Header), cells.from_json(winners_cell, list[int])
        except (ValueError, DecodeError, RecursionError):
            continue
        game = header.setup.game
        ladder = ROSTERS[game].ladder if game in ROSTERS else None
        connection.execute(
            "INSERT INTO results (number, game_id, finished, rated) VALUES (?, ?, ?, 0)", result
        )
        for place, seat in enumerate(header.seats):
            rung = ladder.rung_of(seat.bot) if ladder and seat.bot else None
            connection.execute(
                """INSERT INTO placings (result, seat, game, profile, rank, bot, rung, auto)
                VALUES (?, ?, ?, ?, ?, ?, ?, 0)""",
                (number, place, game, seat.identity, int(place not in winners), seat.bot, rung),
            )
            if seat.identity and identities.has_profile(seat.identity):
                names[seat.identity] = seat.name
    connection.executemany(
        "INSERT INTO profiles (identity, handle, last_name) VALUES (?, ?, ?)",
        [(identity, secrets.token_hex(8), name) for identity, name in names.items()],
    )
