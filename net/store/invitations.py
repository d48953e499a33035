"""The queries on invitations to slow games, which wait for someone who is away until the cards are dealt."""

from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import DecodeError

from cardtable.net.store import alert_queue, cells
from cardtable.net.store.game_header import GameHeader

MOST_OPEN = 10  # for each profile; the oldest lapses


class Standing(NamedTuple):
    """An invitation that can still be taken up."""

    sender: str  # their profile
    name: str
    code: str
    game: str


def as_it_stands(header: GameHeader, profile: str, sender: str, code: str) -> Standing | None:
    seat = header.seat_of(sender)
    open_to_them = header.started is None and None in header.seats and header.seat_of(profile) is None
    if seat is None or not (open_to_them and header.code == code and header.setup.turn_days):
        return None
    return Standing(sender, dict(header.people)[seat].name, code, header.setup.game)


def add(connection: Connection, profile: str, sender: str, header: GameHeader, now: int) -> None:
    connection.execute(
        """INSERT INTO invitations VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (profile, game_id) DO UPDATE SET sender = excluded.sender, code = excluded.code""",
        (profile, header.id, sender, header.code, now),
    )
    latest = "SELECT game_id FROM invitations WHERE profile = ? ORDER BY made DESC LIMIT ?"
    query = f"DELETE FROM invitations WHERE profile = ? AND game_id NOT IN ({latest})"
    connection.execute(query, (profile, profile, MOST_OPEN))
    alert_queue.add(connection, profile, "invitation", header.id, now)


def for_profile(connection: Connection, profile: str, game_id: str | None = None) -> list[Standing]:
    rows = connection.execute(
        """SELECT sheet, sender, code FROM invitations JOIN games ON id = game_id
        WHERE profile = ? AND game_id = coalesce(?, game_id) ORDER BY made""",
        (profile, game_id),
    )
    found = []
    for sheet, sender, code in rows:
        with suppress(ValueError, DecodeError, RecursionError):
            header = cells.from_json(sheet, GameHeader)
            found.append(as_it_stands(header, profile, cells.text(sender), cells.text(code)))
    return list(filter(None, found))


def decline(connection: Connection, profile: str, code: str) -> None:
    connection.execute("DELETE FROM invitations WHERE profile = ? AND code = ?", (profile, code))


def forget_game(connection: Connection, game_id: str) -> None:
    connection.execute("DELETE FROM invitations WHERE game_id = ?", (game_id,))


def reassign(connection: Connection, old: str, heir: str | None) -> None:
    if heir:
        connection.execute("UPDATE invitations SET sender = ? WHERE sender = ?", (heir, old))
        connection.execute(
            """INSERT INTO invitations SELECT ?, game_id, sender, code, made FROM invitations
            WHERE profile = ? ON CONFLICT DO NOTHING""",
            (heir, old),
        )
    connection.execute("DELETE FROM invitations WHERE profile = ? OR sender = ?", (old, old))
