"""Who wants alerts, which alert is next, and days off: `Store.alerts`."""

import hmac
import tomllib
from asyncio import Future
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.club.days_off import Leave, Leaves
from cardtable.net.store import alert_queue, cells, games, invitations, mutes, players, slow_games
from cardtable.net.store.club import ClubStore
from cardtable.net.store.database import Database
from cardtable.net.store.errors import DamagedError
from cardtable.net.store.game_header import GameHeader
from cardtable.net.store.invitations import Standing
from cardtable.net.store.slow_games import Turn

KEPT_DAYS = 30  # for which an alert is tried
CODE_GUESSES = 5


class Subscription(NamedTuple):
    target: str  # an email address, or a topic
    language: str
    stop_code: str
    code: str = ""  # that confirms it; empty once it has
    confirmed: bool = True


class MailCap(NamedTuple):
    """So many confirmation mails in so many days, for whatever has this key."""

    key: str
    most: int
    days: int


class Queued(NamedTuple):
    """An alert, and how things stand now."""

    id: str
    profile: str
    kind: str
    about: str
    tries: int
    subscription: Subscription | None  # a channel has none
    game: games.Listing | None
    turn: Turn | None
    invitation: Standing | None


class AlertStore:
    def __init__(self, database: Database, club: ClubStore) -> None:
        self._database = database
        self._club = club

    async def subscriptions(self, profile: str) -> dict[str, Subscription]:
        """By way."""
        return await self._database.read(_subscriptions, profile)

    def subscribe(
        self, profile: str, way: str, wanted: Subscription, caps: list[MailCap], now: int
    ) -> Future[bool | None]:
        """It replaces any other of that way. False if that would pass one of the caps."""
        return self._club.write_for(profile, _subscribe, way, wanted, caps, now)

    def confirm(self, profile: str, code: str, now: int) -> Future[bool | None]:
        return self._club.write_for(profile, _confirm, code, now)

    def unsubscribe(self, profile: str, way: str) -> Future[None]:
        return self._club.write_for(profile, _unsubscribe, way)

    async def with_stop_code(self, code: str) -> tuple[str, str] | None:
        """The profile and the way."""
        query = "SELECT profile, way FROM subscriptions WHERE stop_code = ?"
        row = await self._database.read(lambda at: at.execute(query, (code,)).fetchone())
        return (cells.lenient(row[0]), cells.lenient(row[1])) if row else None

    async def first_due(self, way: str, uptime: int) -> Queued | int | None:
        """Or when the first will be due, if there is any."""
        return await self._database.read(_first_due, way, uptime)

    def settle(self, alert: str) -> Future[None]:
        return self._database.write(alert_queue.settle, "id = ?", (alert,))

    def postpone(self, alert: str, due: int, tries: int) -> Future[object]:
        query = "UPDATE alerts SET due = ?, tries = ? WHERE id = ? AND due IS NOT NULL"
        return self._database.write(lambda at: at.execute(query, (due, tries, alert)).rowcount)

    def tidy(self, now: int, retry: bool) -> Future[None]:
        """Forgets what is too old to matter. With `retry`, what has failed is due again."""

        def write(connection: Connection) -> None:
            oldest = now - KEPT_DAYS * DAY_SECONDS
            alert_queue.settle(connection, "made < ? AND kind <> 'deadline'", (oldest,))
            connection.execute("DELETE FROM confirmations WHERE made < ?", (oldest,))
            if retry:
                connection.execute("UPDATE alerts SET due = 0 WHERE tries > 0 AND due IS NOT NULL")

        return self._database.write(write)

    def invite(
        self, profile: str, sender: str, voices: set[str], header: GameHeader, now: int
    ) -> Future[None]:
        """Nothing comes of it if the profile has muted one of the sender's `voices`."""

        def write(connection: Connection, profile: str) -> None:
            if voices.isdisjoint(mutes.load(connection, profile)):
                invitations.add(connection, profile, sender, header, now)

        return self._club.write_for(profile, write)

    async def invitations(self, profile: str) -> list[Standing]:
        return await self._database.read(invitations.for_profile, profile)

    def decline(self, profile: str, code: str) -> None:
        self._database.write_if_possible(invitations.decline, profile, code)

    async def days_off(self, since_year: int) -> dict[str, Leaves]:
        return await self._database.read(_days_off, since_year)

    def keep_days_off(self, profile: str, leaves: Leaves) -> Future[bool | None]:
        def write(connection: Connection, profile: str) -> bool:
            connection.execute("DELETE FROM days_off WHERE profile = ?", (profile,))
            rows = [(profile, *leave) for leave in leaves]
            connection.executemany("INSERT INTO days_off VALUES (?, ?, ?, ?)", rows)
            return True

        return self._club.write_for(profile, write)


def _subscriptions(connection: Connection, profile: str) -> dict[str, Subscription]:
    rows = connection.execute(
        "SELECT confirmed, way, target, language, stop_code, code FROM subscriptions WHERE profile = ?",
        (profile,),
    )
    found = {}
    for confirmed, *words in rows:
        way, target, language, stop_code, code = map(cells.lenient, words)
        found[way] = Subscription(target, language, stop_code, code, confirmed == 1)
    return found


def _subscribe(
    connection: Connection, profile: str, way: str, wanted: Subscription, caps: list[MailCap], now: int
) -> bool:
    query = "SELECT count(*) FROM confirmations WHERE counted_for = ? AND made > ?"
    for key, most, days in caps:
        if connection.execute(query, (key, now - days * DAY_SECONDS)).fetchone()[0] >= most:
            return False
    connection.executemany("INSERT INTO confirmations VALUES (?, ?)", [(cap.key, now) for cap in caps])
    _unsubscribe(connection, profile, way)
    connection.execute("INSERT INTO subscriptions VALUES (?, ?, ?, ?, ?, ?, ?, 0)", (profile, way, *wanted))
    if wanted.confirmed:
        _catch_up(connection, profile, now)
    else:
        alert_queue.add(connection, profile, "confirmation", "", now)
    return True


def _confirm(connection: Connection, profile: str, code: str, now: int) -> bool:
    own = "profile = ? AND confirmed = 0"
    query = f"SELECT code FROM subscriptions WHERE {own} AND guesses < ?"
    row = connection.execute(query, (profile, CODE_GUESSES)).fetchone()
    if not row or not hmac.compare_digest(cells.lenient(row[0]).encode(), code.encode()):
        connection.execute(f"UPDATE subscriptions SET guesses = guesses + 1 WHERE {own}", (profile,))
        return False
    connection.execute(f"UPDATE subscriptions SET confirmed = 1, code = '' WHERE {own}", (profile,))
    _catch_up(connection, profile, now)
    return True


def _catch_up(connection: Connection, profile: str, now: int) -> None:
    """The deadlines of the turns that they are in already."""
    for header, turn, _ in slow_games.played_by(connection, profile, lambda _damage: None):
        if turn and header.seat_of(profile) == turn.mover:
            alert_queue.add(connection, profile, "deadline", header.id, now)


def _unsubscribe(connection: Connection, profile: str, way: str) -> None:
    for table in ("subscriptions", "alerts"):
        connection.execute(f"DELETE FROM {table} WHERE profile = ? AND way = ?", (profile, way))


def _first_due(connection: Connection, way: str, uptime: int) -> Queued | int | None:
    row = connection.execute(
        """SELECT CAST(due AS BIGINT), CAST(tries AS INTEGER), id, profile, kind, about FROM alerts
        WHERE way = ? AND due IS NOT NULL ORDER BY due, made LIMIT 1""",
        (way,),
    ).fetchone()
    if not row or row[0] > uptime:
        return int(row[0]) if row else None
    alert, profile, kind, about = map(cells.lenient, row[2:])
    subscription, game = _subscriptions(connection, profile).get(way), None
    with suppress(DamagedError, ValueError, RecursionError):
        game = games.listing(connection, about)
        settings = tomllib.loads((players.load(connection, profile) or players.StoredPlayer()).settings)
        if subscription and isinstance(language := settings.get("language"), str) and language != "auto":
            subscription = subscription._replace(language=language)
    invitation = next(iter(invitations.for_profile(connection, profile, about)), None)
    turn = slow_games.turn_of(connection, about)
    return Queued(alert, profile, kind, about, row[1], subscription, game, turn, invitation)


def _days_off(connection: Connection, since_year: int) -> dict[str, Leaves]:
    found: dict[str, Leaves] = {}
    query = "SELECT profile, began, ends, year FROM days_off WHERE year >= ? ORDER BY began"
    for profile, *numbers in connection.execute(query, (since_year,)):
        with suppress(ValueError):
            leave, owner = Leave(*map(cells.date, numbers)), cells.text(profile)
            found[owner] = (*found.get(owner, ()), leave)
    return found
