"""The player's own hands: what they have said or clapped, what they are slapping, and how fast."""

import time

from msgspec.structs import replace

from cardtable.net.protocol.intents import FlipCard, SlapPile
from cardtable.rules.gobbit.cards import Animal
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.tui.gobbit.stopwatch import Stopwatch

GESTURE_SECONDS = 3.0  # how long a name or a clap counts for the next slap
SHOWN_SECONDS = 2.0  # a slap that the referee drops gets no answer, so its mark has to fade


class Hands:
    def __init__(self) -> None:
        self.stopwatch = Stopwatch()
        self._said: Animal | None = None
        self._clapped = False
        self._gestured_at = 0.0
        self._slapped_at: dict[Hit, float] = {}

    @property
    def said(self) -> Animal | None:
        return self._said if self._gesture_holds() else None

    @property
    def clapped(self) -> bool:
        return self._clapped and self._gesture_holds()

    def say(self, animal: Animal) -> None:
        self._said, self._gestured_at = animal, time.monotonic()

    def clap(self) -> None:
        self._clapped, self._gestured_at = True, time.monotonic()

    def is_on(self, hit: Hit) -> bool:
        return hit in self._slapped_at and time.monotonic() - self._slapped_at[hit] < SHOWN_SECONDS

    def lift(self) -> None:
        self._slapped_at.clear()

    def slap(self, seat: int, hit: Hit, when: float, round_trip_ms: float) -> SlapPile | None:
        """None if no card had reached the player's screen yet."""
        if (reading := self.stopwatch.reading(when, round_trip_ms)) is None:
            return None
        self._slapped_at[hit] = time.monotonic()
        beat, reaction_ms = reading
        slap = SlapPile(beat, hit, reaction_ms, span_ms=self.stopwatch.span(beat, when))
        if hit in (seat, CEMETERY):
            return slap
        slap = replace(slap, say=self.said, clap=self.clapped)
        self._said, self._clapped = None, False
        return slap

    def flip(self, when: float, round_trip_ms: float) -> FlipCard | None:
        reading = self.stopwatch.reading(when, round_trip_ms)
        return FlipCard(*reading) if reading else None

    def _gesture_holds(self) -> bool:
        return time.monotonic() - self._gestured_at < GESTURE_SECONDS
