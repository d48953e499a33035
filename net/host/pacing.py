"""Spreads out what one address starts, so that coming and going in a loop cannot take the processor."""

from cardtable.net.clock import Clock


class Pacing:
    """So many at once, then so many a second. Nobody is refused: they wait, for `longest` seconds at most."""

    def __init__(self, at_once: float, per_second: float, longest: float, clock: Clock) -> None:
        self._gap = 1 / per_second
        self._credit = max(at_once, 1) * self._gap
        self._longest = longest
        self._clock = clock
        self._paid_by: dict[str, float] = {}  # when each address will have made up for what it has started

    def delay(self, address: str) -> float:
        """Counts one more start, and says how long it must wait."""
        now = self._clock.time()
        if address not in self._paid_by:
            self._clock.call_later(self._gap, lambda: self._forget(address))
        owed = min(max(self._paid_by.get(address, now) - now, 0) + self._gap, self._credit + self._longest)
        self._paid_by[address] = now + owed
        return max(owed - self._credit, 0)

    def _forget(self, address: str) -> None:
        if (left := self._paid_by[address] - self._clock.time()) > 0:
            self._clock.call_later(left, lambda: self._forget(address))
        else:
            del self._paid_by[address]
