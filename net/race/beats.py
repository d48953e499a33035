"""What each player was looking at, and what that makes of a slap."""

from dataclasses import dataclass, field
from enum import Enum, auto

from cardtable.rules.gobbit.judge import Verdict, judge
from cardtable.rules.gobbit.moves import Hit, Slap
from cardtable.rules.gobbit.view import View

TOO_SOON_MS = 100  # nobody answers a beat quicker than this
TOO_LATE_TO_STOP_MS = 300  # a hand on its way still lands this long after the table changes
REMEMBERED = 32


@dataclass
class Beat:
    """In table time, everyone sees a beat from when it was sent until the next one is."""

    number: int
    view: View
    sent: float
    flips: int  # so far
    frozen: frozenset[int]
    resumed: bool  # play starts here, so no chance is timed from an earlier beat
    slapped: set[tuple[int, Hit]] = field(default_factory=set)

    def verdict(self, slap: Slap) -> Verdict:
        return Verdict.IGNORED if slap.seat in self.frozen else judge(self.view, slap)


class Ruling(Enum):
    RIGHT = auto()
    WRONG = auto()
    FALSE_START = auto()
    DROPPED = auto()


class Beats:
    """The last few beats of this round."""

    def __init__(self, first: Beat) -> None:
        self.current = first
        self._kept = {first.number: first}

    def add(self, beat: Beat, *, new_round: bool) -> None:
        if new_round:
            self._kept.clear()
        self._kept.pop(beat.number - REMEMBERED, None)
        self._kept[beat.number] = self.current = beat

    def get(self, number: int) -> Beat | None:
        return self._kept.get(number)

    def answered(self, shown: Beat, time: float) -> Beat:
        """The beat that a slap answers, if `shown` was on its player's screen."""
        while time - shown.sent < TOO_SOON_MS and (before := self.get(shown.number - 1)):
            shown = before
        return shown

    def ruling(self, slap: Slap, answered: Beat, time: float) -> Ruling:
        now, then = self.current.verdict(slap), answered.verdict(slap)
        if now.right and then.right:
            return Ruling.RIGHT
        if Verdict.IGNORED in (now, then) or then.right or self._was_just_right(slap, answered, time):
            return Ruling.DROPPED
        return Ruling.FALSE_START if now.right else Ruling.WRONG

    def opening(self, slap: Slap, answered: Beat) -> Beat:
        """The beat on which a right slap became right."""
        beat = answered
        while not beat.resumed and (before := self.get(beat.number - 1)) and before.verdict(slap).right:
            beat = before
        return beat

    def _was_just_right(self, slap: Slap, beat: Beat, time: float) -> bool:
        while time - beat.sent < TOO_LATE_TO_STOP_MS and (before := self.get(beat.number - 1)):
            if before.verdict(slap).right:
                return True
            beat = before
        return False
