"""A slow game's clock. The deadline is a stored time, so it runs whether or not the table is open."""

from collections.abc import Callable

from cardtable.net.clock import Alarm, Clock
from cardtable.net.table.play.books import Books
from cardtable.net.table.services import Services

MISSES_TO_CONCEDE = 3  # deadlines in a row


class Deadline:
    """It stands in for a TurnClock."""

    def __init__(self, books: Books, services: Services, clock: Clock, ring: Callable[[], None]) -> None:
        self._books = books
        self._uptime = services.uptime
        self._ring = ring
        self._alarm = Alarm(clock)

    @property
    def left_ms(self) -> int | None:
        return self._alarm.left_ms

    def run(self, _position: int) -> None:
        if turn := self._books.turn:
            self._alarm.set(self._uptime.until(turn.due), self._ring)

    def stop(self) -> None:
        self._alarm.cancel()

    hold = stop
