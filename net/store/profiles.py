"""What changes whose things are whose: linking, unlinking, claiming and deleting.

Each is one write, which decides it. Only the headers of games that are on no table are rewritten later.
"""

from collections.abc import Collection
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import DecodeError

from cardtable.net.club import identities
from cardtable.net.protocol.club_messages import NEUTRAL_NAME
from cardtable.net.store import (
    alert_queue,
    cells,
    chat,
    daily,
    devices,
    games,
    invitations,
    members,
    mutes,
    nights,
    organiser_log,
    players,
    recoveries,
    reports,
    results,
)
from cardtable.net.store.evening import Evening
from cardtable.net.store.profile_change import ProfileChange

# By device, the empty profile that it leads to now.
Detached = dict[str, str]


class Belongings(NamedTuple):
    games: int
    other_devices: int


def belongings(connection: Connection, profile: str, device: str) -> Belongings:
    (count,) = connection.execute(
        """SELECT count(DISTINCT id) FROM seats JOIN games ON id = game_id
        WHERE identity = ? AND started IS NOT NULL""",
        (profile,),
    ).fetchone()
    return Belongings(count, len({*devices.of_profile(connection, profile)} - {device}))


def enrol(connection: Connection, device: str, profile: str, name: str, now: int) -> None:
    devices.enrol(connection, device, now)
    players.keep_name(connection, profile, name)


def link(
    connection: Connection, device: str, profile: str, now: int, displaced: str | None, code: str
) -> Detached:
    """`displaced` is a device that gives up its place to this one."""
    if device not in devices.of_profile(connection, profile):
        devices.attach(connection, device, profile, now)
    if displaced:
        devices.detach(connection, displaced)
    recoveries.use(connection, code, device, now)
    return {device: profile}


def unlink(connection: Connection, device: str) -> Detached:
    return {device: devices.detach(connection, device)}


def claim(
    connection: Connection, code: str, device: str | None, profile: str, name: str, now: int
) -> Detached:
    """The return code replaces any other. A guest has no `device`."""
    if device:
        devices.enrol(connection, device, now)
    else:
        players.keep_settings(connection, profile, "", {})
    players.keep_name(connection, profile, name)
    others = [
        each for each in devices.of_profile(connection, profile) if identities.device_kind(each) == "code"
    ]
    devices.attach(connection, code, profile, now)
    return {device: devices.detach(connection, device) for device in others}


def delete(connection: Connection, profile: str, former: str, speakers: Collection[str]) -> Detached:
    """Its games have become those of `former`."""
    mutes.rename(connection, speakers, NEUTRAL_NAME)
    connection.execute(  # a bot takes over at once, and not at the deadline
        """UPDATE slow_games SET due = 0
        WHERE (game_id, mover) IN (SELECT game_id, seat FROM seats WHERE identity = ?)""",
        (former,),
    )
    connection.execute("UPDATE erasure SET owed = 1")
    # The device whose identity it bears goes last, when nothing is left to lead back to.
    own = sorted(devices.of_profile(connection, profile), key=lambda device: device == profile)
    return {device: devices.detach(connection, device) for device in own}


def games_naming(connection: Connection, identity: str) -> list[str]:
    """Those where it has no seat, but held a hand for a while. It reads every header."""
    rows = connection.execute(
        """SELECT CAST(id AS TEXT) FROM games
        WHERE sheet LIKE ? AND id NOT IN (SELECT game_id FROM seats WHERE identity = ?)""",
        (_naming(identity), identity),
    )
    return [game_id.decode(errors="replace") for (game_id,) in rows]


def apply(connection: Connection, change: ProfileChange, game_ids: list[str]) -> None:
    """To its own games, to those others, and to any on a table, which may have come to name it since."""
    daily.note_devices(connection, change.old)
    if change == ProfileChange(change.old, change.old):  # a first return code alters no game
        return
    pattern, text = _naming(change.old), cells.as_json(change)
    # CROSS, or SQLite would read the header of every game ever played, while all tables wait to write.
    query = "SELECT CAST(id AS TEXT) FROM tables CROSS JOIN games ON id = game_id WHERE sheet LIKE ?"
    on_tables = [game_id.decode(errors="replace") for (game_id,) in connection.execute(query, (pattern,))]
    (number,) = connection.execute("SELECT coalesce(max(number), 0) + 1 FROM header_changes").fetchone()
    connection.executemany(
        "INSERT INTO header_changes VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        [(game_id, number, text) for game_id in sorted(game_ids + on_tables)],
    )
    connection.execute(
        """INSERT INTO header_changes SELECT game_id, ?, ? FROM (SELECT game_id FROM seats WHERE identity = ?
        UNION SELECT game_id FROM former_seats WHERE identity = ?) AS own
        WHERE true ON CONFLICT DO NOTHING""",
        (number, text, change.old, change.old),
    )
    if change.old != change.new:
        _merge(connection, change.old, change.new)
        nights.reassign(connection, change)
        heir = None if change.name else change.new
        for part in (chat, mutes, members, recoveries, reports, organiser_log, invitations, alert_queue):
            part.reassign(connection, change.old, heir)
    for game_id in on_tables:
        games.rewrite_header(connection, game_id)
    query = "SELECT code, evening FROM tables WHERE evening LIKE ?"
    for code, cell in connection.execute(query, (pattern,)).fetchall():
        with suppress(ValueError, DecodeError, RecursionError):
            evening = cells.as_json(change.evening(cells.from_json(cell, Evening)))
            connection.execute("UPDATE tables SET evening = ? WHERE code = ?", (evening, cells.text(code)))


def has_work_left(connection: Connection) -> bool:
    query = "SELECT 1 FROM header_changes UNION ALL SELECT 1 FROM erasure WHERE owed <> 0"
    return connection.execute(query).fetchone() is not None


def rewrite_headers(connection: Connection, most: int) -> bool:
    """Whether there may be more."""
    rows = connection.execute("SELECT DISTINCT game_id FROM header_changes LIMIT ?", (most,)).fetchall()
    before = connection.total_changes
    for (game_id,) in rows:
        games.rewrite_header(connection, game_id.decode(errors="replace"))
    return len(rows) == most and connection.total_changes > before


def _naming(identity: str) -> str:
    """LIKE may find more than it should, and those are written back unchanged."""
    return f"%{cells.as_json(identity)}%"


def _merge(connection: Connection, old: str, profile: str) -> None:
    """The games go over. Of two ratings in one game, the one with more games behind it is kept."""
    connection.execute("UPDATE seats SET identity = ? WHERE identity = ?", (profile, old))
    connection.execute(
        """INSERT INTO former_seats SELECT ?, game_id FROM former_seats WHERE identity = ?
        ON CONFLICT DO NOTHING""",
        (profile, old),
    )
    connection.execute("DELETE FROM former_seats WHERE identity = ?", (old,))
    query = "SELECT CAST(game AS TEXT), CAST(games AS INTEGER) FROM ratings WHERE rated_as = ?"
    kept = dict(connection.execute(query, (profile,)).fetchall())
    for game, count in connection.execute(query, (old,)).fetchall():
        if count > kept.get(game, 0):
            _rate_as(connection, profile, identities.new(identities.FORMER), game.decode(errors="replace"))
            _rate_as(connection, old, profile, game.decode(errors="replace"))
    _rate_as(connection, old, identities.new(identities.FORMER), None)
    moved = connection.execute("UPDATE placings SET profile = ? WHERE profile = ?", (profile, old)).rowcount
    if moved and identities.has_profile(profile):
        results.note_name(connection, profile, NEUTRAL_NAME, replace=False)
    connection.execute("DELETE FROM players WHERE identity = ?", (old,))
    connection.execute("DELETE FROM profiles WHERE identity = ?", (old,))


def _rate_as(connection: Connection, old: str, new: str, game: str | None) -> None:
    """Another label for a rating, its placings and its games in play, in one game or in all."""
    values = (new, old, game)
    connection.execute("UPDATE ratings_owed SET changes = changes + 1")
    for table in ("ratings", "rated_seats", "seasons"):
        connection.execute(
            f"UPDATE {table} SET rated_as = ? WHERE rated_as = ? AND game = coalesce(?, game)", values
        )
    connection.execute(
        "UPDATE placings SET rated_as = ? WHERE rated_as = ? AND game = coalesce(?, game) AND profile = ?",
        (*values, old),
    )
