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

    def time(self):
        return self._now

    def call_later(self, delay, callback):
        self._timers.append(timer := _Timer(self._now + delay, callback))
        return timer

    def advance(self, seconds):
        end = self._now + seconds
        while due := [timer for timer in self._timers if timer.callback and timer.when <= end]:
            timer = min(due, key=lambda timer: timer.when)
            self._now, callback = timer.when, timer.callback
            self._timers = [other for other in self._timers if other.callback and other is not timer]
            callback()
        self._now = end
