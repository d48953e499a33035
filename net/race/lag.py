"""What pings show of a player's line, and how much delay the referee therefore allows it."""

from collections import deque
from statistics import median
from typing import NamedTuple

SLACK_MS = 30.0  # for jitter, and for the app to paint a beat and pass on a key
MAX_ALLOWANCE_MS = 500.0
REFUNDED_MS = int(MAX_ALLOWANCE_MS - SLACK_MS)  # the longest round trip that costs its player nothing
MEDIAN_PINGS = 15
SPREAD_PINGS = 200  # two minutes of a race, in which a line that loses 2% of its packets delays about eight
LATE_MS = 50  # beyond the median: more than jitter or a busy moment explains


class Lag(NamedTuple):
    """In milliseconds."""

    round_trip: float = 0.0
    spread: float = 0.0  # how much longer a late packet takes; 0 on a steady line

    @property
    def steady_allowance(self) -> float:
        return min(self.round_trip + SLACK_MS, MAX_ALLOWANCE_MS)

    @property
    def allowance(self) -> float:
        return min(self.round_trip + SLACK_MS + self.spread, MAX_ALLOWANCE_MS)

    @property
    def extra(self) -> float:
        """The part of the allowance that a steady line would not get."""
        return self.allowance - self.steady_allowance


class LagMeter:
    """A lost packet needs no count of its own: TCP sends it again, and so its ping is a late one."""

    def __init__(self) -> None:
        self._latest: deque[float] = deque(maxlen=MEDIAN_PINGS)
        self._late: deque[float] = deque(maxlen=SPREAD_PINGS)  # 0 for each ping that was on time

    def measure(self, ping_ms: float) -> Lag:
        """Takes one more ping, and returns the lag as it now stands."""
        self._latest.append(ping_ms)
        usual = median(self._latest)
        # Late both then and now, so that a line which only changes its length stays steady.
        self._late.append(ping_ms if ping_ms > usual + LATE_MS else 0)
        # Only one ping is out at a time, so leaving out the slowest forgives a single stall.
        spread = max(sorted(self._late)[:-1], default=0) - usual
        return Lag(usual, spread if spread > LATE_MS else 0)
