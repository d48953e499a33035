"""The queries behind the ladder and a profile's page. The sums are SQL's, which lets other threads run."""

from itertools import groupby
from sqlite3 import Connection
from typing import cast

from msgspec import DecodeError
from msgspec.structs import replace

from cardtable.bots import ROSTERS
from cardtable.bots.auto import GAMES_REMEMBERED, Bout, standing
from cardtable.bots.kinds import LEVELS, Level
from cardtable.net.club import rating
from cardtable.net.club.identities import FORMER, SOLO, VISITING_BOT, is_visiting_bot
from cardtable.net.club.result import GUEST
from cardtable.net.protocol.club_messages import (
    NEUTRAL_NAME,
    GameStats,
    Ladder,
    PodiumPlace,
    Profile,
    Rival,
    Standing,
)
from cardtable.net.store import cells, nights
from cardtable.net.store.game_header import GameHeader

CURVE_GAMES = 100
COMPARED_GAMES = 300  # the latest, for the head to head and the median time
MAX_RIVALS = 20

_NAME = "coalesce(players.name, profiles.last_name)"
_NAMES = "LEFT JOIN profiles ON profiles.identity = {0} LEFT JOIN players ON players.identity = {0}"
# As ranges, which cost no call for each row: a semicolon is the character after the colon.
_IS_BOT, _IS_FORMER = (f"rated_as BETWEEN '{kind}' AND '{kind[:-1]};'" for kind in (VISITING_BOT, FORMER))
# By whether it is the visiting bots' own.
_ON_LADDER = {
    False: f"game = ? AND rated_as <> '{SOLO}' AND NOT {_IS_FORMER} AND NOT {_IS_BOT}",
    True: f"game = ? AND {_IS_BOT}",
}
_LATEST = "FROM placings WHERE profile = ? AND game = ? ORDER BY result DESC LIMIT ?"
_KINDS = (f"games >= {rating.PROVISIONAL_GAMES}", f"games < {rating.PROVISIONAL_GAMES}")


def ladder(
    connection: Connection, game: str, most: int, report: cells.Report, bots: bool = False
) -> list[Standing]:
    """The best first, and provisional ratings after all the others."""
    found: list[Standing] = []
    for kind in _KINDS:
        top = f"SELECT * FROM ratings WHERE {_ON_LADDER[bots]} AND {kind} ORDER BY mu DESC, rated_as LIMIT ?"
        for who, *row in connection.execute(
            f"""SELECT rated_as, {_NAME}, handle, mu, games, wins FROM ({top}) AS top
            {_NAMES.format("rated_as")} ORDER BY mu DESC, rated_as""",
            (game, most - len(found)),
        ):
            with cells.skipping("the rating of", who, report):
                found.append(_standing(len(found) + 1, *row))
    return found


def season_ladder(
    connection: Connection, game: str, season: str, most: int, asker: str, report: cells.Report
) -> Ladder:
    """By the rated games won in that season, and then by the fewer played."""
    among = f"FROM seasons WHERE season = ? AND {_ON_LADDER[False]}"
    rows = f"""SELECT rated_as, {_NAME}, handle, mu, ratings.games, own.games, own.wins FROM ({{}}) AS own
        JOIN ratings USING (rated_as, game) {_NAMES.format("rated_as")}
        ORDER BY own.wins DESC, own.games, rated_as"""

    def read(query: str, *values: object) -> list[Standing]:
        found: list[Standing] = []
        for who, name, handle, mu, ever, games, wins in connection.execute(rows.format(query), values):
            with cells.skipping("the season of", who, report):
                standing = _standing(len(found) + 1, name, handle, mu, games, wins)
                if found and (found[-1].wins, found[-1].games) == (standing.wins, standing.games):
                    standing = replace(standing, rank=found[-1].rank)
                found.append(replace(standing, provisional=rating.is_provisional(cells.whole(ever))))
        return found

    def count(condition: str = "true", *values: object) -> int:
        query = f"SELECT count(*) {among} AND {condition}"
        return int(connection.execute(query, (season, game, *values)).fetchone()[0])

    top = read(f"SELECT * {among} ORDER BY wins DESC, games, rated_as LIMIT ?", season, game, most)
    own = [
        replace(one, rank=1 + count("wins >= ? AND (wins > ? OR games < ?)", one.wins, one.wins, one.games))
        for one in read(f"SELECT * {among} AND rated_as = ?", season, game, asker)
    ]
    return Ladder(game, tuple(top), count(), own[0] if own else None)


def ladder_size(connection: Connection, game: str) -> int:
    query = f"SELECT count(*) FROM ratings WHERE {_ON_LADDER[False]}"
    return int(connection.execute(query, (game,)).fetchone()[0])


def standing_of(connection: Connection, identity: str, game: str, report: cells.Report) -> Standing | None:
    row = connection.execute(
        f"""SELECT {_NAME}, handle, mu, games, wins FROM ratings {_NAMES.format("rated_as")}
        WHERE rated_as = ? AND game = ?""",
        (identity, game),
    ).fetchone()
    if row is None:
        return None
    with cells.skipping("the rating of", identity, report):
        own = _standing(1, *row)
        if identity == SOLO:
            return own
        better = "(mu >= ? AND (mu > ? OR rated_as < ?))"  # so that the index gives a range
        ahead = f"({_KINDS[0]} {'OR' if own.provisional else 'AND'} {better})"
        query = f"SELECT count(*) FROM ratings WHERE {_ON_LADDER[is_visiting_bot(identity)]} AND {ahead}"
        return replace(
            own, rank=1 + connection.execute(query, (game, row[2], row[2], identity)).fetchone()[0]
        )
    return None


def most_rated(connection: Connection) -> str | None:
    row = connection.execute(
        "SELECT CAST(rated_as AS TEXT) FROM ratings ORDER BY games DESC LIMIT 1"
    ).fetchone()
    return row[0].decode(errors="replace") if row else None


def with_handle(connection: Connection, handle: str) -> str | None:
    row = connection.execute(
        "SELECT CAST(identity AS TEXT) FROM profiles WHERE handle = ?", (handle,)
    ).fetchone()
    return row[0].decode(errors="replace") if row else None


def profile(connection: Connection, identity: str, asker: str, report: cells.Report) -> Profile:
    """Its name is empty before its first finished game."""
    name = handle = ""
    with cells.skipping("profile", identity, report):
        query = f"SELECT {_NAME}, handle FROM profiles LEFT JOIN players USING (identity) WHERE identity = ?"
        if row := connection.execute(query, (identity,)).fetchone():
            name, handle = map(cells.text, row)
    stats = []
    for game in ROSTERS:
        with cells.skipping(f"the {game} results of", identity, report):
            if found := _stats(connection, identity, game, asker, report):
                stats.append(found)
    podiums: tuple[PodiumPlace, ...] = ()
    with cells.skipping("the podiums of", identity, report):
        podiums = nights.podiums(connection, identity)
    return Profile(name, handle, identity == asker, tuple(stats), podiums=podiums)


def auto_rung(connection: Connection, identity: str, game: str) -> int:
    """Results that cannot be read are passed over."""
    rows = connection.execute(
        f"""SELECT own.result, own.seat, own.rank, own.median_ms, other.rung, games.sheet
        FROM (SELECT result, seat, rank, median_ms {_LATEST}) AS own
        JOIN placings AS other ON other.result = own.result AND other.seat <> own.seat
        LEFT JOIN results ON results.number = CASE WHEN other.rung IS NOT NULL THEN own.result END
        LEFT JOIN games ON games.id = results.game_id AND games.sheet LIKE '%"hinted"%'
        ORDER BY own.result DESC, own.seat""",
        (identity, game, GAMES_REMEMBERED),
    )
    bouts = []
    for (_, seat, rank, ms), others in groupby(rows, key=lambda row: row[:4]):
        rungs, (sheet, *_) = zip(*(row[4:] for row in others), strict=True)  # a sheet only beside a bot
        only_bots = all(rung in ROSTERS[game].ladder.rungs for rung in rungs)
        timed = ms if isinstance(ms, int) and ms > 0 else None
        bouts.append(Bout(rungs if only_bots else (), rank == 0, timed, _took_a_hint(sheet, seat)))
    return standing(ROSTERS[game].ladder, bouts)


def _took_a_hint(sheet: object, seat: object) -> bool:
    try:
        people = cells.from_json(sheet, GameHeader).people if sheet else []
    except (ValueError, DecodeError):
        return False
    return any(number == seat and one.hinted for number, one in people)


def _standing(rank: int, name: object, handle: object, mu: object, games: object, wins: object) -> Standing:
    points, played = rating.points(cells.number(mu)), cells.whole(games)
    provisional = rating.is_provisional(played)
    return Standing(
        cells.text(name), cells.text(handle), points, provisional, played, cells.whole(wins), rank
    )


def _stats(
    connection: Connection, identity: str, game: str, asker: str, report: cells.Report
) -> GameStats | None:
    games, wins, best = connection.execute(
        """SELECT count(DISTINCT result), count(CASE WHEN rank = 0 THEN 1 END), min(best_ms)
        FROM placings WHERE profile = ? AND game = ?""",
        (identity, game),
    ).fetchone()
    if not games:
        return None
    return GameStats(
        game,
        games,
        wins,
        standing_of(connection, identity, game, report),
        _curve(connection, identity, game),
        _rivals(connection, identity, game, asker),
        best_ms=None if best is None else cells.whole(best),
        median_ms=None if best is None else _median_ms(connection, identity, game),
        rung=auto_rung(connection, identity, game),
    )


def _median_ms(connection: Connection, identity: str, game: str) -> int | None:
    (middle,) = connection.execute(
        f"""SELECT avg(median_ms) FROM (
            SELECT median_ms, row_number() OVER (ORDER BY median_ms) AS place, count(*) OVER () AS timed
            FROM (SELECT median_ms {_LATEST}) AS latest WHERE median_ms BETWEEN 1 AND 1000000) AS ordered
        WHERE 2 * place BETWEEN timed AND timed + 2""",
        (identity, game, COMPARED_GAMES),
    ).fetchone()
    return None if middle is None else round(middle)


def _curve(connection: Connection, identity: str, game: str) -> tuple[int, ...]:
    rows = connection.execute(
        """SELECT mu FROM placings WHERE profile = ? AND game = ? AND rated_as = ?
        ORDER BY result DESC LIMIT ?""",
        (identity, game, identity, CURVE_GAMES + 1),
    )
    points = [rating.points(cells.number(mu)) for (mu,) in rows]
    if 0 < len(points) <= CURVE_GAMES:
        points.append(rating.START)
    return tuple(reversed(points))


def _rivals(connection: Connection, identity: str, game: str, asker: str) -> tuple[Rival, ...]:
    """A guest is nobody's rival. Each level of bot is one, and so are all deleted profiles together."""
    rows = connection.execute(
        f"""SELECT who, level, {_NAME}, handle, won, lost, met FROM (
            SELECT CASE WHEN substr(other.profile, 1, {len(FORMER)}) = '{FORMER}' THEN NULL
                    ELSE other.profile END AS who,
                other.bot AS level,
                count(DISTINCT CASE WHEN own.rank < other.rank THEN own.result END) AS won,
                count(DISTINCT CASE WHEN own.rank > other.rank THEN own.result END) AS lost,
                count(DISTINCT own.result) AS met,
                count(CASE WHEN other.profile = ? THEN 1 END) AS asking
            FROM (SELECT result, rank {_LATEST}) AS own JOIN placings AS other ON other.result = own.result
            WHERE other.profile IS NULL
                OR other.profile <> ? AND substr(other.profile, 1, {len(GUEST)}) <> '{GUEST}'
            GROUP BY 1, 2 ORDER BY asking DESC, met DESC, who, level LIMIT ?) AS rivals
        {_NAMES.format("who")} ORDER BY asking DESC, met DESC, who, level""",
        (asker, identity, game, COMPARED_GAMES, identity, MAX_RIVALS),
    )
    rivals = []
    for who, level, name, handle, won, lost, met in rows:
        score = (won, lost, max(0, met - won - lost))
        if level is not None:
            if cells.text(level) not in LEVELS:
                raise ValueError("a bot's level is not one")
            rivals.append(Rival(cells.text(level), "", *score, cast(Level, cells.text(level))))
        elif who is None or handle is None:
            rivals.append(Rival(NEUTRAL_NAME, "", *score))
        else:
            rivals.append(Rival(cells.text(name), cells.text(handle), *score))
    return tuple(rivals)
