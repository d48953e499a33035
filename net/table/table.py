"""A table's life: people come and go, a game starts, ends and is played again."""

import copy
import logging
from collections.abc import Callable

from cardtable.net.clock import Alarm
from cardtable.net.protocol.messages import Departure, LeftTable, Status, TableSummary, TableView
from cardtable.net.refusal import refuse_unless
from cardtable.net.store import ConflictError, games
from cardtable.net.store.game_header import GameHeader
from cardtable.net.table import codes
from cardtable.net.table.director import Director
from cardtable.net.table.match import Match
from cardtable.net.table.player import GUEST, Player
from cardtable.net.table.racing import RaceDirector
from cardtable.net.table.seating import Seating
from cardtable.net.table.services import Services
from cardtable.net.table.turns import TurnDirector
from cardtable.net.table.write_queue import WriteQueue

MAX_WATCHERS = 50
REMATCH_SECONDS = 30  # from the first vote; whoever has not voted by then watches
RACES = frozenset({"gobbit"})

log = logging.getLogger("cardtable")


class Table:
    def __init__(
        self,
        header: GameHeader,
        moves: list[object],
        services: Services,
        on_change: Callable[["Table"], None],
        on_exit: Callable[[Player], None],
    ) -> None:
        self.header = header
        self.services = services
        self.seating = Seating(header, services.clock)
        self.write_queue = WriteQueue(services.store, services.clock, self._tell_everyone, self._fault)
        self.barred: set[str] = set()
        self.paused = False
        self.closed = False
        self.director = self._direct(moves) if header.started is not None else None
        self._on_change = on_change
        self._on_exit = on_exit
        # A table that comes back from disk holds still until its players are back too.
        self._gathering = self.director is not None
        self._rematch_votes: set[int] = set()
        self._rematch_alarm = Alarm(services.clock)
        self._abandon_alarm = Alarm(services.clock)
        self._abandon_alarm.set(services.limits.abandon_seconds, self.close)

    @property
    def code(self) -> str:
        return self.header.code

    @property
    def is_race(self) -> bool:
        return self.header.setup.game in RACES

    @property
    def status(self) -> Status:
        if self.director is None:
            return "waiting"
        return "over" if self.director.match.outcome else "playing"

    def summary(self) -> TableSummary:
        names = tuple(seat.name for _, seat in self.seating.people())
        bots = len(self.seating.bots())
        return TableSummary(
            self.code, self.header.setup.game, self.status, names, bots, len(self.header.seats)
        )

    def sit(self, player: Player, number: int) -> None:
        """A newcomer takes an empty seat, or a bot's."""
        refuse_unless(player.identity not in self.barred, "removed")
        self.seating.give(number, player)
        self._greet(player, f"sits in seat {number + 1}")

    def sit_again(self, player: Player, number: int) -> None:
        """The seat's owner is back, perhaps from another window."""
        if (other := self.seating.present.get(number)) and other is not player:
            self.show_out(other, "moved")
        seat = self.seating.seat(number)
        seat.left = False
        if seat.identity and seat.identity.startswith(GUEST):
            seat.identity = player.identity
        self.seating.occupy(number, player)
        self._greet(player, f"is back in seat {number + 1}")

    def watch(self, player: Player) -> None:
        refuse_unless(player.identity not in self.barred, "removed")
        refuse_unless(len(self.seating.watchers) < MAX_WATCHERS, "no_free_seat")
        self.seating.watchers.append(player)
        self._greet(player, "watches")

    def leave(self, player: Player) -> None:
        """On purpose. In a game the seat stays theirs, with a bot in it."""
        number = self.seating.seat_of(player)
        self.show_out(player, "left")
        if number is not None and self.header.started is None:
            self.seating.clear(number)
        elif number is not None:
            self.seating.seat(number).left = True
            self.seating.covered.add(number)
        self.changed(save=number is not None)

    def drop(self, player: Player) -> None:
        """Their link is gone; their seat waits for them."""
        number = self.seating.seat_of(player)
        self.seating.withdraw(player)
        player.table = None
        if number is not None and self.status != "playing":
            self.seating.start_grace(number, self.services.limits.grace_seconds, self._grace_over)
        self.changed(save=False)

    def show_out(self, player: Player, reason: Departure) -> None:
        self.seating.withdraw(player)
        player.table = None
        player.peer.send(LeftTable(reason))
        self._on_exit(player)

    def renamed(self, player: Player) -> None:
        """A seat keeps its name once cards are dealt."""
        number = self.seating.seat_of(player)
        if number is not None and self.header.started is None:
            self.seating.rename(number, player.name)
        self.changed()

    def start(self) -> None:
        """Deal to the seats that are taken."""
        self.seating.reorder([number for number, seat in enumerate(self.header.seats) if seat])
        self.header.started = int(self.services.date())
        self.director = None
        log.info("table %s: %s game %s starts", self.code, self.header.setup.game, self.header.id)
        self._save(then=self._deal)

    def vote_for_rematch(self, number: int) -> None:
        self._rematch_votes.add(number)
        if not self._rematch_alarm.is_set:
            self._rematch_alarm.set(REMATCH_SECONDS, self._rematch)
        self.changed(save=False)

    def changed(self, save: bool = True) -> None:
        """After anything but a move: store it, tell everyone, and halt or resume play to suit."""
        if self.closed:
            return
        if save:
            self._save()
        seating = self.seating
        if not seating.present and all(seat.left for _, seat in seating.people()):
            self.close()
            return
        if self.status == "over" and seating.present and self._rematch_votes >= set(seating.present):
            self._rematch()
            return
        self._mind_the_absent()
        self._tell_everyone()
        if self.director:
            self.director.adjust(bool(seating.present) and not self.paused and not self._gathering)
        self._on_change(self)

    def halt(self) -> None:
        """Stop every timer and bot, leaving the stored game as it is."""
        self.closed = True
        self._abandon_alarm.cancel()
        self._rematch_alarm.cancel()
        self.seating.end_graces()
        if self.director:
            self.director.adjust(False)

    def close(self, reason: Departure = "closed") -> None:
        if self.closed:
            return
        self.halt()
        log.info("table %s is put away", self.code)
        if reason != "conflict":
            self.write_queue.write(games.put_away, self.header.id, then=lambda: self._on_change(self))
        self._on_change(self)
        for _, player in list(self.seating.audience()):
            self.show_out(player, reason)

    def _direct(self, moves: list[object]) -> Director:
        for level in {self.seating.level_at(number) for number in self.seating.bots()}:
            self.services.bot_pool.warm(self.header.setup.game, str(level))
        kind = RaceDirector if self.is_race else TurnDirector
        return kind(Match(self.header, moves, self.write_queue), self.seating, self.services, self._ended)

    def _deal(self) -> None:
        if self.closed:
            return
        self.director = director = self._direct([])
        self.changed(save=False)
        for seat, player in self.seating.audience():
            player.peer.send(director.update(seat, None))

    def _ended(self) -> None:
        log.info("table %s: game %s is over", self.code, self.header.id)
        self.changed(save=False)

    def _rematch(self) -> None:
        self._rematch_alarm.cancel()
        seating, votes = self.seating, self._rematch_votes & set(self.seating.present)
        self._rematch_votes = set()
        if not votes:
            return
        for number, _ in seating.people():
            if number not in votes:
                if player := seating.present.get(number):
                    seating.watchers.append(player)
                seating.clear(number)
                seating.add_bot(number, self.header.setup.level)
        seating.reorder([*range(1, len(self.header.seats)), 0])  # so that someone else starts
        self.header.id, self.header.seed = codes.game_id(), str(self.services.new_seed())
        self.start()

    def _greet(self, player: Player, deed: str) -> None:
        player.table = self
        log.info("table %s: %s %s", self.code, player.name, deed)
        number = self.seating.seat_of(player)
        self.changed(save=number is not None)
        if self.director:
            player.peer.send(self.director.update(number, None))

    def _mind_the_absent(self) -> None:
        seating, limits = self.seating, self.services.limits
        self._gathering &= bool(seating.awaited())
        if seating.present:
            self._abandon_alarm.cancel()
            for number in seating.awaited():
                seating.start_grace(number, limits.grace_seconds, self._grace_over)
            return
        if self.status == "playing":
            seating.end_graces()
        if not self._abandon_alarm.is_set:
            self._abandon_alarm.set(limits.abandon_seconds, self.close)

    def _grace_over(self, number: int) -> None:
        if self.header.started is None:
            self.seating.clear(number)
        else:
            self.seating.covered.add(number)
            if self.status == "over":
                self.seating.seat(number).left = True
            else:
                log.info("table %s: a bot plays seat %d", self.code, number + 1)
        self.changed()

    def _tell_everyone(self) -> None:
        seats = self.seating.views(self._rematch_votes)
        watchers = tuple(watcher.name for watcher in self.seating.watchers)
        for number, player in self.seating.audience():
            view = TableView(
                code=self.code,
                game_id=self.header.id,
                setup=self.header.setup,
                status=self.status,
                seats=seats,
                you=number,
                creator=self.seating.creator,
                watchers=watchers,
                rejoin_code=None if number is None else self.seating.seat(number).rejoin_code,
                paused=self.paused or self._gathering,
                unsaved=self.write_queue.failing,
            )
            player.peer.send(view)

    def _save(self, then: Callable[[], None] | None = None) -> None:
        # A copy, because the store's thread reads it later.
        self.write_queue.write(
            games.save_header, copy.deepcopy(self.header), self.services.store.process_lock, then=then
        )

    def _fault(self, error: Exception) -> None:
        log.error("table %s cannot go on: %r", self.code, error)
        self.close("conflict" if isinstance(error, ConflictError) else "fault")
