"""The time that is left for a decision. It belongs to the position, so no player can reset it."""

from collections.abc import Callable

from cardtable.net.clock import Alarm, Clock
from cardtable.net.store.game_header import GameHeader, TimeLeft

NOTE_SECONDS = 5  # the most that a player gains if the host is killed


class TurnClock:
    def __init__(
        self, header: GameHeader, clock: Clock, save: Callable[[], None], ring: Callable[[], None]
    ) -> None:
        self._header = header
        self._clock = clock
        self._save = save
        self._ring = ring
        self._alarm = Alarm(clock)
        self._position = 0
        self._deadline: float | None = None

    @property
    def left_ms(self) -> int | None:
        """None unless it is running."""
        return None if self._deadline is None else max(0, round(1000 * (self._deadline - self._clock.time())))

    def run(self, position: int) -> None:
        seconds: float = self._header.setup.turn_seconds
        if not seconds or (self._deadline is not None and position == self._position):
            return
        if (noted := self._header.time_left) and noted.position == position:
            seconds = min(seconds, noted.ms / 1000)
        self._position, self._deadline = position, self._clock.time() + seconds
        self._wait()

    def hold(self) -> None:
        """Until `run` is called for the same position, here or after a restart."""
        self._note()
        self.stop()

    def stop(self) -> None:
        self._deadline = None
        self._alarm.cancel()

    def _wait(self) -> None:
        left = (self.left_ms or 0) / 1000
        self._alarm.set(min(left, NOTE_SECONDS), self._ring if left <= NOTE_SECONDS else self._tick)

    def _tick(self) -> None:
        self._note()
        self._wait()

    def _note(self) -> None:
        if (left_ms := self.left_ms) is not None:
            self._header.time_left = TimeLeft(self._position, left_ms)
            self._save()
