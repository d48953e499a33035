"""Does what `cardtable admin` asks: in the running host, or else in a lobby of its own that has no door."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from pathlib import Path

from msgspec.structs import replace

from cardtable.net.bot_pool import BotPool
from cardtable.net.host import admin
from cardtable.net.host.admin import AdminAnswer, AdminRequest, ListedVisitor
from cardtable.net.host.folder_lock import FolderInUseError, locked_folder
from cardtable.net.host.gate import Gate, VisitorRecord
from cardtable.net.host.stopping import PlannedStop
from cardtable.net.limits import Limits
from cardtable.net.lobby import Lobby, Visitor
from cardtable.net.protocol.messages import Refused
from cardtable.net.protocol.nights import OpenNight
from cardtable.net.protocol.organising import Announce
from cardtable.net.refusal import RefusalError
from cardtable.net.store import Store, StoreError

STARTING_SECONDS = 30  # that a command waits for a host that is starting or stopping

Ask = Callable[[AdminRequest], Awaitable[AdminAnswer]]


class AdminHandler:
    def __init__(self, lobby: Lobby, gate: Gate, stop: PlannedStop | None) -> None:
        """With no `stop`, no host is running."""
        self._lobby, self._gate, self._stop = lobby, gate, stop
        lobby.restrictions.on_bans, lobby.restrictions.computers_of = self._keep_out, self._computers_of
        lobby.restrictions.computer_of = lambda visitor: gate.history.computer_of(visitor.peer)

    async def handle(self, request: AdminRequest) -> AdminAnswer:
        try:
            return await self._do(request)
        except RefusalError as refusal:
            return Refused(refusal.reason, refusal.detail)
        except StoreError as error:
            return Refused("store_failed", str(error))

    async def _do(self, request: AdminRequest) -> AdminAnswer:
        organisers = self._lobby.organisers
        match request:
            case admin.BanTargets(name, targets, seconds):
                return await organisers.ban(name, targets, seconds)
            case admin.NameOrganiser(member, on):
                return await organisers.name_organiser(member, on)
            case OpenNight():
                night = (await self._lobby.nights.open(request, None)).night
                return admin.NightDone(night.name, night.code, night.starts)
            case admin.EndNight(code):
                night = await self._lobby.nights.end_as_owner(code)
                return admin.NightDone(night.name, night.code, night.starts)
            case admin.AskBans():
                return admin.Bans(self._lobby.restrictions.bans)
            case admin.Who() | admin.Remove() | admin.Stop() | Announce() if not self._stop:
                return admin.NoHost()
            case admin.Who():
                departed = [_entry(seen, seen.names[-1], None) for seen in self._gate.history.departed]
                return admin.Visitors(list(map(self._entry_of, self._lobby.visitors)), departed)
            case admin.Remove(who):
                return await organisers.note("removed", self._remove(who))
            case admin.Stop(seconds):
                assert self._stop
                if seconds is None:
                    self._stop.call_off()
                else:
                    self._stop.plan(seconds)
                return await organisers.note("stop", seconds=seconds)
        return await organisers.do(None, request)

    def _remove(self, who: str) -> str:
        """Returns their name."""
        removed = [visitor for visitor in self._lobby.visitors if self._entry_of(visitor).is_known_as(who)]
        for visitor in removed:
            visitor.peer.dismiss("removed")
        identities = {visitor.identity for visitor in removed}
        self._lobby.chat.withdraw(lambda author: author.identity in identities)
        return removed[0].name if removed else who

    def _keep_out(self, ends: Mapping[str, float]) -> None:
        self._gate.banned = ends
        for visitor in self._lobby.visitors:
            if self._gate.history.computer_of(visitor.peer) in ends:
                visitor.peer.dismiss("banned")

    def _computers_of(self, devices: Collection[str]) -> set[str]:
        history = self._gate.history
        visits = (*history.departed, *(history.of(visitor.peer) for visitor in self._lobby.visitors))
        return {seen.computer for seen in visits if seen.computer and seen.identity in devices}

    def _entry_of(self, visitor: Visitor) -> ListedVisitor:
        table = visitor.table.code if visitor.table else None
        seen = self._gate.history.of(visitor.peer)
        seen.identity = seen.identity or visitor.device  # the return code of someone with no key
        return replace(_entry(seen, visitor.name, table), profile=visitor.identity)


def _entry(seen: VisitorRecord, name: str, table: str | None) -> ListedVisitor:
    return ListedVisitor(
        name, seen.door, seen.address, seen.identity, table, seen.computer, seen.names, seen.tag
    )


@contextlib.asynccontextmanager
async def as_the_owner(folder: Path) -> AsyncIterator[Ask]:
    """Raises HostError or StoreError. While it lasts, no host starts behind its back."""
    loop = asyncio.get_running_loop()
    give_up = loop.time() + STARTING_SECONDS
    async with contextlib.AsyncExitStack() as stack:
        while not admin.is_listening(folder):
            try:
                stack.enter_context(locked_folder(folder, patience=0.05))
            except FolderInUseError:
                if loop.time() > give_up:
                    raise
                continue
            store = stack.enter_context(contextlib.closing(Store(folder)))
            lobby = Lobby(store, stack.enter_context(contextlib.closing(BotPool())), loop, Limits())
            stack.push_async_callback(lobby.close)
            handler = AdminHandler(lobby, Gate(Limits(), loop, 0), None)
            await lobby.restore_club()
            yield handler.handle
            await lobby.organisers.rebuild_ratings()
            return
        yield lambda request: asyncio.to_thread(admin.ask_host, folder, request)
