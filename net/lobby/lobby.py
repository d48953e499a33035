"""Greets each visitor and sends each of their intents where it belongs."""

import logging
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from cardtable.net.bot_pool import BotPool
from cardtable.net.clock import Clock
from cardtable.net.limits import Guesses, Limits
from cardtable.net.link import Peer
from cardtable.net.lobby import archive
from cardtable.net.lobby.lobby_view import LobbyViews
from cardtable.net.lobby.names import Names, checked_name
from cardtable.net.lobby.tables import Tables
from cardtable.net.lobby.visitor import Visitor
from cardtable.net.protocol import VERSION, intents
from cardtable.net.protocol.features import NESTED_FIELDS
from cardtable.net.protocol.messages import Named, Welcome
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import Store, StoreError, games, players
from cardtable.net.store.game_header import Place
from cardtable.net.table import codes, requests
from cardtable.net.table.player import Player
from cardtable.net.table.services import Services, secret_seed
from cardtable.net.table.table import Table
from cardtable.rules import GAMES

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
        self.services = Services(store, bot_pool, clock, limits, place, new_seed)
        self._visitors: dict[Visitor, None] = {}  # a set that keeps the order of arrival
        self.tables = Tables(self.services, lambda: self._views.tables_changed(), self._back_in_lobby)
        self._views: LobbyViews = LobbyViews(self.tables.by_code.values(), self._visitors.keys(), clock)
        self._names = Names(store)
        self._guesses = Guesses(limits.code_guesses, clock)
        self._closed = False

    @property
    def visitors(self) -> list[Visitor]:
        return list(self._visitors)

    async def restore(self) -> None:
        await self.tables.restore()

    async def close(self) -> None:
        """Stop play and finish writing. The tables stay open in the store, for the next start."""
        self._closed = True
        await self.tables.halt()
        self._views.stop()

    async def admit(self, peer: Peer, hello: intents.Hello) -> Visitor:
        visitor = Visitor(peer, self._route, self._gone)
        try:
            await self._welcome(visitor, hello)
            self._visitors[visitor] = None
            with visitor.refusing():
                if hello.code:
                    await self._enter_code(visitor, hello.code, watch=False)
            if visitor.table is None and (place := self.tables.expecting(visitor)):
                place[0].sit_again(visitor, place[1])
        except BaseException:
            visitor.gone()
            raise
        if visitor.table is None:
            self._views.show(visitor)
        self._views.people_changed()
        return visitor

    async def _welcome(self, visitor: Visitor, hello: intents.Hello) -> None:
        peer = visitor.peer
        if peer.door == "solo":
            visitor.name = checked_name(hello.name)
            peer.send(Welcome(VERSION, visitor.name, recognised=True, returning=True))
            return
        known = (
            await self.services.store.run(players.load, visitor.identity)
            if peer.identity
            else players.Player()
        )
        # Over ssh the name is only a login name; on the LAN it is one that the player chose.
        if peer.door == "lan" and hello.name and hello.name != known.name:
            with suppress(RefusalError, StoreError):
                await self._names.take(visitor, hello.name, keep=True)
        if not visitor.name and known.name:
            self._names.assign(visitor, known.name)
        chosen = bool(visitor.name)
        if not chosen:
            await self._names.suggest(visitor, hello.name)
        welcome = Welcome(VERSION, visitor.name, peer.identity is not None, chosen, known.settings)
        peer.send(replace(welcome, understands=(NESTED_FIELDS,), games=tuple(GAMES)))

    def _route(self, visitor: Visitor, intent: intents.Intent) -> None:
        refuse_unless(not self._closed, "not_now")
        if isinstance(intent, intents.GameIntent | intents.SeatingIntent):
            if visitor.table is None:
                raise RefusalError("not_at_a_table")
            requests.handle(visitor.table, visitor, intent)
        elif isinstance(intent, intents.LobbyIntent):
            refuse_unless(visitor.table is None, "at_a_table")
            self._find_table(visitor, intent)
        elif isinstance(intent, intents.PersonalIntent):
            self._attend(visitor, intent)
        else:
            raise RefusalError("not_now")

    def _find_table(self, visitor: Visitor, intent: intents.LobbyIntent) -> None:
        match intent:
            case intents.OpenTable(setup):
                self.tables.open(visitor, setup)
            case intents.QuickPlay(game):
                self.tables.quick_play(visitor, game)
            case intents.EnterCode(code, watch):
                visitor.run_errand(self._enter_code(visitor, code, watch))
            case intents.ResumeGame(game_id):
                visitor.run_errand(self._resume(visitor, game_id))

    def _attend(self, visitor: Visitor, intent: intents.PersonalIntent) -> None:
        match intent:
            case intents.Rename(name):
                visitor.run_errand(self._rename(visitor, name))
            case intents.SaveSettings(text):
                visitor.run_errand(self._keep_settings(visitor, text))
            case intents.AskHistory():
                visitor.run_errand(archive.send_history(self.services, visitor))
            case intents.AskRecord(game_id):
                visitor.run_errand(archive.send_record(self.services, visitor, game_id))
            case intents.AskReview(game_id):
                if visitor.reviewing:
                    visitor.reviewing.cancel()
                visitor.reviewing = visitor.run_errand(archive.send_review(self.services, visitor, game_id))

    async def _enter_code(self, visitor: Visitor, typed: str, watch: bool) -> None:
        code, address = codes.as_typed(typed), visitor.peer.address
        table = self.tables.by_code.get(code)
        # A public table's code is no secret, so it works even for an address that has been guessing.
        if table is None or table.header.setup.private:
            refuse_unless(not self._guesses.exhausted(address), "too_many_guesses")
        could_rejoin = len(code) == codes.REJOIN_CODE_CHARS and not self.tables.with_rejoin_code(code)
        if could_rejoin and (game_id := await self.services.store.run(games.with_rejoin_code, code)):
            await self.tables.reopen(game_id)
        if not self._is_waiting(visitor):
            return
        if table:
            self.tables.enter(visitor, table, watch)
        elif place := self.tables.with_rejoin_code(code):
            self._rejoin(visitor, *place)
        else:
            self._guesses.missed(address)
            raise RefusalError("no_such_table", code[:12])

    def _rejoin(self, visitor: Visitor, table: Table, number: int) -> None:
        table.sit_again(visitor, number)
        if visitor.peer.identity is None:
            visitor.run_errand(self._take_name_back(visitor, table.seating.seat(number).name))

    async def _take_name_back(self, visitor: Visitor, name: str) -> None:
        with suppress(RefusalError):
            await self._rename(visitor, name)

    async def _resume(self, visitor: Visitor, game_id: str) -> None:
        seat = await self.services.store.run(games.seat_of, game_id, visitor.identity)
        refuse_unless(seat is not None, "no_such_game")
        table = await self.tables.reopen(game_id)
        if self._is_waiting(visitor):
            self.tables.enter(visitor, table, watch=False)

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
            self._views.people_changed()
            if visitor.table:
                visitor.table.renamed(visitor)

    async def _keep_settings(self, visitor: Visitor, text: str) -> None:
        if visitor.peer.identity:
            await self.services.store.run(players.keep_settings, visitor.identity, text)

    def _is_waiting(self, visitor: Visitor) -> bool:
        """Whether they still want a table, after an errand that took a while."""
        return visitor.connected and visitor.table is None and not self._closed

    def _back_in_lobby(self, player: Player) -> None:
        self._views.show(player)

    def _gone(self, visitor: Visitor) -> None:
        self._visitors.pop(visitor, None)
        self._names.release(visitor)
        if visitor.table:
            visitor.table.drop(visitor)
        if not self._closed:
            self._views.people_changed()
