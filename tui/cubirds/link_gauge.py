"""How far away the terminal is. The host measures that only for a race, so this table asks for itself."""

from collections import deque
from collections.abc import Callable

ASK_EVERY_SECONDS = 5
SAMPLES = 2  # of which the best counts, so that one hiccup is not a slow link


class LinkGauge:
    """Times are in seconds, on the clock that stamps the terminal's input."""

    def __init__(self, ask: Callable[[], None]) -> None:
        self._ask = ask
        self._asked_at: float | None = None
        self._waiting = False
        self._trips: deque[float] = deque(maxlen=SAMPLES)

    @property
    def round_trip_ms(self) -> float:
        return 1000 * min(self._trips, default=0)

    def measure(self, now: float) -> None:
        """A terminal that has not answered is not asked again."""
        if not self._waiting and (self._asked_at is None or now - self._asked_at >= ASK_EVERY_SECONDS):
            self._asked_at, self._waiting = now, True
            self._ask()

    def answered(self, now: float) -> None:
        if self._waiting and self._asked_at is not None:
            self._waiting = False
            self._trips.append(now - self._asked_at)
