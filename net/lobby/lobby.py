"""Greets each visitor and sends each of their intents where it belongs."""

import logging
from collections.abc import Callable
from contextlib import suppress

from cardtable.net.bot_pool import BotPool
from cardtable.net.clock import Clock
from cardtable.net.limits import Limits
from cardtable.net.link import Peer
from cardtable.net.lobby.archive import Archive
from cardtable.net.lobby.entrance import Entrance
from cardtable.net.lobby.lobby_view import LobbyViews
from cardtable.net.lobby.people.backlog import Backlog
from cardtable.net.lobby.people.names import Names, checked_name
from cardtable.net.lobby.people.quotas import Quotas
from cardtable.net.lobby.people.stored_players import StoredPlayers
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.replayer import Replayer
from cardtable.net.lobby.tables import Tables
from cardtable.net.protocol import VERSION, intents
from cardtable.net.protocol.features import FEATURES
from cardtable.net.protocol.messages import Named, Welcome
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import Store, StoreError
from cardtable.net.store.game_header import Place
from cardtable.net.table import requests
from cardtable.net.table.people.speakers import Speakers
from cardtable.net.table.services import Services, secret_seed
from cardtable.net.table.table import Table
from cardtable.rules import GAMES

MAX_MUTES = 100  # the oldest gives way

log = logging.getLogger("cardtable")


class Lobby:
    def __init__(
        self,
        store: Store,
        bot_pool: BotPool,
        clock: Clock,
        limits: Limits,
        place: Place = "host",
        new_seed: Callable[[], int] = secret_seed,
    ) -> None:
        speakers = Speakers(store.folder if place == "host" else None)
        self.services = services = Services(store, bot_pool, clock, limits, place, new_seed, speakers)
        self._visitors: dict[Visitor, None] = {}  # a set that keeps the order of arrival
        replayer = Replayer(store)
        self.tables: Tables = Tables(services, replayer, self._changed, self._moved)
        self._views = LobbyViews(self.tables.index, self._visitors, clock, limits.lobby_bytes_per_second)
        self._quotas = Quotas(limits, clock)
        self._entrance = Entrance(services, self.tables, self._quotas)
        self._archive = Archive(services, replayer)
        self._players = StoredPlayers(services)
        self._names = Names(store, self._players)
        self._backlog = Backlog(self._route)
        self._closed = False

    @property
    def visitors(self) -> list[Visitor]:
        return list(self._visitors)

    async def restore(self) -> None:
        await self._players.restore()
        await self.tables.restore()

    async def close(self) -> None:
        """Stop play and finish writing. The tables stay open in the store, for the next start."""
        self._closed = self._entrance.closed = True
        self._players.flush()
        self._views.stop()
        await self.tables.halt()

    async def admit(self, peer: Peer, hello: intents.Hello) -> Visitor:
        visitor = Visitor(peer, hello, self._backlog.receive, self._gone)
        try:
            await self._welcome(visitor, hello)
            self._visitors[visitor] = None
            self._changed()
            await self._lead_in(visitor, hello.code)
        except BaseException:
            visitor.gone()
            raise
        self._moved(visitor)
        return visitor

    async def _welcome(self, visitor: Visitor, hello: intents.Hello) -> None:
        peer, known = visitor.peer, None
        if peer.door == "solo":
            visitor.name = checked_name(hello.name)
        else:
            known = await self._players.load(visitor)
        self.services.speakers.meet(visitor, stored=known is not None)
        name, settings = known or (None, "")
        # Over ssh the name is only a login name; on the LAN it is one that the player chose.
        renaming = peer.door == "lan" and hello.name and hello.name != name
        if renaming and (not name or self._quotas.renames.take(visitor)):
            with suppress(RefusalError, StoreError):
                await self._names.take(visitor, hello.name, keep=True)
        if not visitor.name and name:
            self._names.assign(visitor, name)
        chosen = bool(visitor.name)
        if not chosen:
            await self._names.suggest(visitor, hello.name)
        recognised, games = peer.identity is not None, tuple(GAMES)
        peer.send(
            Welcome(VERSION, visitor.name, recognised, chosen, settings, FEATURES, games, visitor.speaker)
        )

    async def _lead_in(self, visitor: Visitor, code: str | None) -> None:
        go_back = True
        with visitor.refusing():
            try:
                if code:
                    await self._enter_code(visitor, code, watch=False)
            except RefusalError as refusal:
                # Perhaps one player at another's computer, who must not be shown that one's hand instead.
                go_back = refusal.reason != "second_hand"
                raise
        if go_back and visitor.table is None:
            await self._entrance.come_back(visitor)

    def _route(self, visitor: Visitor, intent: intents.Intent) -> None:
        refuse_unless(not self._closed, "not_now")
        if isinstance(intent, intents.GameIntent):
            table = _table_of(visitor)
            with table.guard.answering():
                requests.play(table, visitor, intent)
        elif isinstance(intent, intents.SeatingIntent):
            self._at_table(visitor, _table_of(visitor), intent)
        elif isinstance(intent, intents.LobbyIntent):
            refuse_unless(visitor.table is None, "at_a_table")
            self._quotas.changes.spend(visitor)
            self._find_table(visitor, intent)
        elif isinstance(intent, intents.PersonalIntent):
            self._attend(visitor, intent)
        else:
            raise RefusalError("not_now")

    def _at_table(self, visitor: Visitor, table: Table, intent: intents.SeatingIntent) -> None:
        # Chat has a limit of its own; leaving and answering must always be possible.
        if not isinstance(intent, intents.Say | intents.LeaveTable | intents.AnswerSeatRequest):
            self._quotas.changes.spend(visitor)
        if isinstance(intent, intents.StartGame) and table.header.started is None:
            self._quotas.deals.spend(visitor)
        with table.guard.answering():
            requests.handle(table, visitor, intent)

    def _find_table(self, visitor: Visitor, intent: intents.LobbyIntent) -> None:
        match intent:
            case intents.OpenTable(setup):
                self.tables.open(visitor, setup)
            case intents.QuickPlay(game):
                self._entrance.quick_play(visitor, game)
            case intents.EnterCode(code, watch):
                visitor.run_errand(self._enter_code(visitor, code, watch))
            case intents.ResumeGame(game_id):
                visitor.run_errand(self._entrance.resume(visitor, game_id))

    def _attend(self, visitor: Visitor, intent: intents.PersonalIntent) -> None:
        if isinstance(intent, intents.AskHistory | intents.AskRecord | intents.AskReview):
            self._quotas.lookups.spend(visitor)
        match intent:
            case intents.Rename(name):
                self._quotas.renames.spend(visitor)
                visitor.run_errand(self._rename(visitor, name))
            case intents.SaveSettings(text):
                self._players.keep_settings(visitor, text)
            case intents.Mute(speaker, on):
                self._mute(visitor, speaker, on)
            case intents.AskHistory():
                visitor.run_errand(self._archive.send_history(visitor))
            case intents.AskRecord(game_id):
                visitor.run_errand(self._archive.send_record(visitor, game_id))
            case intents.AskReview(game_id):
                if visitor.reviewing:
                    visitor.reviewing.cancel()
                visitor.reviewing = visitor.run_errand(self._archive.send_review(visitor, game_id))

    async def _enter_code(self, visitor: Visitor, typed: str, watch: bool) -> None:
        name = await self._entrance.enter_code(visitor, typed, watch)
        if name and visitor.peer.identity is None:
            with suppress(RefusalError):
                await self._rename(visitor, name)

    async def _rename(self, visitor: Visitor, typed: str) -> None:
        before = visitor.name
        if visitor.peer.door == "solo":
            visitor.name = checked_name(typed)
        else:
            await self._names.take(visitor, typed, keep=True)
        if not visitor.connected:
            self._names.release(visitor)
            return
        visitor.peer.send(Named(visitor.name))
        if visitor.name != before:
            log.info("%s is now %s", before, visitor.name)
            self._changed()
            if table := visitor.table:
                table.guard.run(lambda: table.renamed(visitor))

    def _mute(self, visitor: Visitor, speaker: str, on: bool) -> None:
        if not on:
            visitor.mutes.pop(speaker, None)
        elif speaker not in visitor.mutes:
            visitor.mutes[speaker] = self.services.speakers.sanction(speaker)
            if len(visitor.mutes) > MAX_MUTES:
                del visitor.mutes[next(iter(visitor.mutes))]

    def _changed(self) -> None:
        if not self._closed:
            self._views.changed()

    def _moved(self, visitor: Visitor) -> None:
        if visitor.connected and visitor.table is None:
            self._views.show(visitor)
        else:
            self._views.hide(visitor)

    def _gone(self, visitor: Visitor) -> None:
        self._backlog.finish(visitor)
        self._visitors.pop(visitor, None)
        self._names.release(visitor)
        self._players.forget(visitor)
        self._views.hide(visitor)
        if table := visitor.table:
            table.guard.run(lambda: table.drop(visitor))
        self._changed()


def _table_of(visitor: Visitor) -> Table:
    if visitor.table is None:
        raise RefusalError("not_at_a_table")
    return visitor.table
