"""How often something may happen."""

import asyncio
from collections.abc import Callable

from cardtable.net.clock import Alarm, Clock

_ROUNDING_SECONDS = 1e-6
_FEW_KEYS = 1000


class Allowance:
    """So many in so long, for each key. All may be spent at once, and they come back evenly."""

    def __init__(self, amount: int, seconds: float, clock: Clock) -> None:
        self._step = seconds / amount
        self._seconds = seconds
        self._clock = clock
        self._whole_at: dict[str, float] = {}
        self._sweep_at = _FEW_KEYS

    def wait(self, key: str = "") -> float:
        """Seconds until one can be taken."""
        now = self._clock.time()
        seconds = self._whole_at.get(key, now) + self._step - self._seconds - now
        return seconds if seconds > _ROUNDING_SECONDS else 0

    def take(self, key: str = "") -> bool:
        if self.wait(key):
            return False
        now = self._clock.time()
        self._whole_at[key] = max(self._whole_at.get(key, now), now) + self._step
        if len(self._whole_at) > self._sweep_at:
            self._whole_at = {other: when for other, when in self._whole_at.items() if when > now}
            self._sweep_at = 2 * len(self._whole_at) + _FEW_KEYS
        return True


class Throttle:
    """Does a thing at once while its allowance lasts, and then once for all who asked in the meantime."""

    def __init__(self, amount: int, seconds: float, clock: Clock, action: Callable[[], None]) -> None:
        self._allowance = Allowance(amount, seconds, clock)
        self._alarm = Alarm(clock)
        self._action = action

    def request(self) -> None:
        if self._alarm.is_set:
            return
        if self._allowance.take():
            self._action()
        else:
            self._alarm.set(self._allowance.wait(), self.request)

    def flush(self) -> None:
        if self._alarm.is_set:
            self._alarm.cancel()
            self._action()


class Turnstile:
    """Lets one task through in each turn of the loop, so that costly steps never pile up in one."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        async with self._lock:
            await asyncio.sleep(0)
