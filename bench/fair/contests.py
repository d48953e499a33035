"""Two scripted hands go for each chance, one of them 50 ms after the other."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from cardtable.rules.gobbit.cards import Face
from cardtable.rules.gobbit.judge import right_slaps
from cardtable.rules.gobbit.moves import CEMETERY, Hit, Options
from cardtable.rules.gobbit.view import View

GAP_SECONDS = 0.05
USUAL_REACTION = (0.2, 0.35)
SLOW_REACTION = (0.65, 0.85)  # about when the next flip is due, so that the two cross
SLOW_SHARE = 0.15
FLIP_REACTION = (0.15, 0.6)
SAME_BEAT_SECONDS = 0.6  # the two players see a beat less than this apart

Key = Literal["attack", "defend", "call", "flip", "go"]  # the last deals, and says "ready"
_KEYS: dict[Hit, Key] = {0: "defend", 1: "attack", CEMETERY: "call"}


class Sight(NamedTuple):
    """What a player of a duel can see."""

    own: Face | None
    other: Face | None
    cemetery: bool
    my_turn: bool


class Chance(NamedTuple):
    key: Key
    prey: Face | None  # None: the call


def chance_in(sight: Sight) -> Chance | None:
    """A duel has one at most, and it is open to both players."""
    faces = (sight.own, sight.other)
    view = View(Options(), 0, faces, (1, 1), (1, 1), int(sight.cemetery), None, 0, "play", 0, (0, 0))
    for slap in right_slaps(view, 0):
        return Chance(_KEYS[slap.hit], None if slap.hit == CEMETERY else faces[slap.hit])
    return None


@dataclass
class Contest:
    prey: Face | None
    opened: float
    reactions: tuple[float, float]  # as planned, for each side
    seen: dict[int, float] = field(default_factory=dict)
    pressed: dict[int, float] = field(default_factory=dict)


class Script:
    """Agrees between the two sides who will be quicker at each chance. They take it in turns."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.latest: Contest | None = None
        self._quicker = random.randrange(2)

    def contest(self, side: int, prey: Face | None, now: float) -> Contest:
        contest = self.latest
        if not contest or contest.prey != prey or now - contest.opened > SAME_BEAT_SECONDS:
            self._quicker = 1 - self._quicker
            quick = self.random.uniform(
                *SLOW_REACTION if self.random.random() < SLOW_SHARE else USUAL_REACTION
            )
            first, second = (quick + GAP_SECONDS * (each != self._quicker) for each in (0, 1))
            contest = self.latest = Contest(prey, now, (first, second))
        contest.seen[side] = now
        return contest


class Hand:
    """One side's player. It knows only what its own link has shown it."""

    def __init__(self, side: int, script: Script, press: Callable[[Key], None]) -> None:
        self._side = side
        self._script = script
        self._press = press
        self._sight = Sight(None, None, cemetery=False, my_turn=False)
        self._slapped: Contest | None = None
        self._loop = asyncio.get_running_loop()

    def see(self, sight: Sight, now: float) -> None:
        before, self._sight = self._sight, sight
        if sight == before:
            return
        if sight.my_turn:
            self._loop.call_at(now + self._script.random.uniform(*FLIP_REACTION), self._press, "flip")
        chance, open_already = chance_in(sight), chance_in(before)
        if chance and not (open_already and open_already.key == chance.key):
            contest = self._script.contest(self._side, chance.prey, now)
            self._loop.call_at(now + contest.reactions[self._side], self._slap, contest, chance.key)

    def landed(self, when: float) -> None:
        """For a player whose key goes down a little after it is asked for."""
        if self._slapped:
            self._slapped.pressed[self._side] = when

    def _slap(self, contest: Contest, key: Key) -> None:
        self._slapped = contest
        contest.pressed[self._side] = time.monotonic()
        self._press(key)
