"""Strikes a result from the ratings, and works them out again a few games at a time, while others are played.

One write strikes it and notes that its game's ratings are owed. If that work is cut short, it starts again.
"""

import asyncio
from contextlib import suppress
from sqlite3 import Connection

from msgspec.structs import replace

from cardtable.net.club.identities import SOLO
from cardtable.net.protocol.organising import LogEntry, RatedResult
from cardtable.net.store import cells, games, results, seasons
from cardtable.net.store.database import Database
from cardtable.net.store.errors import DamagedError

RESULTS_A_READ = 100
RATINGS_A_WRITE = 200  # every table waits for the one writer
RESULTS_A_TURN = 5  # of the event loop
REST_SECONDS = 0.01  # after each full read, about as long as its work: the tables need the processor too


def rated_results(connection: Connection, member: str, most: int, report: cells.Report) -> list[RatedResult]:
    """A host's, the latest first."""
    whose = "number IN (SELECT result FROM placings WHERE profile = ?)" if member else "true"
    rows = connection.execute(
        f"""SELECT game_id, finished FROM results JOIN games ON id = game_id
        WHERE rated = 1 AND place = 'host' AND {whose} ORDER BY number DESC LIMIT ?""",
        (member, most) if member else (most,),
    )
    found = []
    for game_id, finished in rows.fetchall():
        try:
            listing = games.listing(connection, cells.lenient(game_id))
        except DamagedError as damage:
            report(damage)
            continue
        if listing:
            header, date = listing.header, cells.date_or_none(finished) or 0
            names, winners = tuple(header.names), listing.winners or ()
            found.append(RatedResult(header.id, header.setup.game, date, names, winners))
    return found


def strike(connection: Connection, game_id: str) -> bool:
    """False unless it is a rated result at a host."""
    row = connection.execute(
        f"""SELECT number, game FROM results JOIN placings ON result = number
        WHERE game_id = ? AND rated = 1 AND profile <> '{SOLO}'""",
        (game_id,),
    ).fetchone()
    if not row:
        return False
    seasons.tally(connection, row[0], sign=-1)
    connection.execute("UPDATE results SET rated = 0 WHERE number = ?", row[:1])
    connection.execute("UPDATE placings SET rated_as = NULL, mu = NULL WHERE result = ?", row[:1])
    connection.execute(
        """INSERT INTO ratings_owed VALUES (?, 1)
        ON CONFLICT (game) DO UPDATE SET changes = ratings_owed.changes + 1""",
        (cells.lenient(row[1]),),
    )
    return True


def with_players(connection: Connection, entry: LogEntry) -> LogEntry:
    """A strike's are read from its game, so that the log keeps no name of a profile that is deleted."""
    with suppress(DamagedError):
        if entry.deed == "struck" and (listing := games.listing(connection, entry.detail)):
            return replace(entry, whom=", ".join(listing.header.names))
    return entry


async def rebuild(database: Database) -> None:
    """Until no game's ratings are owed. Raises StoreError, or ValueError for a damaged result."""
    while owed := await database.read(_owed):
        game, changes = owed
        ratings: dict[str, results.Rated] = {}
        last = 0
        while batch := await database.glance(results.rated_games, game, last, RESULTS_A_READ):
            curves = []
            for count, rated_game in enumerate(batch):
                curves += results.rate_again(rated_game, ratings)
                if not count % RESULTS_A_TURN:
                    await asyncio.sleep(0)
            last = batch[-1].number
            if curves:
                await database.write(_keep_curves, curves)
            if len(batch) == RESULTS_A_READ:
                await asyncio.sleep(REST_SECONDS)
        everyone = sorted(ratings.keys() | await database.read(results.rated_in, game))
        for start in range(0, len(everyone), RATINGS_A_WRITE):
            some = {who: ratings.get(who) for who in everyone[start : start + RATINGS_A_WRITE]}
            await database.write(_keep_ratings, game, changes, some)
        await database.write(_finish, game, changes, last, ratings)


def _owed(connection: Connection) -> tuple[str, object] | None:
    row = connection.execute("SELECT game, changes FROM ratings_owed").fetchone()
    return (cells.text(row[0]), row[1]) if row else None


def _keep_curves(connection: Connection, curves: list[results.CurvePoint]) -> None:
    query = "UPDATE placings SET mu = ? WHERE result = ? AND seat = ? AND rated_as IS NOT NULL"
    connection.executemany(query, curves)


def _keep_ratings(
    connection: Connection, game: str, changes: object, ratings: dict[str, results.Rated | None]
) -> None:
    """Those that a game moves meanwhile are put right by `_finish`."""
    query = "SELECT 1 FROM ratings_owed WHERE game = ? AND changes = ?"
    if connection.execute(query, (game, changes)).fetchone():
        results.replace_ratings(connection, game, ratings)


def _finish(
    connection: Connection, game: str, changes: object, last: int, so_far: dict[str, results.Rated]
) -> None:
    """With the games that have ended since the last read. It does nothing if what was read has changed."""
    query = "DELETE FROM ratings_owed WHERE game = ? AND changes = ?"
    if not connection.execute(query, (game, changes)).rowcount:
        return
    ratings = dict(so_far)  # a write may be tried twice
    for rated_game in results.rated_games(connection, game, last):
        _keep_curves(connection, results.rate_again(rated_game, ratings))
        moved = {who: ratings[who] for _, who, _ in rated_game.entrants.values() if who}
        results.replace_ratings(connection, game, moved)
