"""A table's life: people come and go, a game starts, ends and is played again."""

import logging
from typing import Protocol

from cardtable.net.clock import Alarm
from cardtable.net.pacing import Allowance
from cardtable.net.protocol.features import WHOLE_LOG
from cardtable.net.protocol.messages import Departure, LeftTable, Refused, Status, TableSummary, TableView
from cardtable.net.store import ConflictError
from cardtable.net.store.game_header import GameHeader
from cardtable.net.table import codes
from cardtable.net.table.guard import Guard
from cardtable.net.table.people.announcer import Announcer
from cardtable.net.table.people.chat import Chat
from cardtable.net.table.people.consent import Consent
from cardtable.net.table.people.player import Player
from cardtable.net.table.people.removals import Removals
from cardtable.net.table.people.seating import Seating
from cardtable.net.table.play.director import Director
from cardtable.net.table.play.directors import director_of
from cardtable.net.table.play.match import HISTORY_EVENTS, RECAP_EVENTS, Match, Progress
from cardtable.net.table.services import Services
from cardtable.net.table.write_queue import Then, WriteQueue

REMATCH_SECONDS = 30  # from the first vote; whoever has not voted by then watches
WHOLE_LOGS = (12, 12)  # so many in so many seconds for players, and as many for spectators

log = logging.getLogger("cardtable")


class Room(Protocol):
    """The lobby, as a table sees it."""

    def table_changed(self, table: "Table") -> None: ...

    def arrived(self, player: Player, table: "Table") -> None: ...

    def departed(self, player: Player) -> None: ...


class Table:
    def __init__(
        self, header: GameHeader, progress: Progress | None, services: Services, room: Room, address: str
    ) -> None:
        """`progress` is that of a game that comes back from disk. The table counts against `address`."""
        self.header = header
        self.services = services
        self.address = address
        self.guard = guard = Guard(services.clock, self.fault)
        self.seating = Seating(header, guard)
        self.removals = Removals(header)
        self.chat = Chat(self.seating, guard)
        self.consent = Consent(self.seating, guard, services.limits.consent_seconds, self._tell_soon)
        self.write_queue = WriteQueue(services.store, services.clock, self)
        self.paused = False
        self.closed = False
        self.opened_at = self.last_attended = guard.time()
        self.director = self._direct(progress) if progress else None
        self._room = room
        self._announcer = Announcer(self.seating, self.consent, guard, self._public_view)
        self._whole_logs = Allowance(*WHOLE_LOGS, guard)
        # A table that comes back from disk holds still until its players are back too.
        self._gathering = self.director is not None
        self._rematch_votes: set[int] = set()
        self._rematch_alarm = Alarm(guard)
        self._abandon_alarm = Alarm(guard)
        self._abandon_alarm.set(services.limits.abandon_seconds, self.close)

    @property
    def code(self) -> str:
        return self.header.code

    @property
    def real_time(self) -> bool:
        return director_of(self.header.setup.game).real_time

    @property
    def status(self) -> Status:
        if self.director is None:
            return "waiting"
        return "over" if self.director.match.outcome else "playing"

    def summary(self) -> TableSummary:
        names = tuple(seat.name for _, seat in self.seating.people())
        bots, seats = len(self.seating.bots()), len(self.header.seats)
        return TableSummary(self.code, self.header.setup.game, self.status, names, bots, seats)

    def greet(self, player: Player, deed: str) -> None:
        """They have just been given a seat, or a place to watch from."""
        log.info("table %s: %s %s", self.code, player.name, deed)
        self._room.arrived(player, self)
        number = self.seating.seat_of(player)
        if number is None:
            self._announcer.tell(player)
            self._announcer.watchers_news.request()
        else:
            self.changed(newcomer=player)
        if self.director and not self.closed:
            whole = WHOLE_LOG in player.understands and self._whole_logs.take(
                "" if number is None else "seat"
            )
            events = self.director.match.history[-(HISTORY_EVENTS if whole else RECAP_EVENTS) :]
            player.peer.send(self.director.update(number, events, recap=True))

    def leave(self, player: Player) -> None:
        """On purpose. In a game the seat stays theirs, with a bot in it."""
        number = self.seating.seat_of(player)
        self.show_out(player, "left")
        if number is None:
            return
        if self.header.started is None:
            self.seating.clear(number)
        else:
            self.seating.seat(number).left = True
            self.seating.covered.add(number)
        self.changed()

    def drop(self, player: Player, reason: Departure | None = None) -> None:
        """Their link is gone; their seat waits for them."""
        number = self.seating.seat_of(player)
        self.show_out(player, reason)
        if number is None:
            return
        if self.status != "playing":
            self.seating.start_grace(number, self.services.limits.grace_seconds, self._grace_over)
        self.changed()

    def show_out(self, player: Player, reason: Departure | None) -> None:
        watching = self.seating.seat_of(player) is None
        self.seating.withdraw(player)
        self._announcer.forget(player)
        if reason:
            player.peer.send(LeftTable(reason))
        self._room.departed(player)
        if not watching:
            self.last_attended = self.guard.time()
        elif not self.closed:
            self.consent.withdraw(player)
            self._announcer.watchers_news.request()

    def renamed(self, player: Player) -> None:
        """A seat keeps its name once cards are dealt."""
        number = self.seating.seat_of(player)
        if number is None:
            self._announcer.watchers_news.request()
        elif self.header.started is None:
            self.seating.rename(number, player.name)
            self.changed()

    def start(self) -> None:
        """Deal to the seats that are taken."""
        header = self.header
        self.consent.lapse()
        self.seating.reorder([number for number, seat in enumerate(header.seats) if seat])
        for _, seat in self.seating.people():
            seat.seen_by = []
        header.started, header.time_left, header.counted_from = int(self.services.date()), None, 0
        self.director = None
        log.info("table %s: %s game %s starts", self.code, header.setup.game, header.id)
        self.write_queue.save_header(header, then=self._deal)

    def vote_for_rematch(self, number: int) -> None:
        self._rematch_votes.add(number)
        if not self._rematch_alarm.is_set:
            self._rematch_alarm.set(REMATCH_SECONDS, self._rematch)
        self.changed()

    def changed(self, urgent: bool = False, newcomer: Player | None = None) -> None:
        """After anything but a move: store it, tell everyone, and halt or resume play to suit."""
        if self.closed:
            return
        self.consent.review()
        self.save()
        seating = self.seating
        if not seating.present and all(seat.left for _, seat in seating.people()):
            self.close()
            return
        if self.status == "over" and seating.present and self._rematch_votes >= set(seating.present):
            self._rematch()
            return
        self._mind_the_absent()
        if newcomer:
            self._announcer.tell(newcomer)
        if urgent:
            self._announcer.tell_everyone()
        else:
            self._tell_soon()
        if self.director:
            self.director.adjust(bool(seating.present) and not self.paused and not self._gathering)
        self._room.table_changed(self)

    def save(self) -> None:
        self.write_queue.save_header(self.header)

    def moved(self) -> None:
        assert self.director
        match, most = self.director.match, self.director.most_moves(self.services.limits)
        if match.outcome:
            log.info("table %s: game %s is over", self.code, self.header.id)
            self.consent.lapse()
            self.changed(urgent=True)
        elif match.position - (self.header.counted_from or 0) >= most:
            for _, player in self.seating.audience():
                player.peer.send(Refused("game_too_long", str(most)))
            self.close()

    def halt(self) -> None:
        """Stop every timer and bot, leaving the game open in the store."""
        self.closed = True
        if director := self.director:
            self.guard.run(lambda: director.adjust(False))
        self.guard.stop()

    def close(self, reason: Departure = "closed") -> None:
        if self.closed:
            return
        self.halt()
        log.info("table %s is put away", self.code)
        if reason != "conflict":
            self.write_queue.put_away(self.header.id)
        self._room.table_changed(self)
        for _, player in list(self.seating.audience()):
            self.show_out(player, reason)
        self.consent.lapse()

    def fault(self, error: Exception) -> None:
        """Every move that was announced is stored. Nothing that the fault may have left half done is."""
        conflict = isinstance(error, ConflictError)
        log.error("table %s cannot go on: %r", self.code, error, exc_info=None if conflict else error)
        self.guard.stop()
        self.close("conflict" if conflict else "fault")
        self._room.table_changed(self)

    def written(self, then: Then | None) -> None:
        if self.closed:
            self._room.table_changed(self)
        elif then:
            self.guard.run(then)

    def saving_changed(self) -> None:
        self.written(self._announcer.tell_everyone)

    def _direct(self, progress: Progress) -> Director:
        for level in {self.seating.level_at(number) for number in self.seating.bots()}:
            self.services.bot_pool.warm(self.header.setup.game, str(level))
        return director_of(self.header.setup.game)(Match(self.header, progress, self.write_queue), self)

    def _deal(self) -> None:
        self.director = director = self._direct(Progress.dealt(self.header))
        self.changed(urgent=True)
        for seat, player in self.seating.audience():
            player.peer.send(director.update(seat, (), recap=True))

    def _rematch(self) -> None:
        self._rematch_alarm.cancel()
        votes, self._rematch_votes = self._rematch_votes & set(self.seating.present), set()
        if votes:
            self.seating.seat_again(votes)
            self.header.id, self.header.seed = codes.game_id(), str(self.services.new_seed())
            self.start()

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

    def _tell_soon(self) -> None:
        if self.services.place == "solo":
            self._announcer.tell_everyone()
        elif not self.closed:
            self._announcer.players_news.request()

    def _public_view(self) -> TableView:
        watchers = self.seating.watchers
        return TableView(
            code=self.code,
            game_id=self.header.id,
            setup=self.header.setup,
            status=self.status,
            seats=self.seating.views(self._rematch_votes, self.services.speakers.of),
            you=None,
            creator=self.seating.creator,
            watchers=tuple(watcher.name for watcher in watchers),
            paused=self.paused or self._gathering,
            unsaved=self.write_queue.failing,
            watcher_speakers=tuple(watcher.speaker for watcher in watchers),
        )
