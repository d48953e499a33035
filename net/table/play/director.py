"""Whatever keeps a game moving: it takes the players' moves, runs the bots and minds the time."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

from cardtable.net.limits import Limits
from cardtable.net.protocol.intents import GameIntent
from cardtable.net.protocol.messages import Update
from cardtable.net.table.guard import Guard
from cardtable.net.table.people.seating import Seating
from cardtable.net.table.play.match import Match
from cardtable.net.table.services import Services


class Venue(Protocol):
    """The table, as its director sees it."""

    address: str
    guard: Guard  # the director's only clock, and its only way to start a task
    seating: Seating
    services: Services

    def save(self) -> None:
        """The header has changed."""

    def moved(self) -> None:
        """Everyone has been told where the game stands."""


class Director(ABC):
    real_time: ClassVar[bool] = False  # its players' round trips matter, and are measured often

    def __init__(self, match: Match, venue: Venue) -> None:
        self.match = match
        self.venue = venue
        self.seating = venue.seating
        self.services = venue.services
        self.clock = venue.guard
        self.running = False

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

    def announce(self, events: Sequence[Any]) -> None:
        for seat, player in self.seating.present.items():
            player.peer.send(self.update(seat, events))
        if self.seating.watchers:
            public = self.update(None, events)
            for watcher in self.seating.watchers:
                watcher.peer.send(public)
        self.venue.moved()
