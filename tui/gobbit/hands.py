"""The player's own hands: what they have said or clapped, what they are slapping, and how fast."""

from collections import deque
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from cardtable.net.protocol.intents import FlipCard, SlapPile
from cardtable.net.race.beats import TOO_SOON_MS
from cardtable.rules.gobbit.cards import Animal
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.tui.terminal import now
from cardtable.tui.words.gobbit.narration import NO_GESTURE, Gesture

GESTURE_SECONDS = 3.0  # how long a name or a clap counts for the next slap
SHOWN_SECONDS = 2.0  # a slap that the referee drops gets no answer, so its mark has to fade
GIVE_UP_SECONDS = 5.0  # a terminal that is silent this long is not going to answer
BURST_SECONDS = 0.1  # answers that a stalled line held back come closer together than this
MAX_UNANSWERED = 64
USUAL_ANSWERS = 15
MOST_DOUBT_MS = 25  # adding more loses more slaps to late beats than it takes from late answers


class _Mark(NamedTuple):
    beat: int
    time: float
    late_ms: float = 0  # of an answer, beyond the usual


def _despite_late_answer(gap_ms: float, late_ms: float) -> float:
    """Either the beat was late and the gap is the reaction, or the answer was and the gap is too short."""
    if gap_ms < TOO_SOON_MS:  # no reaction is so short, and it would count as a false start
        return gap_ms + late_ms
    return gap_ms + min(late_ms / 2, MOST_DOUBT_MS)


class Stopwatch:
    """Times a reaction at the player's terminal, however far away. `now` is in monotonic seconds.

    After each beat the app asks the terminal where its cursor is. The answer leaves when the beat is on
    the screen and travels the same way as a later key, so the gap between the two is the reaction time.
    """

    def __init__(self) -> None:
        self._asked: deque[_Mark] = deque(maxlen=MAX_UNANSWERED)
        self._painted: deque[_Mark] = deque(maxlen=MAX_UNANSWERED)
        self._seen: _Mark | None = None
        self._lags_ms: deque[float] = deque(maxlen=USUAL_ANSWERS)
        self.lag_ms = 0.0  # of the latest answer

    def painted(self, beat: int, now: float) -> None:
        """The query has just been sent, behind this beat's frame."""
        self._asked.append(_Mark(beat, now))
        self._painted.append(_Mark(beat, now))

    def answered(self, now: float) -> None:
        while len(self._asked) > 1 and now - self._asked[0].time > GIVE_UP_SECONDS:
            self._asked.popleft()
        if self._asked:
            asked = self._asked.popleft()
            self.lag_ms = (now - asked.time) * 1000
            self._lags_ms.append(self.lag_ms)
            self._seen = _Mark(asked.beat, now, max(self.lag_ms - median(self._lags_ms), 0))

    def reading(
        self, now: float, round_trip_ms: float, *, told_ms: float | None = None, unsteady: bool = False
    ) -> tuple[int, float | None] | None:
        """The beat that was on screen when a key was pressed, and for how many milliseconds.

        None if the player had not seen any beat yet. `told_ms` is a page's own count since its last answer.
        On an `unsteady` line the referee believes more, so a late answer has to be allowed for here.
        """
        round_trip = round_trip_ms / 1000
        self._skip_lost_answers(now, round_trip)
        seen = self._seen
        if seen is None or (self._asked and now - self._asked[0].time > GIVE_UP_SECONDS):
            arrivals = (_Mark(asked.beat, asked.time + round_trip) for asked in reversed(self._asked))
            seen = next((mark for mark in arrivals if mark.time <= now), seen)
        elif told_ms is not None:
            return seen.beat, told_ms
        if seen is None:
            return None
        gap_ms = max(now - seen.time, 0) * 1000
        return seen.beat, _despite_late_answer(gap_ms, seen.late_ms) if unsteady else gap_ms

    def span(self, beat: int, now: float) -> float | None:
        """Milliseconds since that beat was painted. Unlike an answer, no terminal can move this."""
        return next(((now - mark.time) * 1000 for mark in reversed(self._painted) if mark.beat == beat), None)

    def _skip_lost_answers(self, now: float, round_trip: float) -> None:
        """One lost answer would leave every later one a beat behind: give the last to its own query."""
        while (
            self._seen
            and self._asked
            and self._asked[0].time + round_trip / 2 <= self._seen.time <= now - BURST_SECONDS
        ):
            self._seen = _Mark(self._asked.popleft().beat, self._seen.time)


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

    def slap(
        self,
        seat: int,
        hit: Hit,
        when: float,
        round_trip_ms: float,
        *,
        told_ms: float | None = None,
        unsteady: bool = False,
    ) -> SlapPile | None:
        """None if no card had reached the player's screen yet."""
        reading = self.stopwatch.reading(when, round_trip_ms, told_ms=told_ms, unsteady=unsteady)
        if reading is None:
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
