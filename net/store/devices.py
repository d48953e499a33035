"""The queries on which keys, tokens and return codes lead to which profile.

A device without a row is a profile by itself, which is how every player begins.
"""

from sqlite3 import Connection
from typing import NamedTuple, cast, get_args

from cardtable.net.club import identities
from cardtable.net.protocol.club_messages import DeviceKind
from cardtable.net.store import cells


class StoredDevice(NamedTuple):
    identity: str
    kind: DeviceKind
    label: str
    linked: int | None  # seconds since 1970
    seen: int | None


class Household(NamedTuple):
    """A profile, and what a host must know of its devices to let one in."""

    profile: str
    devices: int  # 0 if it has no row
    banned: bool  # any of them


def household_of(connection: Connection, device: str) -> Household:
    row = connection.execute("SELECT profile FROM devices WHERE identity = ?", (device,)).fetchone()
    if row is None:
        return Household(device, 0, False)
    with cells.row_of("device", device):
        return household(connection, cells.text(row[0]))


def household(connection: Connection, profile: str) -> Household:
    query = "SELECT count(*), count(who) FROM devices LEFT JOIN bans ON who = identity WHERE profile = ?"
    devices, bans = connection.execute(query, (profile,)).fetchone()
    return Household(profile, devices, bans > 0)


def list_devices(connection: Connection, profile: str, report: cells.Report) -> list[StoredDevice]:
    found = []
    for identity, kind, label, *dates in connection.execute(
        """SELECT identity, kind, label, linked, seen FROM devices WHERE profile = ?
        ORDER BY coalesce(linked, 0), identity""",
        (profile,),
    ):
        with cells.skipping("device", identity, report):
            if cells.text(kind) not in get_args(DeviceKind):
                raise ValueError("its kind is not one")
            linked, seen = (None if date is None else cells.date(date) for date in dates)
            known_kind = cast(DeviceKind, cells.text(kind))
            found.append(StoredDevice(cells.text(identity), known_kind, cells.text(label), linked, seen))
    return found


def note_visit(connection: Connection, device: StoredDevice) -> None:
    """It never changes whose device it is."""
    connection.execute(
        """INSERT INTO devices (identity, kind, label, linked, seen, profile) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (identity) DO UPDATE
        SET kind = excluded.kind, label = excluded.label, seen = excluded.seen""",
        (*device, device.identity),
    )


def attach(connection: Connection, device: StoredDevice, profile: str) -> None:
    connection.execute("DELETE FROM devices WHERE identity = ?", (device.identity,))
    connection.execute(
        "INSERT INTO devices (identity, kind, label, linked, seen, profile) VALUES (?, ?, ?, ?, ?, ?)",
        (*device, profile),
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


def of_profile(connection: Connection, profile: str) -> list[str]:
    rows = connection.execute("SELECT identity FROM devices WHERE profile = ?", (profile,))
    return [identity.decode(errors="replace") for (identity,) in rows if isinstance(identity, bytes)]
