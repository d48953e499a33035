"""The database's versions. The SQL is kept to what PostgreSQL also accepts."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

from cardtable.net.store import first_chat, first_results, seasons
from cardtable.net.store.errors import StoreError, damaged

_ALL_FINDINGS = "1000000"
# What SQLite's check says of a value of the wrong type, which spoils only its own row.
_BAD_VALUE = re.compile(rb"[\w-]+ value in \w+\.\w+")

# Entry N takes a database from version N to N + 1. A released entry never changes.
MIGRATIONS: Sequence[Sequence[str | Callable[[sqlite3.Connection], None]]] = [
    [
        "CREATE TABLE schema_version (version INTEGER NOT NULL)",
        "INSERT INTO schema_version VALUES (0)",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            place TEXT NOT NULL,
            sheet TEXT NOT NULL,
            started BIGINT,
            winners TEXT,
            holder TEXT)""",
        "CREATE INDEX games_by_holder ON games (holder)",
        """CREATE TABLE seats (
            game_id TEXT NOT NULL,
            seat INTEGER NOT NULL,
            identity TEXT NOT NULL,
            rejoin_code TEXT NOT NULL,
            PRIMARY KEY (game_id, seat))""",
        "CREATE INDEX seats_by_identity ON seats (identity)",
        "CREATE INDEX seats_by_rejoin_code ON seats (rejoin_code)",
        """CREATE TABLE moves (
            game_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            move TEXT NOT NULL,
            PRIMARY KEY (game_id, number))""",
        """CREATE TABLE players (
            identity TEXT PRIMARY KEY,
            name TEXT,
            name_key TEXT UNIQUE,
            settings TEXT NOT NULL DEFAULT '')""",
        "CREATE TABLE bans (who TEXT PRIMARY KEY, name TEXT, since BIGINT)",
    ],
    [
        """CREATE TABLE devices (
            identity TEXT PRIMARY KEY,
            profile TEXT NOT NULL,
            linked BIGINT,
            seen BIGINT)""",
        "CREATE INDEX devices_by_profile ON devices (profile)",
        """CREATE TABLE profiles (
            identity TEXT PRIMARY KEY,
            handle TEXT NOT NULL UNIQUE,
            last_name TEXT NOT NULL)""",
        """CREATE TABLE results (
            number BIGINT PRIMARY KEY,
            game_id TEXT NOT NULL UNIQUE,
            finished BIGINT NOT NULL,
            rated INTEGER NOT NULL)""",
        """CREATE TABLE placings (
            result BIGINT NOT NULL,
            seat INTEGER NOT NULL,
            game TEXT NOT NULL,
            profile TEXT,
            rank INTEGER NOT NULL,
            bot TEXT,
            rung INTEGER,
            auto INTEGER NOT NULL,
            best_ms INTEGER,
            median_ms INTEGER,
            rated_as TEXT,
            mu DOUBLE PRECISION,
            PRIMARY KEY (result, seat))""",
        "CREATE INDEX placings_by_profile ON placings (profile, game, result, rank, best_ms)",
        """CREATE TABLE ratings (
            rated_as TEXT NOT NULL,
            game TEXT NOT NULL,
            mu DOUBLE PRECISION NOT NULL,
            sigma DOUBLE PRECISION NOT NULL,
            games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            PRIMARY KEY (rated_as, game))""",
        "CREATE INDEX ratings_by_game ON ratings (game, mu, games, rated_as)",
        "DROP INDEX seats_by_identity",
        "CREATE INDEX seats_by_identity ON seats (identity, game_id)",
        "ALTER TABLE moves ADD COLUMN made_at BIGINT",
        "ALTER TABLE moves ADD COLUMN made_by TEXT",
        """CREATE TABLE former_seats (
            identity TEXT NOT NULL,
            game_id TEXT NOT NULL,
            PRIMARY KEY (identity, game_id))""",
        """CREATE TABLE tables (
            code TEXT PRIMARY KEY,
            game_id TEXT NOT NULL UNIQUE,
            evening TEXT NOT NULL,
            opener TEXT NOT NULL,
            expires BIGINT)""",
        "CREATE INDEX tables_by_expiry ON tables (expires)",
        "CREATE INDEX tables_by_opener ON tables (opener, expires)",
        """CREATE TABLE slow_games (
            game_id TEXT PRIMARY KEY,
            mover INTEGER,
            due BIGINT NOT NULL,
            listed INTEGER NOT NULL)""",
        "CREATE INDEX slow_games_by_due ON slow_games (due)",
        "CREATE INDEX slow_games_by_listing ON slow_games (listed, due)",
        "CREATE TABLE uptime (seconds BIGINT NOT NULL)",
        "INSERT INTO uptime VALUES (0)",
        """CREATE TABLE reviews (
            game_id TEXT NOT NULL,
            seat INTEGER NOT NULL,
            puzzles TEXT NOT NULL,
            PRIMARY KEY (game_id, seat))""",
        first_results.add_devices,
        first_results.add_results,
    ],
    [
        # Whose rating each seat of an unfinished game moves, as the deal fixed it.
        """CREATE TABLE rated_seats (
            game_id TEXT NOT NULL,
            seat INTEGER NOT NULL,
            game TEXT NOT NULL,
            rated_as TEXT NOT NULL,
            PRIMARY KEY (game_id, seat))""",
        "CREATE INDEX rated_seats_by_rating ON rated_seats (rated_as)",
        # Each ProfileChange that a game's header has yet to be rewritten for. A read applies them.
        """CREATE TABLE header_changes (
            game_id TEXT NOT NULL,
            number BIGINT NOT NULL,
            change TEXT NOT NULL,
            PRIMARY KEY (game_id, number))""",
        # Whether the file may still hold bytes of a deleted profile, as those of earlier versions do.
        "CREATE TABLE erasure (owed INTEGER NOT NULL)",
        "INSERT INTO erasure SELECT count(*) FROM (SELECT 1 FROM players UNION SELECT 1 FROM games) AS used",
    ],
    [
        "ALTER TABLE devices ADD COLUMN label TEXT",
        """CREATE TABLE mutes (
            profile TEXT NOT NULL,
            speaker TEXT NOT NULL,
            name TEXT NOT NULL,
            since BIGINT NOT NULL,
            PRIMARY KEY (profile, speaker))""",
        "CREATE INDEX mutes_by_speaker ON mutes (speaker)",
        """CREATE TABLE chat_lines (
            code TEXT NOT NULL,
            number BIGINT NOT NULL,
            identity TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            seated INTEGER NOT NULL,
            PRIMARY KEY (code, number))""",
        "CREATE INDEX chat_lines_by_identity ON chat_lines (identity)",
        """CREATE TABLE chat_listeners (
            code TEXT NOT NULL,
            identity TEXT NOT NULL,
            first_line BIGINT NOT NULL,
            first_missed BIGINT,
            PRIMARY KEY (code, identity))""",
        "CREATE INDEX chat_listeners_by_identity ON chat_listeners (identity)",
        first_chat.move_unread_lines,
    ],
    [
        "ALTER TABLE players ADD COLUMN seen BIGINT",
        "ALTER TABLE players ADD COLUMN former_name TEXT",  # that an organiser took away
        """UPDATE players SET seen = (SELECT max(seen) FROM (
            SELECT seen FROM devices WHERE profile = players.identity UNION ALL SELECT finished FROM results
            WHERE number = (SELECT max(result) FROM placings WHERE profile = players.identity)) AS dates)""",
        "ALTER TABLE bans ADD COLUMN until BIGINT",
        # While its mover has days off, an overdue game is not looked at before this.
        "ALTER TABLE slow_games ADD COLUMN spared_until BIGINT NOT NULL DEFAULT 0",
        "CREATE TABLE organisers (profile TEXT PRIMARY KEY)",
        "CREATE TABLE notice (text TEXT NOT NULL)",
        """CREATE TABLE organiser_log (
            number BIGINT PRIMARY KEY,
            made BIGINT NOT NULL,
            actor TEXT,
            actor_name TEXT NOT NULL,
            deed TEXT NOT NULL,
            subject TEXT,
            subject_name TEXT NOT NULL,
            detail TEXT NOT NULL,
            seconds BIGINT)""",
        """CREATE TABLE untold (
            profile TEXT NOT NULL,
            device TEXT NOT NULL,
            deed TEXT NOT NULL,
            entry TEXT NOT NULL,
            PRIMARY KEY (profile, device, deed))""",
        """CREATE TABLE recoveries (
            profile TEXT PRIMARY KEY,
            code TEXT NOT NULL UNIQUE,
            issuer TEXT,
            expires BIGINT NOT NULL)""",
        """CREATE TABLE trusted_devices (
            game_id TEXT NOT NULL,
            profile TEXT NOT NULL,
            device TEXT NOT NULL,
            PRIMARY KEY (game_id, profile, device))""",
        """CREATE TABLE reports (
            id TEXT PRIMARY KEY,
            made BIGINT NOT NULL,
            reporter TEXT NOT NULL,
            reporter_name TEXT NOT NULL,
            game TEXT NOT NULL)""",
        """CREATE TABLE report_lines (
            report TEXT NOT NULL,
            place INTEGER NOT NULL,
            identity TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (report, place))""",
        "CREATE TABLE ratings_owed (game TEXT PRIMARY KEY, changes BIGINT NOT NULL)",
        """CREATE TABLE subscriptions (
            profile TEXT NOT NULL,
            way TEXT NOT NULL,
            target TEXT NOT NULL,
            language TEXT NOT NULL,
            stop_code TEXT NOT NULL UNIQUE,
            code TEXT NOT NULL,
            confirmed INTEGER NOT NULL,
            guesses INTEGER NOT NULL,
            PRIMARY KEY (profile, way))""",
        "CREATE TABLE confirmations (counted_for TEXT NOT NULL, made BIGINT NOT NULL)",
        "CREATE INDEX confirmations_by_key ON confirmations (counted_for, made)",
        """CREATE TABLE alerts (
            id TEXT PRIMARY KEY,
            profile TEXT NOT NULL,
            way TEXT NOT NULL,
            kind TEXT NOT NULL,
            about TEXT NOT NULL,
            made BIGINT NOT NULL,
            due BIGINT,
            tries INTEGER NOT NULL,
            UNIQUE (about, kind, profile, way))""",
        "CREATE INDEX alerts_by_due ON alerts (way, due, made)",
        """CREATE TABLE invitations (
            profile TEXT NOT NULL,
            game_id TEXT NOT NULL,
            sender TEXT NOT NULL,
            code TEXT NOT NULL,
            made BIGINT NOT NULL,
            PRIMARY KEY (profile, game_id))""",
        "CREATE INDEX invitations_by_game ON invitations (game_id)",
        """CREATE TABLE days_off (
            profile TEXT NOT NULL,
            began BIGINT NOT NULL,
            ends BIGINT NOT NULL,
            year INTEGER NOT NULL)""",
        "CREATE INDEX days_off_by_profile ON days_off (profile)",
    ],
    [
        "ALTER TABLE placings ADD COLUMN score INTEGER",
        "ALTER TABLE placings ADD COLUMN place INTEGER",
        "CREATE TABLE nights (id TEXT PRIMARY KEY, name TEXT NOT NULL, sheet TEXT NOT NULL, finished BIGINT)",
        # Everyone whom a night's sheet names, with their place if it is on the podium.
        """CREATE TABLE night_entrants (
            night TEXT NOT NULL,
            identity TEXT NOT NULL,
            place INTEGER,
            PRIMARY KEY (night, identity))""",
        "CREATE INDEX night_entrants_by_identity ON night_entrants (identity)",
        """CREATE TABLE seasons (
            season TEXT NOT NULL,
            game TEXT NOT NULL,
            rated_as TEXT NOT NULL,
            games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            PRIMARY KEY (season, game, rated_as))""",
        "CREATE INDEX seasons_by_rating ON seasons (rated_as)",
        "CREATE INDEX seasons_by_wins ON seasons (season, game, wins DESC, games, rated_as)",
        seasons.tally,
    ],
    [
        # `place` is the order in which a day's tries ended.
        """CREATE TABLE daily_tries (
            game_id TEXT PRIMARY KEY,
            day TEXT NOT NULL,
            place INTEGER,
            ending TEXT,
            turns INTEGER,
            accuracy INTEGER)""",
        "CREATE INDEX daily_tries_by_day ON daily_tries (day, place)",
        "CREATE TABLE daily_devices (day TEXT NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (day, mark))",
        # A player's latest games are found without reading a page of `games` for each that they ever played.
        "CREATE INDEX games_with_start ON games (id, started)",
    ],
]


def check_pages(connection: sqlite3.Connection, path: Path, tables: Sequence[str] = ()) -> None:
    """Those of these tables, or else all. Raises StoreError."""
    for part in tables or (_ALL_FINDINGS,):
        findings = connection.execute(f"PRAGMA quick_check({part})").fetchall()
        if not all(finding == b"ok" or _BAD_VALUE.fullmatch(finding) for (finding,) in findings):
            raise damaged(path, "it fails SQLite's check")


def checked_version(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty database. Only reads."""
    tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]
    if not tables:
        return 0
    row = b"schema_version" in tables and connection.execute("SELECT version FROM schema_version").fetchone()
    if not row or not isinstance(row[0], int):
        raise damaged(path, "it has no version")
    if row[0] > len(MIGRATIONS):
        raise StoreError(
            f"{path} is version {row[0]}, from a newer cardtable; this one reads up to "
            f"version {len(MIGRATIONS)}. Upgrade cardtable"
        )
    return row[0]


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Call it in a transaction, so that a migration happens whole or not at all."""
    version = checked_version(connection, path)
    for number, steps in enumerate(MIGRATIONS[version:], version + 1):
        for step in steps:
            if isinstance(step, str):
                connection.execute(step)
            else:
                step(connection)
        connection.execute("UPDATE schema_version SET version = ?", (number,))
