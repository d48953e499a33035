"""Whatever keeps a game moving: it takes the players' moves, runs the bots and minds the time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from cardtable.net.protocol.intents import GameIntent
from cardtable.net.protocol.messages import Update
from cardtable.net.table.match import Match
from cardtable.net.table.seating import Seating
from cardtable.net.table.services import Services


class Director(ABC):
    def __init__(
        self, match: Match, seating: Seating, services: Services, on_end: Callable[[], None]
    ) -> None:
        self.match = match
        self.seating = seating
        self.services = services
        self.running = False
        self._on_end = on_end

    @abstractmethod
    def adjust(self, running: bool) -> None:
        """The seats or the pace may have changed, and play may have been halted or resumed."""

    @abstractmethod
    def receive(self, seat: int, intent: GameIntent) -> None: ...

    @abstractmethod
    def update(self, seat: int | None, events: Sequence[Any] | None) -> Update: ...

    def links_changed(self) -> None:  # noqa: B027 - only a race cares
        """Someone's round trip was measured again."""

    def announce(self, events: Sequence[Any]) -> None:
        for seat, player in self.seating.audience():
            player.peer.send(self.update(seat, events))
        if self.match.outcome:
            self._on_end()
