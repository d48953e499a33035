"""The player's own hands: what they have said or clapped, what they are slapping, and how fast."""

from msgspec.structs import replace

from cardtable.net.protocol.intents import FlipCard, SlapPile
from cardtable.rules.gobbit.cards import Animal
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.tui.gobbit.stopwatch import Stopwatch
from cardtable.tui.terminal import now
from cardtable.tui.words.gobbit.prompts import NO_GESTURE, Gesture

GESTURE_SECONDS = 3.0  # how long a name or a clap counts for the next slap
SHOWN_SECONDS = 2.0  # a slap that the referee drops gets no answer, so its mark has to fade


class Hands:
    def __init__(self) -> None:
        self.stopwatch = Stopwatch()
        self._gesture = NO_GESTURE
        self._gestured_at = 0.0
        self._slapped_at: dict[Hit, float] = {}

    @property
    def gesture(self) -> Gesture:
        return self._gesture if now() - self._gestured_at < GESTURE_SECONDS else NO_GESTURE

    def say(self, animal: Animal) -> None:
        self._gesture, self._gestured_at = self.gesture._replace(said=animal), now()

    def clap(self) -> None:
        self._gesture, self._gestured_at = self.gesture._replace(clapped=True), now()

    def is_on(self, hit: Hit) -> bool:
        return hit in self._slapped_at and now() - self._slapped_at[hit] < SHOWN_SECONDS

    def lift(self) -> None:
        self._slapped_at.clear()

    def slap(self, seat: int, hit: Hit, when: float, round_trip_ms: float) -> SlapPile | None:
        """None if no card had reached the player's screen yet."""
        if (reading := self.stopwatch.reading(when, round_trip_ms)) is None:
            return None
        self._slapped_at[hit] = now()
        beat, reaction_ms = reading
        slap = SlapPile(beat, hit, reaction_ms, span_ms=self.stopwatch.span(beat, when))
        if hit in (seat, CEMETERY):
            return slap
        gesture, self._gesture = self.gesture, NO_GESTURE
        return replace(slap, say=gesture.said, clap=gesture.clapped)

    def flip(self, when: float, round_trip_ms: float) -> FlipCard | None:
        reading = self.stopwatch.reading(when, round_trip_ms)
        return FlipCard(*reading) if reading else None
