"""Rated games and wins by month and by year, in UTC. Each is tallied as it ends, so a ladder is one read."""

import time
from collections import Counter
from sqlite3 import Connection

from cardtable.net.protocol.club_intents import Season
from cardtable.net.store import cells

_FORMS: dict[Season, str] = {"month": "%Y-%m", "year": "%Y"}
_ADD = """INSERT INTO seasons VALUES (?, ?, ?, ?, ?) ON CONFLICT (season, game, rated_as)
    DO UPDATE SET games = seasons.games + excluded.games, wins = seasons.wins + excluded.wins"""
_RATED = """SELECT finished, game, rated_as, rank FROM placings JOIN results ON number = result
    WHERE rated_as IS NOT NULL"""


def name_of(season: Season, date: int) -> str:
    return time.strftime(_FORMS[season], time.gmtime(date))


def tally(connection: Connection, result: int | None = None, sign: int = 1) -> None:
    """Adds that result, or all. With a `sign` of -1 it takes it off again."""
    games, wins = Counter[tuple[str, str, str]](), Counter[tuple[str, str, str]]()
    query = (f"{_RATED} AND result = ?", (result,)) if result else (_RATED, ())
    for finished, game, who, rank in connection.execute(*query):
        for season in _FORMS:
            key = name_of(season, cells.date_or_none(finished) or 0), cells.lenient(game), cells.lenient(who)
            games[key] += sign
            wins[key] += sign * (rank == 0)
    connection.executemany(_ADD, [(*key, count, wins[key]) for key, count in games.items()])
    if sign < 0:
        connection.execute("DELETE FROM seasons WHERE games <= 0")
