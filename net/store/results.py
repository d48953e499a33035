"""Writes a finished game's result and the ratings that follow from it, and works those out again.

A placing's `profile` is whose history it is in, and its `rated_as` whose rating it moved. They differ once
two profiles have been merged, so that neither merging nor deleting ever changes a rating.
"""

import secrets
import sys
from collections.abc import Mapping, Sequence
from itertools import groupby, islice
from sqlite3 import Connection
from typing import NamedTuple

from cardtable.bots import ROSTERS
from cardtable.net.club import rating
from cardtable.net.club.identities import has_profile, is_visiting_bot
from cardtable.net.club.rating import Skill
from cardtable.net.club.result import GUEST, Placing, Result
from cardtable.net.protocol.club_messages import RatingChange
from cardtable.net.store import cells, seasons


class Rated(NamedTuple):
    """A row of `ratings`."""

    skill: Skill = Skill()
    games: int = 0
    wins: int = 0


class _Entrant(NamedTuple):
    rank: int
    # None: one of the host's bots, or a person whom only a visiting bot is rated against.
    rated_as: str | None
    anchor: float | None


class RatedGame(NamedTuple):
    """A stored result, as far as the ratings go."""

    number: int
    game: str
    entrants: dict[int, _Entrant]  # by seat
    mus: dict[int, object]  # as stored for the curves, by seat


class Summary(NamedTuple):
    rated: bool
    scores: list[int] | None  # by seat; a database before version 6 kept none


class CurvePoint(NamedTuple):
    mu: float
    result: int
    seat: int


Ratings = dict[tuple[str, str], Rated]  # by game, and whom it is rated as


def record(connection: Connection, result: Result) -> tuple[RatingChange, ...]:
    """Call it in the transaction of the game's last move. A game that has a result keeps it."""
    if connection.execute("SELECT 1 FROM results WHERE game_id = ?", (result.game_id,)).fetchone():
        return ()
    entrants = _entrants(connection, result)
    before = {who: _stored(connection, result.game, who) for _, who, _ in entrants.values() if who}
    after = _rate(list(entrants.values()), before) if entrants else {}
    (number,) = connection.execute("SELECT coalesce(max(number), 0) + 1 FROM results").fetchone()
    connection.execute(
        "INSERT INTO results (number, game_id, finished, rated) VALUES (?, ?, ?, ?)",
        (number, result.game_id, result.finished, int(bool(entrants))),
    )
    changes = []
    for seat, placing in enumerate(result.placings):
        _, who, anchor = entrants.get(seat, (0, None, None))
        mu = after[who].skill.mu if who else anchor
        connection.execute(
            """INSERT INTO placings (result, seat, game, profile, rank, bot, rung, auto, best_ms, median_ms,
                rated_as, mu, score, place) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (
                *(number, seat, result.game, placing.identity, placing.rank),
                *(placing.bot, _rung(result.game, placing), int(placing.auto)),
                *(placing.best_ms, placing.median_ms, who, mu, placing.score, placing.place),
            ),
        )
        if placing.identity and has_profile(placing.identity):
            note_name(connection, placing.identity, placing.name)
        if who:
            _keep(connection, result.game, who, after[who])
        if who and who == placing.identity:
            old, new = (rating.points(rated[who].skill.mu) for rated in (before, after))
            changes.append(RatingChange(seat, old, new, rating.is_provisional(after[who].games)))
    if entrants:
        seasons.tally(connection, number)
    return tuple(changes)


def summaries(connection: Connection, game_ids: Sequence[str]) -> dict[str, Summary]:
    """Of those games that have a result."""
    rows = connection.execute(
        f"""SELECT game_id, rated, score FROM results JOIN placings ON result = number
        WHERE game_id IN ({",".join("?" * len(game_ids))}) ORDER BY number, seat""",
        game_ids,
    )
    found = {}
    for (game_id, rated), seats in groupby(rows, key=lambda row: row[:2]):
        scores = [score for *_, score in seats]
        known = all(isinstance(score, int) for score in scores)
        found[cells.lenient(game_id)] = Summary(rated == 1, scores if known else None)
    return found


def note_name(connection: Connection, identity: str, name: str, replace: bool = True) -> None:
    """What others see of a profile that has not chosen a name, and the handle by which they ask for it."""
    connection.execute(
        f"""INSERT INTO profiles (identity, handle, last_name) VALUES (?, ?, ?)
        ON CONFLICT (identity) DO {"UPDATE SET last_name = excluded.last_name" if replace else "NOTHING"}""",
        (identity, secrets.token_hex(8), name),
    )


def stored_ratings(connection: Connection) -> Ratings:
    rows = connection.execute("SELECT game, rated_as, mu, sigma, games, wins FROM ratings")
    return {(cells.text(game), cells.text(who)): _rated(*row) for game, who, *row in rows}


def rebuilt_ratings(connection: Connection) -> Ratings:
    """From the results alone, in the order in which they were written."""
    by_game: dict[str, dict[str, Rated]] = {}
    for rated_game in rated_games(connection, None, 0):
        rate_again(rated_game, by_game.setdefault(rated_game.game, {}))
    return {(game, who): rated for game, ratings in by_game.items() for who, rated in ratings.items()}


def rated_games(
    connection: Connection, game: str | None, after: int, most: int = sys.maxsize
) -> list[RatedGame]:
    """Of that game or of all, in the order in which they were written. Raises ValueError."""
    rows = connection.execute(
        """SELECT result, game, seat, rank, rated_as, mu FROM placings
        WHERE result > ? AND mu IS NOT NULL AND game = coalesce(?, game) ORDER BY result, seat""",
        (after, game),
    )
    found = []
    for (number, game_cell), seats in islice(groupby(rows, key=lambda row: row[:2]), most):
        found.append(one := RatedGame(cells.whole(number), cells.text(game_cell), {}, {}))
        for _, _, seat, rank, who, mu in seats:
            rated_as, anchor = (cells.text(who), None) if who else (None, cells.number(mu))
            one.entrants[seat], one.mus[seat] = _Entrant(cells.whole(rank), rated_as, anchor), mu
    rows.close()
    return found


def rate_again(played: RatedGame, ratings: dict[str, Rated]) -> list[CurvePoint]:
    """Moves those ratings of its game. Returns the points of curves that differ from the stored ones."""
    before = {who: ratings.get(who, Rated()) for _, who, _ in played.entrants.values() if who}
    ratings |= _rate(list(played.entrants.values()), before)
    mus = ((seat, ratings[who].skill.mu) for seat, (_, who, _) in played.entrants.items() if who)
    return [CurvePoint(mu, played.number, seat) for seat, mu in mus if mu != played.mus[seat]]


def rated_in(connection: Connection, game: str) -> set[str]:
    rows = connection.execute("SELECT rated_as FROM ratings WHERE game = ?", (game,))
    return {cells.lenient(who) for (who,) in rows}


def replace_ratings(connection: Connection, game: str, ratings: Mapping[str, Rated | None]) -> None:
    """Only those. None takes one away."""
    query = "DELETE FROM ratings WHERE rated_as = ? AND game = ?"
    connection.executemany(query, [(who, game) for who in ratings])
    connection.executemany(
        "INSERT INTO ratings (rated_as, game, mu, sigma, games, wins) VALUES (?, ?, ?, ?, ?, ?)",
        [(who, game, *rated.skill, rated.games, rated.wins) for who, rated in ratings.items() if rated],
    )


def _entrants(connection: Connection, result: Result) -> dict[int, _Entrant]:
    """By seat, those that are rated or rated against: not guests, and nobody if one profile has two seats.

    A person is rated as they were at the deal, whatever has been linked since. A game that was dealt in
    version 2 of the database has no note of that.
    """
    rows = connection.execute(
        "SELECT seat, CAST(rated_as AS TEXT) FROM rated_seats WHERE game_id = ?", (result.game_id,)
    )
    people = {seat: who.decode(errors="replace") for seat, who in rows}
    people = people or {seat: one.identity for seat, one in enumerate(result.placings) if one.identity}
    if not (result.rated or result.rates_bots) or len(set(people.values())) < len(people):
        return {}
    entrants, last = {}, max(placing.rank for placing in result.placings)
    for seat, placing in enumerate(result.placings):
        if rung := _rung(result.game, placing):
            entrants[seat] = _Entrant(placing.rank, None, rating.anchor(ROSTERS[result.game].ladder, rung))
        elif not (who := people.get(seat)) or who.startswith(GUEST):
            continue
        elif (result.rated or is_visiting_bot(who)) and (not result.too_short or placing.rank == last):
            entrants[seat] = _Entrant(placing.rank, who, None)
        else:
            entrants[seat] = _Entrant(placing.rank, None, _stored(connection, result.game, who).skill.mu)
    return entrants if len(entrants) > 1 and any(entrant.rated_as for entrant in entrants.values()) else {}


def _rung(game: str, placing: Placing) -> int | None:
    if placing.identity or not placing.bot or game not in ROSTERS:
        return None
    return placing.rung or ROSTERS[game].ladder.rung_of(placing.bot)


def _rate(entrants: Sequence[_Entrant], before: dict[str, Rated]) -> dict[str, Rated]:
    """A visiting bot is rated against everyone, and people as if it had not played."""
    others = [entrant for entrant in entrants if not is_visiting_bot(entrant.rated_as)]
    with_bots = _rate_together(entrants, before) if len(others) < len(entrants) else {}
    return with_bots | _rate_together(others, before)


def _rate_together(entrants: Sequence[_Entrant], before: dict[str, Rated]) -> dict[str, Rated]:
    skills = [before[who].skill if who else rating.anchored(anchor or 0) for _, who, anchor in entrants]
    skills = rating.after_game(skills, [entrant.rank for entrant in entrants])
    return {
        who: Rated(skill, before[who].games + 1, before[who].wins + (rank == 0))
        for (rank, who, _), skill in zip(entrants, skills, strict=True)
        if who
    }


def _stored(connection: Connection, game: str, who: str) -> Rated:
    """A damaged rating starts afresh, since it must not keep a game from ending."""
    query = "SELECT mu, sigma, games, wins FROM ratings WHERE rated_as = ? AND game = ?"
    row = connection.execute(query, (who, game)).fetchone()
    try:
        return _rated(*row) if row else Rated()
    except ValueError:
        return Rated()


def _rated(mu: object, sigma: object, games: object, wins: object) -> Rated:
    return Rated(Skill(cells.number(mu), cells.number(sigma)), cells.whole(games), cells.whole(wins))


def _keep(connection: Connection, game: str, who: str, rated: Rated) -> None:
    connection.execute(
        """INSERT INTO ratings (rated_as, game, mu, sigma, games, wins) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (rated_as, game) DO UPDATE
        SET mu = excluded.mu, sigma = excluded.sigma, games = excluded.games, wins = excluded.wins""",
        (who, game, *rated.skill, rated.games, rated.wins),
    )
