"""Time, as the lobby and its tables see it. An event loop is a Clock; tests pass a fake one."""

from collections.abc import Callable
from typing import Protocol

DAY_SECONDS = 86_400


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer: ...


class Alarm:
    """One timer at a time: setting it again replaces the last."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._timer: Timer | None = None
        self._due = 0.0

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    @property
    def left_ms(self) -> int | None:
        return max(0, round(1000 * (self._due - self._clock.time()))) if self._timer else None

    def set(self, delay: float, callback: Callable[[], object]) -> None:
        def ring() -> None:
            self._timer = None
            callback()

        self.cancel()
        self._due = self._clock.time() + delay
        self._timer = self._clock.call_later(max(delay, 0), ring)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None


class Uptime:
    """Seconds for which a host has run, over all its starts. Deadlines are in these, so downtime is free."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._zero = clock.time()

    def resume(self, seconds: int) -> None:
        self._zero = self._clock.time() - seconds

    def now(self) -> int:
        return int(self._clock.time() - self._zero)

    def until(self, moment: int) -> float:
        return max(0, self._zero + moment - self._clock.time())
