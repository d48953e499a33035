"""A Clock that moves only when it is told to."""

from dataclasses import dataclass


@dataclass
class _Timer:
    when: float
    callback: object

    def cancel(self):
        self.callback = None


class FakeClock:
    def __init__(self):
        self._now = 0.0
        self._timers = []

    @property
    def pending(self):
        return sum(bool(timer.callback) for timer in self._timers)

    def time(self):
        return self._now

    def call_later(self, delay, callback):
        self._timers.append(timer := _Timer(self._now + delay, callback))
        return timer

    def advance(self, seconds):
        end = self._now + seconds
        while self.ring_next(end):
            pass

    def ring_next(self, end):
        """Move to the first timer that is due by then and ring it, or else move to the end."""
        self._timers = [timer for timer in self._timers if timer.callback]
        timer = min(self._timers, key=lambda timer: timer.when, default=None)
        if timer is None or timer.when > end:
            self._now = end
            return False
        self._now, callback, timer.callback = timer.when, timer.callback, None
        callback()
        return True
