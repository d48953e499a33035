"""Time, as the lobby and its tables see it. An event loop is a Clock; tests pass a fake one."""

from collections.abc import Callable
from typing import Protocol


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

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    def set(self, delay: float, callback: Callable[[], object]) -> None:
        def ring() -> None:
            self._timer = None
            callback()

        self.cancel()
        self._timer = self._clock.call_later(max(delay, 0), ring)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
