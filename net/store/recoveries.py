"""The queries on the link codes that organisers give out, and on the games that those do not open."""

from sqlite3 import Connection

from cardtable.net.club import codes
from cardtable.net.protocol.organising import LogEntry
from cardtable.net.store import alert_queue, cells, devices, members, organiser_log


def issue(connection: Connection, profile: str, code: str, issuer: str | None, now: int, seconds: int) -> int:
    """It replaces any other. No `issuer` is the owner. Returns how many games it would not open."""
    if not devices.of_profile(connection, profile):
        devices.enrol(connection, profile, now)
    connection.execute("DELETE FROM recoveries WHERE profile = ? OR expires <= ?", (profile, now))
    connection.execute(
        "INSERT INTO recoveries VALUES (?, ?, ?, ?)", (profile, codes.device_of(code), issuer, now + seconds)
    )
    alert_queue.add(connection, profile, "recovery", "", now)
    return len(_games_with(connection, profile, issuer))


def profile_of(connection: Connection, code: str, now: int) -> str | None:
    query = "SELECT profile FROM recoveries WHERE code = ? AND expires > ?"
    row = connection.execute(query, (codes.device_of(code), now)).fetchone()
    return cells.lenient(row[0]) if row else None


def use(connection: Connection, code: str, device: str, now: int) -> None:
    """In the write that has linked that device. It does nothing for any other kind of code."""
    query = "SELECT profile, issuer FROM recoveries WHERE code = ?"
    if not (row := connection.execute(query, (codes.device_of(code),)).fetchone()):
        return
    profile, issuer = cells.lenient(row[0]), row[1] and cells.lenient(row[1])
    connection.execute("DELETE FROM recoveries WHERE profile = ?", (profile,))
    others = [other for other in devices.of_profile(connection, profile) if other != device]
    shared, guarded = _games_with(connection, profile, issuer), _guarded(connection, profile)
    # Such a game opens only for the devices that are listed for it, and so not for one linked from this one.
    trusted = [(game_id, profile, other) for game_id in shared - guarded for other in others]
    trusted += [(game_id, profile, device) for game_id in guarded - shared]
    connection.executemany("INSERT INTO trusted_devices VALUES (?, ?, ?) ON CONFLICT DO NOTHING", trusted)
    alert_queue.add(connection, profile, "recovered", "", now)
    member = members.with_id(connection, profile)
    entry = LogEntry(now, "", "recovered", member.name if member else "")
    organiser_log.add(connection, entry, None, profile)
    organiser_log.tell(connection, entry, profile, others)


def withheld(connection: Connection, profile: str, device: str | None) -> frozenset[str]:
    """The unfinished games of the profile that this device may not enter."""
    query = "SELECT game_id FROM trusted_devices WHERE profile = ? AND device = ?"
    trusted = {cells.lenient(game_id) for (game_id,) in connection.execute(query, (profile, device))}
    return frozenset(_guarded(connection, profile) - trusted)


def keepers(connection: Connection, profile: str) -> dict[str, set[str]]:
    """By game, the only devices that may enter it. Only for games that are on a table."""
    query = "SELECT game_id, device FROM trusted_devices JOIN tables USING (game_id) WHERE profile = ?"
    found: dict[str, set[str]] = {}
    for game_id, device in connection.execute(query, (profile,)):
        found.setdefault(cells.lenient(game_id), set()).add(cells.lenient(device))
    return found


def forget_game(connection: Connection, game_id: str) -> None:
    connection.execute("DELETE FROM trusted_devices WHERE game_id = ?", (game_id,))


def forget_if_gone(connection: Connection, game_id: str) -> None:
    """A game that was never dealt goes with its table."""
    if not connection.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone():
        forget_game(connection, game_id)


def reassign(connection: Connection, old: str, heir: str | None) -> None:
    connection.execute("DELETE FROM recoveries WHERE profile = ?", (old,))
    if heir:
        connection.execute(
            """INSERT INTO trusted_devices SELECT game_id, ?, device FROM trusted_devices WHERE profile = ?
            ON CONFLICT DO NOTHING""",
            (heir, old),
        )
    connection.execute("DELETE FROM trusted_devices WHERE profile = ?", (old,))


def _guarded(connection: Connection, profile: str) -> set[str]:
    query = "SELECT game_id FROM trusted_devices WHERE profile = ?"
    return {cells.lenient(game_id) for (game_id,) in connection.execute(query, (profile,))}


def _games_with(connection: Connection, profile: str, issuer: str | None) -> set[str]:
    """Those in play, and those yet to be dealt. The owner could be any of the organisers."""
    rows = connection.execute(
        f"""SELECT id FROM seats AS own JOIN games ON id = own.game_id
        JOIN seats AS other ON other.game_id = id AND other.seat <> own.seat
        WHERE own.identity = ? AND winners IS NULL
        AND other.identity {"= ?" if issuer else "IN (SELECT profile FROM organisers)"}""",
        (profile, issuer) if issuer else (profile,),
    )
    return {cells.lenient(game_id) for (game_id,) in rows}
