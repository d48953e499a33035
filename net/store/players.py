"""The queries on recognised players, and on who is kept out."""

import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from cardtable.net.protocol.intents import MAX_SETTINGS_CHARS
from cardtable.net.store import cells, mutes
from cardtable.net.text.lookalikes import look_alike, name_key

LONGEST_NAME = 128  # in code points: what a Hello can carry
_SEPARATOR = "\x1f"  # in no name
MUTED = "muted:"


class StoredPlayer(NamedTuple):
    name: str | None = None
    settings: str = ""
    muted: Mapping[str, str] = {}  # names by speaker, the oldest first
    has_games: bool = False
    seen: int = 0
    former_name: str = ""  # that an organiser took away


def load(connection: Connection, identity: str) -> StoredPlayer | None:
    query = "SELECT name, settings, seen, former_name FROM players WHERE identity = ?"
    row = connection.execute(query, (identity,)).fetchone()
    if row is None:
        return None
    with cells.row_of("player", identity):
        settings = cells.text(row[1])
        if len(settings) > MAX_SETTINGS_CHARS:
            raise ValueError("the settings are too long")
        dealt = "SELECT 1 FROM seats JOIN games ON id = game_id WHERE identity = ? AND started IS NOT NULL"
        has_games = connection.execute(f"{dealt} LIMIT 1", (identity,)).fetchone() is not None
        name = None if row[0] is None else _name(row[0])
        seen, former_name = cells.date_or_none(row[2]) or 0, cells.lenient(row[3])
        return StoredPlayer(name, settings, mutes.load(connection, identity), has_games, seen, former_name)


def count(connection: Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM players").fetchone()[0])


def name_is_free(connection: Connection, identity: str, name: str) -> bool:
    query = "SELECT identity, CAST(name AS TEXT) FROM players WHERE name_key > ? AND name_key < ?"
    rows = connection.execute(query, (_key(name, ""), name_key(name) + chr(ord(_SEPARATOR) + 1)))
    others = (other for who, other in rows if other and who != identity.encode())
    return not any(look_alike(name, other.decode(errors="replace")[:LONGEST_NAME]) for other in others)


def pattern_for(part: str) -> str:
    """What the `name_key` of a name with that in it is LIKE."""
    return f"%{cells.literally(name_key(part)) or _SEPARATOR}%{_SEPARATOR}%"


def _key(name: str, identity: str) -> str:
    """The column is unique, and names that do not look alike can share a `name_key`."""
    return name_key(name) + _SEPARATOR + identity


def keep_name(connection: Connection, identity: str, name: str) -> bool:
    if not name_is_free(connection, identity, name):
        return False
    connection.execute(
        """INSERT INTO players (identity, name, name_key) VALUES (?, ?, ?)
        ON CONFLICT (identity) DO UPDATE SET name = excluded.name, name_key = excluded.name_key""",
        (identity, name, _key(name, identity)),
    )
    return True


def keep_settings(
    connection: Connection, identity: str, text: str | None, values: Mapping[str, object]
) -> str:
    """Stores `text`, or else what is there, with those keys replaced. Raises ValueError if they cannot be."""
    settings = (load(connection, identity) or StoredPlayer()).settings if text is None else text
    settings = _with_values(settings, values) if values else settings
    connection.execute(
        """INSERT INTO players (identity, settings) VALUES (?, ?)
        ON CONFLICT (identity) DO UPDATE SET settings = excluded.settings""",
        (identity, settings),
    )
    return settings


def _with_values(text: str, values: Mapping[str, object]) -> str:
    import tomli_w  # solo play never needs it

    try:
        kept, comments = tomllib.loads(text), ""
    except (ValueError, RecursionError):  # a client of someone's own wrote it
        kept, comments = {}, "".join(f"# {line}\n" for line in text.splitlines() if line.isprintable())
    try:
        changed = comments + tomli_w.dumps(_without_none(kept | dict(values)))
    except (TypeError, RecursionError):
        raise ValueError("a value has no form in TOML") from None
    if len(changed) > MAX_SETTINGS_CHARS:
        raise ValueError("the settings are too long")
    return changed


def _without_none(table: Mapping[str, object]) -> dict[str, object]:
    kept = ((key, value) for key, value in table.items() if value is not None)
    return {key: _without_none(value) if isinstance(value, dict) else value for key, value in kept}


def stale_name_keys(connection: Connection) -> dict[str, str]:
    """The right key, by identity, wherever the stored one differs. Damaged rows are passed over."""
    stale = {}
    for identity, name, key, settings in connection.execute(
        "SELECT identity, name, name_key, settings FROM players WHERE name IS NOT NULL"
    ):
        with suppress(ValueError):
            cells.text(settings)
            if (right := _key(_name(name), cells.text(identity))) != (key and cells.text(key)):
                stale[cells.text(identity)] = right
    return stale


def set_name_keys(connection: Connection, keys: dict[str, str]) -> None:
    """Two players whose names have come to pass for each other both keep them."""
    query = "UPDATE players SET name_key = ? WHERE identity = ?"
    connection.executemany(query, [(key, who) for who, key in keys.items()])


def _name(cell: object) -> str:
    name = cells.text(cell)
    if not 0 < len(name) <= LONGEST_NAME or any(character < " " for character in name):
        raise ValueError("the name is not one")
    return name


class Ban(NamedTuple):
    """Or a mute by an organiser. The rows of one have the same name and date."""

    who: str  # an identity or an address; for a mute, MUTED and a speaker id
    name: str
    since: int  # seconds since 1970
    until: int | None = None

    @property
    def is_mute(self) -> bool:
        return self.who.startswith(MUTED)


def list_bans(connection: Connection, report: cells.Report) -> list[Ban]:
    """A ban holds as long as it can be read whom it is on."""
    found = []
    query = "SELECT who, name, since, until FROM bans ORDER BY since, who"
    for who, name, since, until in connection.execute(query):
        with cells.skipping("the ban on", who, report):
            found.append(Ban(cells.text(who), "", 0, cells.date_or_none(until)))
            found[-1] = found[-1]._replace(name=cells.text(name), since=cells.date(since))
    return found


def add_bans(connection: Connection, bans: Sequence[Ban]) -> None:
    """One replaces that person's last. Where two people's fall on one address, the longer holds."""
    connection.executemany(
        """INSERT INTO bans (who, name, since, until) VALUES (?, ?, ?, ?) ON CONFLICT (who)
        DO UPDATE SET name = excluded.name, since = excluded.since, until = excluded.until
        WHERE bans.name = excluded.name OR bans.until < coalesce(excluded.until, bans.until + 1)""",
        bans,
    )


def rename_bans(connection: Connection, targets: Sequence[str], name: str) -> None:
    connection.executemany("UPDATE bans SET name = ? WHERE who = ?", [(name, who) for who in targets])


def end_bans(connection: Connection, now: int) -> None:
    connection.execute("DELETE FROM bans WHERE until <= ?", (now,))


def lift_bans(connection: Connection, targets: Sequence[str]) -> None:
    connection.executemany("DELETE FROM bans WHERE CAST(who AS TEXT) = ?", [(who,) for who in targets])
