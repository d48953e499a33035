"""Invitations to a slow game. They are stored, so that they reach a member who is away."""

from weakref import WeakKeyDictionary

from cardtable.net.club.identities import is_visiting_bot
from cardtable.net.lobby.alerts.outbox import AlertOutbox
from cardtable.net.lobby.people.presence import Presence
from cardtable.net.lobby.people.quotas import Quotas
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.protocol.club_messages import Invitation, InvitationWithdrawn, Invited, Person
from cardtable.net.protocol.organising import Member
from cardtable.net.refusal import refuse_unless
from cardtable.net.store.invitations import Standing, as_it_stands
from cardtable.net.table.runner import TableRunner
from cardtable.net.table.services import Services

MOST_FOUND = 30


class SlowInvitations:
    def __init__(self, services: Services, presence: Presence, quotas: Quotas, outbox: AlertOutbox) -> None:
        self._services, self._presence, self._quotas, self._outbox = services, presence, quotas, outbox
        self._found: WeakKeyDictionary[Visitor, dict[str, Member]] = WeakKeyDictionary()  # by speaker
        self._shown: dict[Visitor, dict[str, Standing]] = {}  # by code

    def wants_players(self, visitor: Visitor) -> bool:
        """Whether they sit at a slow table that has a free seat."""
        header = visitor.table and visitor.table.state.header
        return bool(header and as_it_stands(header, "", visitor.identity, header.code))

    async def find(self, visitor: Visitor, name: str) -> tuple[Person, ...]:
        """Members who are away, the latest visitors first."""
        members, _ = await self._services.store.organising.members(name, MOST_FOUND)
        seated = {seat.identity for _, seat in visitor.table.state.header.people} if visitor.table else set()
        found = {self._services.speakers.of(one.id): one for one in members if one.id not in seated}
        self._found[visitor] = found = {
            speaker: one
            for speaker, one in found.items()
            if not (self._presence.find(speaker) or is_visiting_bot(one.id))
        }
        return tuple(Person(member.name, speaker) for speaker, member in found.items())

    def invitee(self, visitor: Visitor, speaker: str) -> Member | None:
        """If it is a member, and the visitor's table wants players."""
        if not self.wants_players(visitor):
            return None
        if here := self._presence.find(speaker):
            return (
                Member(here.identity, here.name, None) if here.has_chosen_name and here.recognised else None
            )
        return self._found.get(visitor, {}).get(speaker)

    async def invite(self, visitor: Visitor, member: Member) -> None:
        header, speaker = visitor.table and visitor.table.state.header, self._services.speakers.of(member.id)
        standing = header and as_it_stands(header, member.id, visitor.identity, header.code)
        refuse_unless(standing, "they_cannot_come", member.name)
        assert header and standing
        self._quotas.invitations.spend(visitor)
        windows = self._presence.windows(speaker)
        quota = self._quotas.invitations_to_one if windows else self._quotas.invitations_to_the_absent
        quota.spend(visitor, speaker)
        if all(window.hears(visitor) for window in windows):
            voices, now = {visitor.speaker, *visitor.aliases}, int(self._services.date())
            await self._services.store.alerts.invite(member.id, visitor.identity, voices, header, now)
            self._outbox.look()
            for window in self._presence.windows(speaker):
                self.show(window, standing)
        visitor.peer.send(Invited(member.name))

    def show(self, window: Visitor, standing: Standing) -> None:
        speaker = self._services.speakers.of(standing.sender)
        if standing.game in window.games and not window.mutes.hides_speaker(speaker):
            self._shown.setdefault(window, {})[standing.code] = standing
            window.peer.send(Invitation(standing.name, speaker, standing.code, standing.game, slow=True))

    def stands(self, window: Visitor, code: str) -> bool:
        return code in self._shown.get(window, ())

    def decline(self, visitor: Visitor, code: str) -> None:
        if self.stands(visitor, code):
            self._services.store.alerts.decline(visitor.identity, code)
            for window in self._presence.windows(visitor.speaker):
                self._withdraw(window, code)

    def review(self, table: TableRunner) -> None:
        """Withdraws those to a table that no longer wants players, or has another code."""
        codes = self._services.table_codes
        for window, shown in list(self._shown.items()):
            for code, one in list(shown.items()):
                lapsed = code == table.code and not as_it_stands(
                    table.state.header, window.identity, one.sender, code
                )
                if lapsed or code not in codes:
                    self._withdraw(window, code)

    def forget(self, window: Visitor) -> None:
        self._shown.pop(window, None)

    def _withdraw(self, window: Visitor, code: str) -> None:
        if standing := self._shown.get(window, {}).pop(code, None):
            window.peer.send(InvitationWithdrawn(self._services.speakers.of(standing.sender), code))
            if not self._shown[window]:
                del self._shown[window]
