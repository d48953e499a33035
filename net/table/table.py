"""A table's life: people come and go, and games are dealt one after another."""

import logging
from typing import Protocol

from cardtable.net.protocol.club_messages import RatingsChanged
from cardtable.net.protocol.features import CLUB
from cardtable.net.protocol.messages import Departure, LeftTable, Refused, Status
from cardtable.net.store import ConflictError, StoredGame
from cardtable.net.store.game_header import GameHeader
from cardtable.net.table.dealer import Dealer
from cardtable.net.table.guard import Guard
from cardtable.net.table.people import lineup
from cardtable.net.table.people.absences import Absences
from cardtable.net.table.people.announcer import Announcer
from cardtable.net.table.people.chat import Chat
from cardtable.net.table.people.consent import Consent
from cardtable.net.table.people.player import Player
from cardtable.net.table.people.removals import Removals
from cardtable.net.table.people.seating import Seating
from cardtable.net.table.play.books import Books
from cardtable.net.table.play.director import Director
from cardtable.net.table.play.directors import director_of
from cardtable.net.table.play.hold import Hold
from cardtable.net.table.play.match import Match
from cardtable.net.table.play.progress import Progress
from cardtable.net.table.play.take_backs import TakeBacks
from cardtable.net.table.services import Services
from cardtable.net.table.table_view import TableViews
from cardtable.net.table.write_queue import Then, WriteQueue

log = logging.getLogger("cardtable")


class Room(Protocol):
    """The lobby, as a table sees it."""

    def table_changed(self, table: "Table") -> None: ...

    def table_saved(self, table: "Table") -> None:
        """The store has caught up with it."""

    def arrived(self, player: Player, table: "Table") -> None: ...

    def departed(self, player: Player) -> None: ...

    def allow_slow_table(self, creator: Player) -> None:
        """Raises RefusalError."""


class Table:
    def __init__(self, header: GameHeader, services: Services, room: Room, address: str) -> None:
        """The table counts against `address`."""
        self.header = header
        self.services = services
        self.room = room
        self.address = address
        self.closed = False
        self.director: Director | None = None
        self.guard = guard = Guard(services.clock, self.fault)
        self.opened_at = self.last_attended = guard.time()
        self.seating = seating = Seating(header, guard)
        self.write_queue = WriteQueue(services.store, services.clock, self, services.speakers.of(address))
        self.books = Books(seating, services, self.write_queue)
        self.removals = Removals(header)
        self.chat = Chat(seating, guard, services.speakers, self.save)
        self.consent = Consent(seating, guard, services.limits.consent_seconds, self._tell_soon)
        self.take_backs = TakeBacks(seating, guard, services.limits.consent_seconds, self._tell_soon)
        self.hold = Hold(seating, guard, self.changed)
        self.dealer = Dealer(seating, services, guard)
        self.absences = Absences(seating, guard, services.limits, self.changed, self.close)
        self.announcer = Announcer(seating, guard, TableViews(self))

    @property
    def code(self) -> str:
        return self.header.code

    @property
    def real_time(self) -> bool:
        return director_of(self.header.setup.game).real_time

    @property
    def slow(self) -> bool:
        return bool(self.header.setup.turn_days)

    @property
    def status(self) -> Status:
        if self.director is None:
            return "waiting"
        return "over" if self.director.match.outcome else "playing"

    @property
    def between_games(self) -> bool:
        return self.header.started is None or self.status == "over"

    def take_up(self, stored: StoredGame, progress: Progress | None) -> None:
        """Where it was when it was put away."""
        self.books.take_up(stored)
        if progress:
            self._direct(progress)

    def greet(self, player: Player, deed: str) -> None:
        """They have just been given a seat, or a place to watch from."""
        log.info("table %s: %s %s", self.code, player.name, deed)
        self.room.arrived(player, self)
        number, director = self.seating.seat_of(player), self.director
        if number is None and not self.slow:
            self.announcer.tell(player)
            self.announcer.watchers_news.request()
        else:
            self.changed(newcomer=player)
        if director and director is self.director and not self.closed:
            director.recap(player)
        if number is not None and not self.closed:
            self.chat.deliver_unread(number, player)

    def leave(self, player: Player, reason: Departure | None = "left", on_purpose: bool = True) -> None:
        number = self.seating.seat_of(player)
        self.show_out(player, reason)
        if number is None:
            self._close_if_empty()
        else:
            self.absences.departed(number, self.status, on_purpose, paused=self.hold.paused_by is not None)
            self.changed()

    def drop(self, player: Player, reason: Departure | None = None) -> None:
        """Their link is gone; their seat waits for them."""
        self.leave(player, reason, on_purpose=False)

    def show_out(self, player: Player, reason: Departure | None) -> None:
        watching = self.seating.seat_of(player) is None
        self.seating.withdraw(player)
        self.announcer.forget(player)
        if reason:
            player.peer.send(LeftTable(reason))
        self.room.departed(player)
        if not watching:
            self.last_attended = self.guard.time()
        elif not self.closed:
            self.consent.withdraw(player)
            self.announcer.watchers_news.request()

    def renamed(self, player: Player) -> None:
        """A seat keeps its name once cards are dealt."""
        number = self.seating.seat_of(player)
        if number is None:
            self.announcer.watchers_news.request()
        elif self.header.started is None:
            self.seating.rename(number, player.name)
            self.changed()

    def clear_for_next_game(self) -> None:
        self.dealer.wait_for_creator()
        if self.status == "over":
            self.director = None
            lineup.for_next_game(self.seating, self.services.new_seed())
            self.dealer.show_rung()

    def vote_for_rematch(self, number: int) -> None:
        self.dealer.vote(number, deal_anyway=lambda: self.start(None) if self.seating.present else None)
        if self.dealer.all_want_a_rematch:
            self.start(self.seating.present[number])
        else:
            self.changed()

    def start(self, by: Player | None) -> None:
        def deal() -> None:
            self._direct(Progress(self.header))
            if self.real_time:
                self.hold.check_ready(self.seating.seat_of(by) if by else None)
            self.changed(urgent=True)
            assert self.director
            self.director.announce((), recap=True)

        self.clear_for_next_game()
        self.consent.poll.lapse()
        log.info("table %s: %s game %s starts", self.code, self.header.setup.game, self.header.id)
        self.dealer.prepare(self.books.evening.games, lambda: self.write_queue.save_header(self.header, deal))

    def changed(self, urgent: bool = False, newcomer: Player | None = None) -> None:
        """After anything but a move: store it, tell everyone, and halt or resume play to suit."""
        if self.closed:
            return
        self.consent.poll.review()
        self.absences.review(self.status)
        self.save()
        if self.between_games and self.dealer.should_deal:
            self.start(None)
            return
        self.hold.review()
        attended = self.slow or (bool(self.seating.present) and not self.absences.gathering)
        running = attended and not self.hold.holds
        if director := self.director:
            self.take_backs.review(director)
            if running and not director.running and not director.match.outcome:
                self.hold.count_down(director.lead_in_seconds)
        if newcomer:
            self.announcer.tell(newcomer)
        if urgent:
            self.announcer.tell_everyone()
        else:
            self._tell_soon()
        if director:
            director.adjust(running)
        self.room.table_changed(self)
        self._close_if_empty()

    def save(self) -> None:
        self.write_queue.save_header(self.header)

    def moved(self) -> None:
        assert self.director
        match, most = self.director.match, self.director.most_moves(self.services.limits)
        self.take_backs.review(self.director)
        if match.outcome:
            log.info("table %s: game %s is over", self.code, self.header.id)
            self.consent.poll.lapse()
            self.hold.lift()
            self.dealer.tune_bots(self.changed)
            self.changed(urgent=True)
            # A seat that changed hands moves the rating of whoever left it.
            if changes := tuple(
                c for c in self.books.rating_changes if not self.seating.seat(c.seat).dealt_to
            ):
                self.announcer.send_all(RatingsChanged(self.header.id, changes), CLUB)
        elif match.position - (self.header.counted_from or 0) >= most:
            self.announcer.send_all(Refused("game_too_long", str(most)))
            self.close()
        elif self.slow:
            self._close_if_empty()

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
            self.books.put_away(in_play=not self.between_games)
        self.room.table_changed(self)
        for _, player in list(self.seating.audience()):
            self.show_out(player, reason)
        self.consent.poll.lapse()

    def fault(self, error: Exception) -> None:
        """Every move that was announced is stored. Nothing that the fault may have left half done is."""
        conflict = isinstance(error, ConflictError)
        log.error("table %s cannot go on: %r", self.code, error, exc_info=None if conflict else error)
        self.guard.stop()
        self.close("conflict" if conflict else "fault")
        self.room.table_changed(self)

    def written(self, then: Then | None) -> None:
        if self.closed:
            self.room.table_changed(self)
        elif then:
            self.guard.run(then)
        if not self.write_queue.busy:
            self.room.table_saved(self)

    def saving_changed(self) -> None:
        self.written(self.announcer.tell_everyone)

    def _direct(self, progress: Progress) -> None:
        for bot in set(filter(None, map(self.seating.bot_at, self.seating.bots()))):
            self.services.bot_pool.warm(self.header.setup.game, bot)
        self.seating.conceded = progress.conceded
        self.books.start_turn(progress)
        self.director = director_of(self.header.setup.game)(Match(progress, self.books), self)

    def _close_if_empty(self) -> None:
        """A slow game needs no table while it waits for someone to move."""
        seating = self.seating
        if seating.present or (seating.watchers and (self.between_games or self.slow)):
            return
        if self.director and self.director.match.has_backlog:
            return
        at_rest = self.between_games or (self.director is not None and self.director.at_rest)
        if at_rest if self.slow else all(seat.left for _, seat in seating.people()):
            self.close()

    def _tell_soon(self) -> None:
        if self.services.place == "solo":
            self.announcer.tell_everyone()
        elif not self.closed:
            self.announcer.players_news.request()
