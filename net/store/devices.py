"""The queries on which keys, tokens and return codes lead to which profile.

A device without a row is a profile by itself, which is how every player begins.
"""

from sqlite3 import Connection
from typing import NamedTuple

from cardtable.net.club import identities
from cardtable.net.store import cells


class StoredDevice(NamedTuple):
    identity: str
    linked: int | None  # seconds since 1970
    seen: int | None
    label: str = ""


class Household(NamedTuple):
    """A profile, and the devices that lead to it."""

    profile: str
    devices: tuple[StoredDevice, ...] = ()  # the oldest first; none if it has no row
    banned: bool = False  # any of them

    def device(self, identity: str | None) -> StoredDevice | None:
        return next((device for device in self.devices if device.identity == identity), None)


def household_of(connection: Connection, device: str) -> Household:
    row = connection.execute("SELECT profile FROM devices WHERE identity = ?", (device,)).fetchone()
    if row is None:
        return Household(device)
    with cells.row_of("device", device):
        return household(connection, cells.text(row[0]))


def household(connection: Connection, profile: str) -> Household:
    """A date that cannot be read is left out."""
    rows = connection.execute(
        """SELECT identity, linked, seen, CAST(coalesce(label, '') AS TEXT), who
        FROM devices LEFT JOIN bans ON who = identity
        WHERE profile = ? ORDER BY coalesce(linked, 0), identity""",
        (profile,),
    ).fetchall()
    found = tuple(
        StoredDevice(
            cells.lenient(identity),
            cells.date_or_none(linked),
            cells.date_or_none(seen),
            cells.lenient(label),
        )
        for identity, linked, seen, label, _ in rows
        if isinstance(identity, bytes)
    )
    return Household(profile, found, any(ban for *_, ban in rows))


def of_profile(connection: Connection, profile: str) -> list[str]:
    return [device.identity for device in household(connection, profile).devices]


def banned_profiles(connection: Connection) -> set[str]:
    rows = connection.execute("SELECT CAST(profile AS TEXT) FROM bans JOIN devices ON identity = who")
    return {profile.decode(errors="replace") for (profile,) in rows}


def enrol(connection: Connection, device: str, now: int) -> None:
    """Gives a profile's first device a row, if it has none."""
    connection.execute(
        "INSERT INTO devices (identity, profile, linked, seen) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (device, device, now, now),
    )


def note_visit(connection: Connection, device: str, now: int, label: str) -> None:
    connection.execute("UPDATE devices SET seen = ?, label = ? WHERE identity = ?", (now, label, device))


def attach(connection: Connection, device: str, profile: str, now: int) -> None:
    connection.execute("DELETE FROM devices WHERE identity = ?", (device,))
    connection.execute(
        "INSERT INTO devices (identity, profile, linked, seen) VALUES (?, ?, ?, ?)",
        (device, profile, now, now),
    )


def detach(connection: Connection, device: str) -> str:
    """Returns the empty profile that it now leads to."""
    # A profile that began on this device may live on without it, under its identity.
    query = "SELECT 1 FROM devices WHERE profile = ? AND identity <> ?"
    if connection.execute(query, (device, device)).fetchone():
        fresh = identities.new(identities.PROFILE)
        connection.execute("UPDATE devices SET profile = ? WHERE identity = ?", (fresh, device))
        return fresh
    connection.execute("DELETE FROM devices WHERE identity = ?", (device,))
    return device
