"""Takes a tour's steps in a window, and times each."""

import asyncio
import re
import time
from collections.abc import Callable
from typing import NamedTuple

from bench.tour.steps import DOWN, ENTER, UP, Act, Await, Pick, Step
from bench.tour.windows import Window
from tests.support.lan import LanPlayer

QUIET_SECONDS = 0.08  # after which a screen is taken to be whole; a thin line's packets are 12 ms apart
GLANCE_SECONDS = 0.02  # the same, for keys that are not timed
PATIENCE_SECONDS = 10
WORK_SECONDS = 60

_CURSOR = re.compile("│ ?▶ $")  # a list that is dimmed behind a dialog has no frame


class WrongScreenError(Exception):
    """The expected screen did not come, so the step has no figure."""


class Cost(NamedTuple):
    ms: float
    sent: int  # by the app
    wire: int | None = None  # at the proxy
    first_line_ms: float | None = None
    mb: float | None = None


class Tourist:
    def __init__(
        self, window: Window, wire_bytes: Callable[[], int] | None, partner: LanPlayer | None
    ) -> None:
        self._window, self._wire_bytes, self._partner = window, wire_bytes, partner

    async def arrive(self, home: str, since: float) -> Cost:
        await self._until(_matches(home), repr(home), QUIET_SECONDS, WORK_SECONDS)
        return self._cost(since, 0, 0)

    async def take(self, step: Step) -> Cost:
        def has_come(text: str) -> bool:
            return bool(re.search(step.shows, text)) and not (step.hides and re.search(step.hides, text))

        window, (*approach, last) = self._window, step.acts
        for act in approach:
            await self._do_and_see(act)
        if isinstance(last, Pick):
            await self._move_to(last.label)
            last = ENTER
        if approach:
            await self._until(lambda _: True, "a still screen", QUIET_SECONDS)
        window.forget()
        if has_come(window.text):
            raise WrongScreenError(f"{step.shows!r} was there before the key:\n{window.text}")
        before = time.perf_counter(), window.received, self._carried
        await self._do(last)
        wanted = repr(step.shows) + f" without {step.hides!r}" * bool(step.hides)
        seconds = WORK_SECONDS if step.kind in ("wait", "work") else PATIENCE_SECONDS
        await self._until(has_come, wanted, QUIET_SECONDS, seconds)
        return self._cost(*before)

    @property
    def _carried(self) -> int:
        return self._wire_bytes() if self._wire_bytes else 0

    def _cost(self, since: float, received: int, wire: int) -> Cost:
        window = self._window
        on_the_wire = self._carried - wire if self._wire_bytes else None
        return Cost(1000 * (window.painted - since), window.received - received, on_the_wire)

    async def _do_and_see(self, act: Act) -> None:
        """After a key it waits for the answer, so that the next act does not go by the screen before."""
        await self._do(act)
        if isinstance(act, str | Pick):
            pressed = time.perf_counter()
            await self._until(lambda _: self._window.painted > pressed, "any answer", GLANCE_SECONDS)

    async def _do(self, act: Act) -> None:
        match act:
            case str():
                self._window.type(act)
            case Pick(label):
                await self._move_to(label)
                self._window.type(ENTER)
            case Await(words):
                await self._until(_matches(words), repr(words), GLANCE_SECONDS)
            case _:
                assert self._partner
                try:
                    await act(self._partner, self._window.text)
                except AssertionError as error:
                    raise WrongScreenError(f"the other player is stuck: {error}") from None

    async def _move_to(self, label: str) -> None:
        await self._until(lambda text: lines_to(label, text) is not None, f"a line {label!r}", GLANCE_SECONDS)
        if lines := lines_to(label, self._window.text):
            self._window.type((DOWN if lines > 0 else UP) * abs(lines))
            await self._until(lambda text: lines_to(label, text) == 0, f"the cursor on {label!r}", 0.05)

    async def _until(
        self, holds: Callable[[str], object], wanted: str, quiet: float, seconds: float = PATIENCE_SECONDS
    ) -> None:
        """Looks at the screen each time that its output has paused."""
        window, deadline, seen = self._window, time.perf_counter() + seconds, None
        carried, moved = self._carried, 0.0
        while (now := time.perf_counter()) < deadline:
            if carried != self._carried:  # a packet of SSH's or a page's message shows only once it is whole
                carried, moved = self._carried, now
            if now - max(window.painted, moved) >= quiet and seen != window.painted:
                seen = window.painted
                if holds(window.text):
                    return
            await asyncio.sleep(0.005)
        raise WrongScreenError(f"waited in vain for {wanted}:\n{window.text}")


def _matches(words: str) -> Callable[[str], object]:
    return re.compile(words).search


def lines_to(label: str, text: str) -> int | None:
    """How far such a line is below the cursor of its own list. None if no list with a cursor has one."""
    lines, found = text.split("\n"), list[int]()
    for y, line in enumerate(lines):
        for match in re.finditer(f"[ ▶] (?:{label})", line):
            x = match.start()
            found += [y - at for at, other in enumerate(lines) if _CURSOR.search(other[: x + 2])]
    return min(found, key=abs, default=None)
