"""Duels over the benchmark's lines on a fake clock, with the real pings, stopwatch and referee.

`python -m tests.net.race.bad_line` prints the figures in docs/fairness.md.
"""

from functools import partial
from random import Random
from statistics import mean
from typing import NamedTuple

from bench.fair.contests import GAP_SECONDS, SLOW_REACTION, SLOW_SHARE, USUAL_REACTION
from bench.fair.links import LinkKind
from bench.fair.players import LIE_MS
from cardtable.net.doors.heartbeat import Heartbeat
from cardtable.net.race.lag import Lag, LagMeter
from cardtable.tui.gobbit.hands import Stopwatch
from tests.net.race.arranged import Arranged, showing
from tests.support.clock import FakeClock

LEAD_IN_SECONDS = 6  # from sitting down to the first flip
BEAT_SECONDS = 1.5
BEATS_A_CONTEST = 3
CONTESTS_A_GAME = 40  # three minutes, each game on a new connection
_TABLE = showing("snake:red", "chameleon:red", next_flips=["snake:red"])  # seat 0 attacks, or 1 defends


class Slap(NamedTuple):
    """In milliseconds."""

    true: float
    claimed: float
    elapsed: float  # from the beat being sent to the slap's arrival
    lag: Lag


class _Way:
    """One direction of a line. A late packet holds up those behind it."""

    def __init__(self, clock, link, random):
        self._clock, self._delay_ms, self._due = clock, partial(link.delay_ms, random), 0

    def carry(self, arrive):
        self._due = max(self._due + 1e-6, self._clock.time() + self._delay_ms() / 1000)
        self._clock.call_later(self._due - self._clock.time(), arrive)


class _Player:
    racing = True

    def __init__(self, link, random):
        self._client, self._clock = link.client, FakeClock()
        self._down, self._up = _Way(self._clock, link, random), _Way(self._clock, link, random)
        self._meter, self._lag, self._stopwatch, self._beat = LagMeter(), Lag(), Stopwatch(), 0
        self._heartbeat = Heartbeat(self._clock, self, self._ping, lambda: None, 60)
        self._clock.advance(LEAD_IN_SECONDS)

    def note_round_trip(self, ms):
        self._lag = self._meter.measure(ms)

    def slap(self, reaction):
        """Shows a few beats, and slaps so many seconds after seeing the last."""
        for _ in range(BEATS_A_CONTEST - 1):
            self._show(lambda: None)
            self._clock.advance(BEAT_SECONDS)
        sent, slaps = self._clock.time(), []

        def arrive():
            elapsed = 1000 * (self._clock.time() - sent)
            slaps.append(Slap(1000 * reaction, self._claim(1000 * reaction), elapsed, self._lag))

        self._show(lambda: self._clock.call_later(reaction, partial(self._up.carry, arrive)))
        while not slaps:
            self._clock.advance(BEAT_SECONDS)
        return slaps[0]

    def _claim(self, true_ms):
        if self._client == "ssh":
            return self._stopwatch.reading(
                self._clock.time(), self._lag.round_trip, unsteady=self._lag.extra > 0
            )[1]
        return max(true_ms - LIE_MS * (self._client == "liar"), 0)

    def _show(self, seen):
        def arrive():
            if self._client in ("ssh", "web"):
                self._up.carry(lambda: self._stopwatch.answered(self._clock.time()))
            seen()

        self._beat += 1
        self._stopwatch.painted(self._beat, self._clock.time())
        self._down.carry(arrive)

    def _ping(self):
        self._down.carry(partial(self._up.carry, lambda: self._heartbeat.answered(self._clock.time())))


def slaps(link, games, seed=1):
    random = Random(seed)
    for _ in range(games):
        player = _Player(link, random)
        for _ in range(CONTESTS_A_GAME):
            yield player.slap(
                random.uniform(*SLOW_REACTION if random.random() < SLOW_SHARE else USUAL_REACTION)
            )


def judged(slap, seat, rival_ms):
    """The scramble's slaps in order, against a rival at the host. Both go for seat 1's pile."""
    table = Arranged(_TABLE)
    table.race.set_link(seat, slap.lag)
    table.slap(seat, 1, after=slap.elapsed, claim=slap.claimed)
    table.slap(1 - seat, 1, after=rival_ms)
    return table.next_move().slaps


def faster_wins(link, games):
    """The player takes turns to be the quicker by 50 ms, and to attack. A false start is a loss for both."""
    won = []
    for number, slap in enumerate(slaps(link, games)):
        seat, is_quicker = number % 2, number // 2 % 2
        order = judged(slap, seat, slap.true + 1000 * GAP_SECONDS * (1 if is_quicker else -1))
        won.append((order[0].seat == seat) == is_quicker and not any(each.early for each in order))
    return mean(won)


if __name__ == "__main__":
    for fault in ("tail", "loss"):
        for client in ("ssh", "web", "lan"):
            link = LinkKind(client, 100, 0, fault)
            print(f"{link!s:<16}{faster_wins(link, games=500):.3f}")
