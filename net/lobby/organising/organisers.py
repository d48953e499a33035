"""Does what an organiser asks on their screen, or the owner with `cardtable admin`, and logs it."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from cardtable.net.clock import DAY_SECONDS, Alarm
from cardtable.net.club import codes
from cardtable.net.club.identities import has_profile, is_visiting_bot
from cardtable.net.club.night import Entrant
from cardtable.net.lobby.alerts.outbox import AlertOutbox
from cardtable.net.lobby.organising.club_news import ClubNews
from cardtable.net.lobby.organising.restrictions import Restrictions
from cardtable.net.lobby.people.names import Names, checked_name, marked
from cardtable.net.lobby.people.presence import Presence
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.protocol import organising as protocol
from cardtable.net.protocol.organising import LogEntry, Logged, Member, OrganiserAnswer, Restriction
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import Ban, StoreError
from cardtable.net.store.organising import Deed
from cardtable.net.table.services import Services
from cardtable.net.text import MAX_CHAT_CHARS, fits, numbered, plain

MOST_LISTED = 50  # for an organiser; the owner gets all
RECOVERY_SECONDS = DAY_SECONDS  # the code may have to be sent to the member
REBUILD_WAIT_SECONDS = 5  # a strike is answered then, even if the ratings are not yet rebuilt
REBUILD_RETRY_SECONDS = 60

log = logging.getLogger("cardtable")

Actor = Visitor | None  # None is the host's owner


class Organisers:
    """Each method may raise RefusalError or StoreError."""

    def __init__(
        self,
        services: Services,
        presence: Presence,
        names: Names,
        news: ClubNews,
        restrictions: Restrictions,
        outbox: AlertOutbox,
        tell_member: Callable[[str, str | None], Awaitable[None]],
    ) -> None:
        """`tell_member` has a profile's windows hear what was done to it, and take its new name if any."""
        self._services, self._store = services, services.store.organising
        self._presence, self._names, self._news = presence, names, news
        self._restrictions, self._outbox, self._tell_member = restrictions, outbox, tell_member
        self.rebuilding: asyncio.Task[None] | None = None
        self._rebuild_again = False
        self._retry = Alarm(services.clock)

    async def do(self, actor: Actor, intent: protocol.OrganiserIntent) -> OrganiserAnswer:
        refuse_unless(not actor or self._news.is_organiser(actor.identity), "not_organiser")
        most = MOST_LISTED if actor else sys.maxsize
        match intent:
            case protocol.AskMembers(name):
                found, matches = await self._store.members(plain(name), most)
                return protocol.Members(name, tuple(map(self._as_now, found)), matches)
            case protocol.RenameMember(member, name):
                return await self._rename(actor, "renamed", await self._member(member), checked_name(name))
            case protocol.FreeName(member):
                return await self._free_name(actor, await self._member(member))
            case protocol.AskRecoveryCode(member):
                return await self._recover(actor, await self._member(member))
            case protocol.Announce(text):
                return await self._announce(actor, text)
            case protocol.SetNotice(text):
                await self._store.set_notice(deed := self._deed(actor, "notice", detail=_line(text)))
                await self._news.refresh()
                return Logged(deed.entry)
            case protocol.AskReports():
                await self._news.refresh()
                return protocol.Reports(tuple(await self._store.reports(most)))
            case protocol.CloseReport(report):
                return await self._close_report(actor, report)
            case protocol.Restrict(how, member, seconds):
                return await self._restrict(actor, how, member, seconds)
            case protocol.AskRestrictions():
                return protocol.Restrictions(tuple(self._restrictions.listed())[-most:])
            case protocol.LiftRestriction(restriction):
                return await self._lift(actor, restriction)
            case protocol.AskResults(member):
                return protocol.Results(member, tuple(await self._store.rated_results(member, MOST_LISTED)))
            case protocol.StrikeResult(game_id):
                return await self._strike(actor, game_id)
            case protocol.AskLog():
                return protocol.Log(tuple(await self._store.log(most)))

    # For the owner alone

    async def name_organiser(self, identity: str, on: bool) -> Logged:
        member = await self._member(identity)
        refuse_unless(not is_visiting_bot(identity), "no_such_profile")
        deed = self._deed(None, "organiser" if on else "no_organiser", member.name, member.id)
        await self._store.set_organiser(deed, member.id, on)
        await self._news.refresh()
        return Logged(deed.entry)

    async def ban(self, name: str, targets: Sequence[str], seconds: int | None) -> Logged:
        """Those addresses or devices. An address has no `name`."""
        return await self._impose(self._deed(None, "ban", name or targets[0], seconds=seconds), name, targets)

    async def note(self, kind: protocol.Deed, whom: str = "", seconds: int | None = None) -> Logged:
        await self._store.note(deed := self._deed(None, kind, whom, seconds=seconds))
        return Logged(deed.entry)

    async def note_by(self, actor: Actor, kind: protocol.Deed, night: str, whom: Entrant | None) -> None:
        """What was done to a night."""
        member = whom and await self._store.member(whom.identity)
        name, subject = whom.name if whom else "", member.id if member else None
        await self._store.note(self._deed(actor, kind, name, subject, night))

    # The ratings

    def rebuild_ratings(self) -> asyncio.Task[None]:
        """If any are owed."""
        self._rebuild_again = True
        self.rebuilding = self.rebuilding or asyncio.create_task(self._rebuild())
        return self.rebuilding

    def stop(self) -> None:
        self._retry.cancel()
        if self.rebuilding:
            self.rebuilding.cancel()

    async def _rebuild(self) -> None:
        try:
            while self._rebuild_again:
                self._rebuild_again = False
                await self._store.rebuild_ratings()
        except StoreError as error:
            log.error("%s", error)
            self._retry.set(REBUILD_RETRY_SECONDS, self.rebuild_ratings)
        except ValueError as error:
            log.error("the ratings are left as they are, since a result is damaged: %s", error)
        finally:
            self.rebuilding = None

    async def _strike(self, actor: Actor, game_id: str) -> Logged:
        entry = await self._store.strike(self._deed(actor, "struck", detail=game_id))
        await asyncio.wait([self.rebuild_ratings()], timeout=REBUILD_WAIT_SECONDS)
        return Logged(entry)

    # Members

    async def _member(self, identity: str) -> Member:
        if not (member := await self._store.member(identity)):
            raise RefusalError("no_such_profile")
        return member

    def _as_now(self, member: Member) -> Member:
        online = self._presence.find(self._services.speakers.of(member.id))
        return replace(member, online=True, seen=int(self._services.date())) if online else member

    async def _rename(self, actor: Actor, kind: protocol.Deed, member: Member, name: str) -> Logged:
        name = marked(member.id, name)
        refuse_unless(await self._names.is_free_for(member.id, name), "name_taken", name)
        deed = self._deed(actor, kind, member.name, member.id, name)
        await self._store.rename(deed, member, restricted := await self._restrictions.rows_on(member.id))
        if restricted:
            await self._restrictions.reload()
        await self._tell_member(member.id, name)
        return Logged(deed.entry)

    async def _free_name(self, actor: Actor, member: Member) -> Logged:
        number = 2
        while not await self._names.is_free_for(member.id, numbered(member.name, number)):
            number += 1
        return await self._rename(actor, "freed_name", member, numbered(member.name, number))

    async def _recover(self, actor: Actor, member: Member) -> protocol.RecoveryCode:
        self._spare_organisers(actor, member.id)
        refuse_unless(not is_visiting_bot(member.id), "not_now")
        code, deed = (
            codes.random_code(codes.LINK_CODE_CHARS),
            self._deed(actor, "recovery", member.name, member.id),
        )
        withheld = await self._store.issue_recovery(deed, member.id, code, RECOVERY_SECONDS)
        await self._tell_member(member.id, None)
        return protocol.RecoveryCode(member.name, codes.in_groups(code), RECOVERY_SECONDS, withheld)

    def _spare_organisers(self, actor: Actor, identity: str) -> None:
        """Or one organiser could shut the others out, or act in another's name."""
        refuse_unless(not (actor and self._news.is_organiser(identity)), "owner_only")

    # Announcements and manners

    async def _announce(self, actor: Actor, typed: str) -> Logged:
        refuse_unless(text := _line(typed), "text_empty")
        deed = self._deed(actor, "announced", detail=text)
        await self._store.announce(deed, self._outbox.channels)
        self._outbox.look()
        await self._news.tell_everyone(protocol.Announced(deed.entry.by, text))
        return Logged(deed.entry)

    async def _close_report(self, actor: Actor, report: str) -> Logged:
        if not (line := await self._store.reported_line(report)):
            raise RefusalError("no_such_report")
        member = await self._store.member(line.identity)
        deed = self._deed(actor, "closed_report", line.name, member.id if member else None)
        await self._store.close_report(deed, report)
        await self._news.refresh()
        return Logged(deed.entry)

    async def _restrict(self, actor: Actor, how: Restriction, identity: str, seconds: int | None) -> Logged:
        self._spare_organisers(actor, identity)
        member, here = (
            await self._store.member(identity),
            self._presence.find(self._services.speakers.of(identity)),
        )
        name = member.name if member else here.name if here else await self._store.reported_name(identity)
        if name is None:
            raise RefusalError("no_such_profile")
        targets = await self._restrictions.targets(how, identity)
        refuse_unless(has_profile(identity) or len(targets) > 1, "not_here")  # a guest who has left no trace
        return await self._impose(
            self._deed(actor, how, name, identity if member else None, "", seconds), name, targets
        )

    async def _impose(self, deed: Deed, name: str, targets: Sequence[str]) -> Logged:
        now, seconds = deed.entry.at, deed.entry.seconds
        await self._store.restrict(deed, [Ban(who, name, now, seconds and now + seconds) for who in targets])
        await self._restrictions.reload()
        return Logged(deed.entry)

    async def _lift(self, actor: Actor, restriction: str) -> Logged:
        for listed, targets in self._restrictions.listed().items():
            if listed.id == restriction:
                deed = self._deed(actor, "unmute" if listed.how == "mute" else "unban", listed.name)
                await self._store.lift(deed, targets)
                await self._restrictions.reload()
                return Logged(deed.entry)
        raise RefusalError("no_such_restriction")

    def _deed(
        self,
        actor: Actor,
        kind: protocol.Deed,
        whom: str = "",
        subject: str | None = None,
        detail: str = "",
        seconds: int | None = None,
    ) -> Deed:
        entry = LogEntry(int(self._services.date()), actor.name if actor else "", kind, whom, detail, seconds)
        return Deed(entry, actor.identity if actor else None, subject)


def _line(typed: str) -> str:
    refuse_unless(fits(typed, MAX_CHAT_CHARS), "chat_too_long", str(MAX_CHAT_CHARS))
    return plain(typed)
