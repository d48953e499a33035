"""What changes whose things are whose: linking, unlinking, claiming and deleting. Each is one write."""

from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import DecodeError

from cardtable.net.club import identities
from cardtable.net.protocol.club_messages import NEUTRAL_NAME
from cardtable.net.refusal import refuse_unless
from cardtable.net.store import cells, devices, results
from cardtable.net.store.devices import StoredDevice
from cardtable.net.store.game_header import GameHeader

MAX_DEVICES = 16

# By device, the empty profile that it leads to now.
Detached = dict[str, str]


class Belongings(NamedTuple):
    games: int
    other_devices: int


def belongings(connection: Connection, profile: str, device: str | None) -> Belongings:
    (count,) = connection.execute(
        """SELECT count(DISTINCT id) FROM seats JOIN games ON id = game_id
        WHERE identity = ? AND started IS NOT NULL""",
        (profile,),
    ).fetchone()
    return Belongings(count, len({*devices.of_profile(connection, profile)} - {device}))


def link(connection: Connection, device: StoredDevice, old: str, profile: str) -> bool:
    """Whether the old profile was merged in, because no other device leads to it. Raises RefusalError."""
    siblings = devices.of_profile(connection, profile)
    refuse_unless(siblings, "no_such_code")
    if device.identity not in siblings:
        refuse_unless(len(siblings) < MAX_DEVICES, "too_many_devices", str(MAX_DEVICES))
        devices.attach(connection, device, profile)
    if devices.of_profile(connection, old):
        return False
    _merge(connection, old, profile)
    return True


def unlink(connection: Connection, device: str, profile: str) -> Detached:
    """Raises RefusalError."""
    siblings = devices.of_profile(connection, profile)
    if device not in siblings:
        return {}
    refuse_unless(len(siblings) > 1, "last_device")
    return {device: devices.detach(connection, device)}


def claim(connection: Connection, code: StoredDevice, old: str, profile: str) -> Detached:
    """The return code replaces any other. `old` is the guest who claims the profile, or the profile."""
    siblings = devices.of_profile(connection, profile)
    codes = [device for device in siblings if identities.device_kind(device) == "code"]
    refuse_unless(len(siblings) - len(codes) < MAX_DEVICES, "too_many_devices", str(MAX_DEVICES))
    devices.attach(connection, code, profile)
    if old != profile:
        connection.execute("INSERT INTO players (identity) VALUES (?)", (profile,))
        _merge(connection, old, profile)
    return {device: devices.detach(connection, device) for device in codes}


def delete(connection: Connection, profile: str, former: str) -> Detached:
    """Its games stay, as those of `former` under a neutral name."""
    _reassign(connection, profile, former, NEUTRAL_NAME)
    _rate_as(connection, profile, former, None)
    _hand_over(connection, profile, former)
    # The device whose identity it bears goes last, when nothing is left to lead back to.
    own = sorted(devices.of_profile(connection, profile), key=lambda device: device == profile)
    return {device: devices.detach(connection, device) for device in own}


def _merge(connection: Connection, old: str, profile: str) -> None:
    """The games go over. Of two ratings in one game, the one with more games behind it is kept."""
    _reassign(connection, old, profile, None)
    query = "SELECT CAST(game AS TEXT), CAST(games AS INTEGER) FROM ratings WHERE rated_as = ?"
    kept = dict(connection.execute(query, (profile,)).fetchall())
    for game, count in connection.execute(query, (old,)).fetchall():
        if count > kept.get(game, 0):
            _rate_as(connection, profile, identities.new(identities.FORMER), game.decode(errors="replace"))
            _rate_as(connection, old, profile, game.decode(errors="replace"))
    _rate_as(connection, old, identities.new(identities.FORMER), None)
    if connection.execute("SELECT 1 FROM placings WHERE profile = ?", (old,)).fetchone():
        results.note_name(connection, profile, NEUTRAL_NAME, replace=False)
    _hand_over(connection, old, profile)


def _rate_as(connection: Connection, old: str, new: str, game: str | None) -> None:
    """Another label for a rating and the placings that made it, in one game or in all."""
    values = (new, old, game)
    connection.execute(
        "UPDATE ratings SET rated_as = ? WHERE rated_as = ? AND game = coalesce(?, game)", values
    )
    connection.execute(
        "UPDATE placings SET rated_as = ? WHERE rated_as = ? AND game = coalesce(?, game) AND profile = ?",
        (*values, old),
    )


def _hand_over(connection: Connection, old: str, new: str) -> None:
    connection.execute("UPDATE placings SET profile = ? WHERE profile = ?", (new, old))
    connection.execute("DELETE FROM players WHERE identity = ?", (old,))
    connection.execute("DELETE FROM profiles WHERE identity = ?", (old,))


def _reassign(connection: Connection, old: str, new: str, name: str | None) -> None:
    """With a name, that replaces theirs. A header that cannot be read is left as it is."""
    query = "SELECT id, sheet FROM games WHERE id IN (SELECT game_id FROM seats WHERE identity = ?)"
    for game_id, sheet in connection.execute(query, (old,)).fetchall():
        with suppress(ValueError, DecodeError, RecursionError):
            header = cells.from_json(sheet, GameHeader)
            for seat in filter(None, header.seats):
                seat.seen_by = [new if identity == old else identity for identity in seat.seen_by]
                if seat.identity == old:
                    seat.identity, seat.name = new, name or seat.name
            connection.execute(
                "UPDATE games SET sheet = ? WHERE id = ?", (cells.as_json(header), cells.text(game_id))
            )
    connection.execute("UPDATE seats SET identity = ? WHERE identity = ?", (new, old))
