"""Whatever keeps a game moving: it takes the players' moves, runs the bots and minds the time."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

from cardtable.net.limits import Limits
from cardtable.net.protocol.features import SLOW_GAMES
from cardtable.net.protocol.intents import GameIntent
from cardtable.net.protocol.messages import Missed, Update
from cardtable.net.store.move_log import Maker
from cardtable.net.table.guard import Guard
from cardtable.net.table.people.announcer import Announcer
from cardtable.net.table.people.player import Player
from cardtable.net.table.people.seating import Seating
from cardtable.net.table.play.match import RECAP_EVENTS, Match
from cardtable.net.table.services import Services


class Venue(Protocol):
    """The table, as its director sees it."""

    address: str
    announcer: Announcer
    guard: Guard  # the director's only clock, and its only way to start a task
    seating: Seating
    services: Services

    def save(self) -> None:
        """The header has changed."""

    def changed(self) -> None:
        """So has something that everyone is shown."""

    def moved(self) -> None:
        """Everyone has been told where the game stands."""


class Director(ABC):
    real_time: ClassVar[bool] = False  # its players' round trips matter, and are measured often
    lead_in_seconds: ClassVar[float] = 0  # from when play starts or resumes to the first move

    def __init__(self, match: Match, venue: Venue) -> None:
        self.match = match
        self.venue = venue
        self.seating = venue.seating
        self.services = venue.services
        self.clock = venue.guard
        self.running = False

    @property
    def at_rest(self) -> bool:
        """Whether nothing will happen until a person moves, or their time runs out."""
        return False

    @staticmethod
    def most_moves(limits: Limits) -> int:
        return limits.moves_per_game

    @abstractmethod
    def adjust(self, running: bool) -> None:
        """The seats or the pace may have changed, and play may have been halted or resumed."""

    @abstractmethod
    def receive(self, seat: int, intent: GameIntent) -> None: ...

    @abstractmethod
    def update(self, seat: int | None, events: Sequence[Any], recap: bool = False) -> Update: ...

    def links_changed(self) -> None:  # noqa: B027 - it matters only in real time
        """A player's round trip was measured again."""

    def announce(self, events: Sequence[Any], recap: bool = False) -> None:
        for seat, player in self.seating.present.items():
            player.peer.send(self.update(seat, events, recap))
            self._note_seen(seat)
        if self.seating.watchers:
            public = self.update(None, events, recap)
            for watcher in self.seating.watchers:
                watcher.peer.send(public)
        self.venue.moved()

    def recap(self, player: Player) -> None:
        """The game so far, for someone who has just arrived."""
        seat, progress = self.seating.seat_of(player), self.match.progress
        events = progress.history[0 if self.venue.announcer.may_send_whole_log(player) else -RECAP_EVENTS :]
        if seat is not None and self.seating.header.setup.turn_days:
            missed = progress.events - self.seating.seat(seat).seen
            if missed > 0 and SLOW_GAMES in player.understands:
                player.peer.send(Missed(missed))
            self._note_seen(seat)
            self.venue.save()
        player.peer.send(self.update(seat, events, recap=True))

    def concede(self, seat: int, maker: Maker) -> None:
        def stored() -> None:
            self.seating.conceded = self.match.progress.conceded
            self.venue.announcer.report("conceded", seat)
            self._conceded()
            self.venue.changed()

        def write() -> None:
            if seat not in self.match.progress.conceded:
                self.match.concede(seat, maker, stored)
                self.adjust(self.running)

        self.match.when_idle(write)

    def take_back(self, seat: int, turn: int) -> None:
        """That seat's latest turn, if it is still the one that began after so many moves."""

        def stored() -> None:
            for _, other in self.seating.people():
                other.seen = min(other.seen, self.match.progress.events)
            self._taken_back()
            self.announce(self.match.history, recap=True)
            self.venue.announcer.report("took_back", seat)
            self.venue.changed()

        def write() -> None:
            if self.match.progress.latest_turn(seat) == turn:
                self.match.take_back(seat, stored)
                self.adjust(self.running)

        self.match.when_idle(write)

    def maker_at(self, seat: int) -> Maker:
        return "bot" if self.seating.seat(seat).bot else "cover" if self.seating.bot_at(seat) else "player"

    @abstractmethod
    def _conceded(self) -> None:
        """The position's number has changed, and the game may be over."""

    def _taken_back(self) -> None:  # noqa: B027 - only a game of turns has them
        """The position is an earlier one, which is about to be announced."""

    def _note_seen(self, seat: int) -> None:
        if self.seating.header.setup.turn_days:
            own = self.seating.seat(seat)
            own.seen, own.saw_end = self.match.progress.events, bool(self.match.outcome)
