"""Finding people, inviting them to a table and following them to theirs."""

from itertools import chain, islice
from typing import NamedTuple

from cardtable.net.lobby.joining import Joining
from cardtable.net.lobby.lobby_view import MAX_PEOPLE_SHOWN
from cardtable.net.lobby.people.presence import Presence, as_person
from cardtable.net.lobby.people.quotas import Quotas
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.slow_invitations import SlowInvitations
from cardtable.net.protocol.club_messages import Invitation, InvitationWithdrawn, Invited, PeopleFound
from cardtable.net.protocol.intents import LeaveTable
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.table.runner import TableRunner
from cardtable.net.table.table import Table
from cardtable.net.text import plain

MOST_OPEN = 32  # from one window; the oldest lapses


class _Sent(NamedTuple):
    invitation: Invitation
    to_play: bool  # a seat was free; otherwise it is to watch


class Invitations:
    def __init__(self, presence: Presence, joining: Joining, quotas: Quotas, slow: SlowInvitations) -> None:
        self._slow = slow
        self._presence = presence
        self._joining = joining
        self._quotas = quotas
        self._sent: dict[Visitor, dict[str, _Sent]] = {}  # by sender, and the receiver's speaker id

    def find(self, visitor: Visitor, name: str) -> None:
        part = name.strip().casefold()
        found = [
            other
            for other in self._presence.everyone()
            if part in other.name.casefold() and other.speaker != visitor.speaker
        ]
        ordered = chain((one for one in found if not one.table), (one for one in found if one.table))
        here = tuple(map(as_person, islice(ordered, MAX_PEOPLE_SHOWN)))

        async def with_the_absent() -> None:
            visitor.peer.send(PeopleFound(name, here, await self._slow.find(visitor, plain(name))))

        if self._slow.wants_players(visitor):
            visitor.start_task(with_the_absent())
        else:
            visitor.peer.send(PeopleFound(name, here))

    def invite(self, visitor: Visitor, speaker: str) -> None:
        if member := self._slow.invitee(visitor, speaker):
            visitor.start_task(self._slow.invite(visitor, member))
            return
        if not (table := visitor.table):
            raise RefusalError("not_at_a_table")
        refuse_unless(not table.state.header.setup.daily, "daily_alone")
        name, game, windows = (
            self._find(speaker).name,
            table.state.header.setup.game,
            self._presence.windows(speaker),
        )
        able = [window for window in windows if game in window.games]
        refuse_unless(able and all(window.table is not table for window in windows), "they_cannot_come", name)
        self._quotas.invitations.spend(visitor)
        self._quotas.invitations_to_one.spend(visitor, speaker)
        if all(window.hears(visitor) for window in windows):
            sent = _Sent(
                Invitation(visitor.name, visitor.speaker, table.code, game, table.state.slow),
                bool(table.seating.free()),
            )
            open_ones = self._sent.setdefault(visitor, {})
            open_ones.pop(speaker, None)
            open_ones[speaker] = sent
            if len(open_ones) > MOST_OPEN:
                self._withdraw(open_ones, next(iter(open_ones)))
            for window in able:
                window.peer.send(sent.invitation)
        visitor.peer.send(Invited(name))

    def accept(self, visitor: Visitor, speaker: str, code: str) -> None:
        if self._slow.stands(visitor, code):
            visitor.start_task(self._accept_slow(visitor, code))
            return
        for sender in self._presence.windows(speaker):
            sent, table = self._sent.get(sender, {}).get(visitor.speaker), sender.table
            if sent and table and table.code == code:
                break
        else:
            raise RefusalError("invitation_withdrawn")
        self._go_to(visitor, table, sent.to_play)

    async def _accept_slow(self, visitor: Visitor, code: str) -> None:
        table = await self._joining.table_at(visitor, code)
        if not (table and visitor.connected and self._slow.stands(visitor, code)):
            raise RefusalError("invitation_withdrawn")
        self._go_to(visitor, table, to_play=True)

    def _go_to(self, visitor: Visitor, table: TableRunner, to_play: bool) -> None:
        if visitor.table is not table:
            table.ask(Table.check_entry, visitor, to_play)
            if visitor.table:
                visitor.table.ask(Table.receive, visitor, LeaveTable())
            table.ask(Table.enter, visitor, False)
        self.decline(visitor, table.code)

    def decline(self, visitor: Visitor, code: str) -> None:
        """Forgets their invitations to that table, and takes them from their other windows."""
        self._slow.decline(visitor, code)
        for open_ones in self._sent.values():
            if (sent := open_ones.get(visitor.speaker)) and sent.invitation.code == code:
                self._withdraw(open_ones, visitor.speaker)

    def remind(self, visitor: Visitor) -> None:
        """Sends a window that has just come in the invitations that its player has not answered."""
        for sender, open_ones in self._sent.items():
            sent = open_ones.get(visitor.speaker)
            wanted = sent and sent.invitation.game in visitor.games and visitor.hears(sender)
            if sent and wanted and sender.table is not visitor.table:
                visitor.peer.send(sent.invitation)

    def review(self, sender: Visitor) -> None:
        """Withdraws their invitations, unless they are still at the table with that code."""
        code = sender.table.code if sender.table else None
        if any(sent.invitation.code != code for sent in self._sent.get(sender, {}).values()):
            open_ones = self._sent[sender]
            for speaker in list(open_ones):
                self._withdraw(open_ones, speaker)
        if not self._sent.get(sender, True):
            del self._sent[sender]

    def _withdraw(self, open_ones: dict[str, _Sent], speaker: str) -> None:
        invitation = open_ones.pop(speaker).invitation
        for window in self._presence.windows(speaker):
            window.peer.send(InvitationWithdrawn(invitation.speaker, invitation.code))

    def follow(self, visitor: Visitor, speaker: str) -> None:
        refuse_unless(visitor.table is None, "at_a_table")
        friend = self._find(speaker)
        if not (table := friend.table):
            raise RefusalError("they_are_in_lobby", friend.name)
        admitted = not table.state.header.setup.private or table.seating.owned_by(visitor.identity)
        refuse_unless(admitted, "private_table", friend.name)
        visitor.start_task(self._enter(visitor, table.code))

    async def _enter(self, visitor: Visitor, code: str) -> None:
        await self._joining.enter_code(visitor, code, watch=False)

    def _find(self, speaker: str) -> Visitor:
        if not (found := self._presence.find(speaker)):
            raise RefusalError("not_here")
        return found
