"""All that organisers ask of the store: `Store.organising`. A deed and its line in the log are one write."""

from asyncio import Future
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from cardtable.net.protocol.organising import LogEntry, Member, RatedResult, Report
from cardtable.net.refusal import refuse_unless
from cardtable.net.store import (
    alert_queue,
    cells,
    devices,
    invitations,
    members,
    organiser_log,
    players,
    recoveries,
    reports,
    strikes,
)
from cardtable.net.store.database import Database
from cardtable.net.store.invitations import Standing
from cardtable.net.store.players import Ban
from cardtable.net.store.reports import Excerpt, SaidLine

T = TypeVar("T")


class Deed(NamedTuple):
    entry: LogEntry
    actor: str | None  # an organiser's profile; None for the owner
    subject: str | None = None  # whose profile it is about


class Overview(NamedTuple):
    organisers: set[str]
    notice: str
    reports: int


class Arrival(NamedTuple):
    """What waits for a device."""

    withheld: frozenset[str] = frozenset()  # games
    untold: Sequence[LogEntry] = ()
    invitations: Sequence[Standing] = ()


class OrganiserStore:
    """A write raises RefusalError, with nothing changed, if what it is about is no longer so."""

    def __init__(self, database: Database, report: cells.Report) -> None:
        self._database = database
        self._report = report

    async def overview(self) -> Overview:
        def read(connection: Connection) -> Overview:
            row = connection.execute("SELECT text FROM notice").fetchone()
            notice = cells.lenient(row[0]) if row else ""
            return Overview(members.organisers(connection), notice, reports.count(connection))

        return await self._database.read(read)

    async def arrival(self, profile: str, device: str | None) -> Arrival:
        def read(connection: Connection) -> Arrival:
            return Arrival(
                recoveries.withheld(connection, profile, device),
                organiser_log.untold(connection, profile, device),
                invitations.for_profile(connection, profile),
            )

        return await self._database.glance(read)

    def note_told(self, profile: str, device: str | None, entries: Sequence[LogEntry]) -> None:
        self._database.write_if_possible(organiser_log.note_told, profile, device, entries)

    def note_visit(self, profile: str, now: int) -> None:
        self._database.write_if_possible(members.note_visit, profile, now)

    async def members(self, typed: str, most: int) -> tuple[list[Member], int]:
        return await self._database.glance(members.matching, typed, most)

    async def member(self, identity: str) -> Member | None:
        return await self._database.read(members.with_id, identity)

    async def log(self, most: int) -> list[LogEntry]:
        def read(connection: Connection) -> list[LogEntry]:
            return [strikes.with_players(connection, one) for one in organiser_log.latest(connection, most)]

        return await self._database.read(read)

    def note(self, deed: Deed) -> Future[None]:
        return self._do(deed, lambda _: None)

    def set_organiser(self, deed: Deed, profile: str, on: bool) -> Future[None]:
        return self._do(deed, members.set_organiser, profile, on)

    def rename(self, deed: Deed, member: Member, restricted: Sequence[str]) -> Future[None]:
        """`restricted`: whom the bans and mutes on them are on, which are listed by name."""

        def write(connection: Connection) -> None:
            name = deed.entry.detail
            refuse_unless(members.rename(connection, member, name), "name_taken", name)
            players.rename_bans(connection, restricted, name)
            _tell(connection, deed.entry, member.id)

        return self._do(deed, write)

    def issue_recovery(self, deed: Deed, profile: str, code: str, seconds: int) -> Future[int]:
        """Gives the number of games in play that the code will not open."""

        def write(connection: Connection) -> int:
            withheld = recoveries.issue(connection, profile, code, deed.actor, deed.entry.at, seconds)
            _tell(connection, deed.entry, profile)
            return withheld

        return self._do(deed, write)

    async def recovered_by(self, code: str, now: int) -> str | None:
        return await self._database.read(recoveries.profile_of, code, now)

    async def keepers(self, profile: str) -> dict[str, set[str]]:
        """By game on a table that an organiser's code does not open, the devices that do."""
        return await self._database.read(recoveries.keepers, profile)

    def announce(self, deed: Deed, channels: Sequence[str]) -> Future[None]:
        return self._do(deed, alert_queue.add_for_channels, channels, deed.entry.detail, deed.entry.at)

    def set_notice(self, deed: Deed) -> Future[None]:
        def write(connection: Connection) -> None:
            connection.execute("DELETE FROM notice")
            connection.execute("INSERT INTO notice VALUES (?)", (deed.entry.detail,))

        return self._do(deed, write)

    def add_report(self, reporter: str, name: str, game: str, said: Excerpt, now: int) -> Future[bool]:
        """False if there is no room."""
        return self._database.write(reports.add, reporter, name, game, said, now)

    async def reports(self, most: int) -> list[Report]:
        return await self._database.read(reports.oldest, most)

    async def reported_line(self, report: str) -> SaidLine | None:
        return await self._database.read(reports.author, report)

    async def reported_name(self, identity: str) -> str | None:
        return await self._database.read(reports.name_of, identity)

    def close_report(self, deed: Deed, report: str) -> Future[None]:
        return self._do(deed, reports.close, report)

    def restrict(self, deed: Deed, bans: Sequence[Ban]) -> Future[None]:
        return self._do(deed, players.add_bans, bans)

    def lift(self, deed: Deed, targets: Sequence[str]) -> Future[None]:
        return self._do(deed, players.lift_bans, targets)

    async def rated_results(self, member: str, most: int) -> list[RatedResult]:
        return await self._database.read(strikes.rated_results, member, most, self._report)

    def strike(self, deed: Deed) -> Future[LogEntry]:
        """Call `rebuild_ratings` next."""

        def write(connection: Connection) -> LogEntry:
            refuse_unless(strikes.strike(connection, deed.entry.detail), "not_rated")
            return strikes.with_players(connection, deed.entry)

        return self._do(deed, write)

    async def rebuild_ratings(self) -> None:
        """If any are owed. Raises StoreError or ValueError."""
        await strikes.rebuild(self._database)

    def _do(self, deed: Deed, query: Callable[..., T], *arguments: object) -> Future[T]:
        def write(connection: Connection) -> T:
            refuse_unless(not deed.actor or deed.actor in members.organisers(connection), "not_organiser")
            refuse_unless(not deed.subject or members.with_id(connection, deed.subject), "no_such_profile")
            organiser_log.add(connection, *deed)
            return query(connection, *arguments)

        return self._database.write(write)


def _tell(connection: Connection, entry: LogEntry, profile: str) -> None:
    organiser_log.tell(connection, entry, profile, devices.of_profile(connection, profile) or [profile])
