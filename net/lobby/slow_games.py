"""Tells those who are connected how their slow games stand, and lists the ones that want players."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from math import ceil, inf
from weakref import WeakSet

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.club.identities import has_profile
from cardtable.net.protocol import messages
from cardtable.net.rate_limit import RateLimit
from cardtable.net.refusal import refuse_unless
from cardtable.net.store import StoreError
from cardtable.net.store.slow_games import SlowListing
from cardtable.net.table import view
from cardtable.net.table.player import Player
from cardtable.net.table.runner import TableRunner
from cardtable.net.table.services import Services

MAX_LISTED = 20

log = logging.getLogger("cardtable")


class SlowGames:
    """All of it is read from the store, so a game that nobody is at costs nothing here."""

    def __init__(
        self, services: Services, on_listing: Callable[[Sequence[messages.TableSummary]], None]
    ) -> None:
        self._services = services
        self._store = services.store.tables
        self._on_listing = on_listing
        self.on_saved: Callable[[TableRunner], None] = lambda _table: None
        self._count = 0
        self._openings = RateLimit(services.limits.slow_tables_per_day, DAY_SECONDS, services.clock.time)
        self._told: dict[Player, object] = {}
        self._behind: dict[Player, None] = {}  # a set that keeps its order
        self._listing_behind = False
        self._once_slow: WeakSet[TableRunner] = WeakSet()
        self._worker: asyncio.Task[None] | None = None

    def allow_table(self, creator: Player) -> None:
        most = self._services.limits.slow_games
        refuse_unless(self._count < most, "host_has_no_room", str(most))
        refuse_unless(self._openings.take(creator.peer.address), "too_often")
        self._count += 1

    async def greet(self, player: Player) -> None:
        """After each Welcome."""
        self.forget(player)
        if self._services.place == "host" and has_profile(player.identity) and player.connected:
            self._told[player] = []
            await self._tell(player)

    def forget(self, player: Player) -> None:
        player.slow_tables = set()
        self._told.pop(player, None)

    def table_saved(self, table: TableRunner) -> None:
        if not table.state.slow and table not in self._once_slow:
            return
        self._once_slow.add(table)
        self.on_saved(table)
        seated = {seat.identity for _, seat in table.state.header.people}
        concerned = (one for one in self._told if one.identity in seated or table.code in one.slow_tables)
        self._behind |= dict.fromkeys(concerned)
        self._listing_behind |= not table.state.match or not table.state.match.progress.position
        self._worker = self._worker or asyncio.create_task(self._catch_up())

    def deadlines_changed(self, codes: set[str]) -> None:
        self._behind |= dict.fromkeys(one for one in self._told if not codes.isdisjoint(one.slow_tables))
        self._worker = self._worker or asyncio.create_task(self._catch_up())

    def games_dealt(self, identities: set[str]) -> None:
        """To those players, at no table that is open."""
        self._behind |= dict.fromkeys(one for one in self._told if one.identity in identities)
        self._worker = self._worker or asyncio.create_task(self._catch_up())

    async def recount(self) -> None:
        self._count = await self._store.slow_count()
        await self._list()

    async def stop(self) -> None:
        self._told.clear()
        if self._worker:
            await self._worker

    async def _catch_up(self) -> None:
        try:
            while self._behind or self._listing_behind:
                if self._listing_behind:
                    self._listing_behind = False
                    await self._list()
                behind, self._behind = self._behind, {}
                for player in filter(self._told.__contains__, behind):
                    await self._tell(player)
        except StoreError as error:
            log.error("%s", error)
        finally:
            self._worker = None

    async def _list(self) -> None:
        listings = await self._store.wanting_players(MAX_LISTED)
        self._on_listing([view.summary(listing.header, "waiting") for listing in listings])

    async def _tell(self, player: Player) -> None:
        identity = player.identity
        listings = await self._store.slow_games_of(identity)
        if player not in self._told or player.identity != identity:
            return
        found = [
            (
                game,
                listing.turn
                and listing.turn._replace(due=self._services.deadline(listing.header, listing.turn)),
            )
            for listing in listings
            if (game := self._as_seen_by(player, listing))
        ]
        found.sort(key=lambda item: (not item[0].waits_for_you, item[1].due if item[1] else inf, item[0].id))
        player.slow_tables = {game.code for game, _ in found if game.status != "over"}
        facts = [
            (game.id, game.status, game.players, game.seat, game.turn_days, game.asks_you, turn)
            for game, turn in found
        ]
        if facts != self._told[player]:
            self._told[player] = facts
            player.peer.send(messages.SlowGames(tuple(game for game, _ in found)))

    def _as_seen_by(self, player: Player, listing: SlowListing) -> messages.SlowGame | None:
        header, turn, finished = listing
        own = [n for n, seat in header.people if seat.identity == player.identity and not seat.left]
        own = [n for n, seat in header.people if n in own and not (finished and seat.saw_end)]
        if not own or header.setup.game not in player.games:
            return None
        mover = turn.mover if turn else None
        whole_turn, seats = header.setup.turn_days * DAY_SECONDS, dict(header.people)
        off = self._services.seconds_off(seats[mover].identity) if mover in seats else 0
        left = turn and self._services.uptime.until(self._services.deadline(header, turn))
        return messages.SlowGame(
            id=header.id,
            code=header.code,
            game=header.setup.game,
            status="over" if finished else "waiting" if header.started is None else "playing",
            players=tuple(seat.name if seat else "" for seat in header.seats),
            seat=next((number for number in own if number == mover), own[0]),
            turn_days=header.setup.turn_days,
            turn=mover,
            left_seconds=None if left is None else min(ceil(left), whole_turn + off),
            days_off=bool(off),
            asks_you=any(map(header.asks, own)),
        )
