"""Turns slaps and flips that arrive in any order into moves in the order that they were made.

Everything has a table time: when its beat was sent, plus the credited reaction. Nothing can arrive
more than its seat's allowance after its table time, so the referee acts that much behind the clock.
It waits out the extra allowance of an unsteady line only for a slap that could beat one it already has.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from msgspec.structs import replace

from cardtable.net.race.beats import Beat, Beats, Ruling
from cardtable.net.race.lag import Lag
from cardtable.rules.gobbit.events import Event, Flipped, RoundWon, Slapped
from cardtable.rules.gobbit.moves import CEMETERY, Flip, Hit, Move, Scramble, Slap
from cardtable.rules.gobbit.view import View

SCRAMBLE_MS = 300
CALL_MS = 1500
DEFENCE_EDGE_MS = 20  # OpenSSH 9.5 and later release keys on a tick this long
HELD_KEY_MS = 100
PACE_MS = 1000.0
PATIENCE_MS = 3000  # before a player is flipped for
START_LULL_MS = 3000
ROUND_LULL_MS = 7000
MAX_OWN_DELAY_MS = 500.0  # the table does not wait for this, so a longer one has missed its scramble


def own_delay(span: float | None, elapsed: float) -> float:
    """How long an app on the host itself took to paint a beat and to pass a key on."""
    return min(elapsed - span, MAX_OWN_DELAY_MS) if span is not None and 0 <= span <= elapsed else 0.0


def credit(claimed: float | None, elapsed: float, lag: Lag) -> float:
    """The reaction time to believe, of a key that arrived `elapsed` after its beat was sent."""
    if claimed is None or not 0 <= claimed <= elapsed:  # not measured, or impossible
        claimed = elapsed - lag.round_trip
    return max(claimed, elapsed - lag.allowance, 0.0)


@dataclass
class _Hand:
    """A slap that waits for its scramble to close."""

    slap: Slap
    time: float
    answered: Beat
    ruling: Ruling
    head_start: int

    @property
    def right(self) -> bool:
        return self.ruling is Ruling.RIGHT

    @property
    def rank(self) -> float:
        return (
            self.time - self.head_start - DEFENCE_EDGE_MS * (self.right and self.slap.hit == self.slap.seat)
        )


class Referee:
    def __init__(self, view: View, now: float, history: Sequence[Event] = ()) -> None:
        self.pace = PACE_MS
        self.patience: float = PATIENCE_MS
        self.lags: dict[int, Lag] = {}  # of the seats where someone is connected
        self.bots: set[int] = set()
        self.auto_flips: set[int] = set()
        self.head_starts: dict[int, int] = {}  # by seat: its slaps rank as if made so much earlier
        self._thaws: dict[int, int] = {}  # the flip on which each seat's hands are free again
        flips = self._note_errors(history, 0)
        self._beats = Beats(Beat(0, view, now, flips, self._frozen(flips), resumed=True))
        self._hands: list[_Hand] = []  # in table time
        self._flip_asked: float | None = None
        self._lull_ends = now + START_LULL_MS
        self._last_pressed: dict[tuple[int, Hit | None], float] = {}  # no pile: the flip key
        self._decided = False

    @property
    def beat(self) -> Beat:
        return self._beats.current

    def slap(
        self, slap: Slap, beat: int, claimed: float | None, now: float, span: float | None = None
    ) -> str | None:
        """Take a slap made `claimed` after that beat was shown. Returns why not, if it is refused.

        `span`, from the paint to the key's arrival, must come from an app that the host can trust.
        """
        if not 0 <= beat <= self.beat.number:
            return "no_such_beat"
        if slap.hit != CEMETERY and slap.hit not in self.beat.view.seats:
            return "no_such_pile"
        shown = self._beats.get(beat)
        if shown is None or self.beat.view.phase == "over":
            return None
        time = self._table_time(slap.seat, shown, claimed, now - own_delay(span, now - shown.sent))
        answered, key = self._beats.answered(shown, time), (slap.seat, slap.hit)
        if self._is_held(key, time) or key in answered.slapped:
            return None
        answered.slapped.add(key)
        if slap.seat in shown.frozen:
            return "frozen"
        # With no card up there is nothing to win or lose, and the pause between rounds stays whole.
        if any(answered.view.faces) and all((hand.slap.seat, hand.slap.hit) != key for hand in self._hands):
            ruling = self._beats.ruling(slap, answered, time)
            if ruling is not Ruling.DROPPED:
                self._hands.append(_Hand(slap, time, answered, ruling, self.head_starts.get(slap.seat, 0)))
                self._hands.sort(key=lambda hand: hand.time)
        return None

    def flip(self, seat: int, beat: int, claimed: float | None, now: float) -> str | None:
        """Take a wish to flip, and keep it until the pace and any scramble allow."""
        if not 0 <= beat <= self.beat.number:
            return "no_such_beat"
        shown = self._beats.get(beat)
        if shown is None:
            return None
        time = self._table_time(seat, shown, claimed, now)
        held = self._is_held((seat, None), time)
        if seat != shown.view.turn:
            return None if held else "not_your_turn"
        if shown.flips == self.beat.flips and seat == self.beat.view.turn and self._flip_asked is None:
            self._flip_asked = time
        return None

    def due(self) -> float | None:
        """When the next move can be decided, unless more arrives. None until a decided one is shown."""
        if self._decided or self.beat.view.phase == "over":
            return None
        wait = max((lag.steady_allowance for lag in self.lags.values()), default=0.0)
        if not self._scramble_is_open():
            return self._flip_time() + wait
        ends = self._scramble_ends()
        slowest = max(hand.time for hand in self._hands if hand.time <= ends)
        could_beat_it = min(slowest + self._longest_head_start + DEFENCE_EDGE_MS, ends)
        return max([ends + wait, *(could_beat_it + lag.allowance for lag in self.lags.values())])

    def decide(self, now: float) -> Move | None:
        due = self.due()
        if due is None or now < due:
            return None
        self._decided = True
        if not self._scramble_is_open():
            return Flip(self.beat.view.turn)
        ends = self._scramble_ends()
        hands = [hand for hand in self._hands if hand.time <= ends]
        del self._hands[: len(hands)]
        return self._scramble(hands)

    def show(self, view: View, events: Sequence[Event], now: float) -> None:
        """A new beat is being sent. With no events, play is starting or starting again."""
        before = self.beat
        flips = self._note_errors(events, before.flips)
        new_round = any(isinstance(event, RoundWon) for event in events)
        if new_round:
            self._hands.clear()
        resumed = new_round or not events
        if resumed:
            self._lull_ends = now + (ROUND_LULL_MS if new_round else START_LULL_MS)
        if resumed or flips != before.flips or view.turn != before.view.turn:
            self._flip_asked = None
        frozen = self._frozen(flips)
        self._beats.add(Beat(before.number + 1, view, now, flips, frozen, resumed), new_round=new_round)
        for hand in self._hands:
            hand.ruling = self._beats.ruling(hand.slap, hand.answered, hand.time)
        self._hands = [hand for hand in self._hands if hand.ruling is not Ruling.DROPPED]
        self._decided = False

    def _note_errors(self, events: Sequence[Event], flips: int) -> int:
        """Returns the count of flips after these events."""
        for event in events:
            if isinstance(event, Flipped):
                flips += 1
            elif isinstance(event, RoundWon):
                self._thaws.clear()
            elif isinstance(event, Slapped) and event.verdict.error:
                self._thaws[event.seat] = flips + 2
        return flips

    def _frozen(self, flips: int) -> frozenset[int]:
        return frozenset(seat for seat, thaw in self._thaws.items() if flips < thaw)

    def _table_time(self, seat: int, shown: Beat, claimed: float | None, now: float) -> float:
        return shown.sent + credit(claimed, now - shown.sent, self.lags.get(seat, Lag()))

    def _is_held(self, key: tuple[int, Hit | None], time: float) -> bool:
        last, self._last_pressed[key] = self._last_pressed.get(key, -inf), time
        return abs(time - last) < HELD_KEY_MS

    @property
    def _longest_head_start(self) -> int:
        """The table waits this much longer for slaps, or a head start would be of no use."""
        # A slap keeps the one that it was made with, although its seat may have lost it since.
        return max([0, *self.head_starts.values(), *(hand.head_start for hand in self._hands)])

    def _flip_time(self) -> float:
        seat = self.beat.view.turn
        ready = max(self.beat.sent + self.pace + self._longest_head_start, self._lull_ends)
        if seat in self.bots or seat in self.auto_flips or seat not in self.lags:
            return ready
        overdue = max(self.beat.sent, self._lull_ends) + self.patience + self._longest_head_start
        return overdue if self._flip_asked is None else min(max(ready, self._flip_asked), overdue)

    def _scramble_is_open(self) -> bool:
        # A slap made after the flip waits for it, even if it is here first: a distant one would have to.
        return bool(self._hands) and self._hands[0].time <= self._flip_time()

    def _scramble_ends(self) -> float:
        ends = (
            min(hand.time - hand.head_start for hand in self._hands) + self._longest_head_start + SCRAMBLE_MS
        )
        calls = [hand for hand in self._hands if hand.right and hand.slap.hit == CEMETERY]
        if not calls or calls[0].time > ends:
            return ends
        ends = calls[0].time + self._longest_head_start + CALL_MS
        hands = [hand for hand in self._hands if hand.time <= ends]
        present = (self.bots | self.lags.keys()) - self.beat.frozen
        awaited = set(filter(self.beat.view.has_cards, present)) - {hand.slap.seat for hand in hands}
        return ends if awaited else hands[-1].time

    def _scramble(self, hands: list[_Hand]) -> Scramble:
        """A seat that erred keeps its first error, and nothing else."""
        errors = {hand.slap.seat: hand for hand in reversed(hands) if not hand.right}
        counted = [hand for hand in hands if errors.get(hand.slap.seat, hand) is hand]
        return Scramble(
            tuple(
                replace(
                    hand.slap,
                    early=hand.ruling is Ruling.FALSE_START,
                    ms=round(hand.time - self._starting_gun(hand, counted)),
                )
                for hand in sorted(counted, key=lambda hand: hand.rank)
            )
        )

    def _starting_gun(self, hand: _Hand, hands: list[_Hand]) -> float:
        """Rivals for a pile are all timed from the beat on which the last of them got the chance."""
        if not hand.right:
            return hand.answered.sent
        rivals = [other for other in hands if other.right and other.slap.hit == hand.slap.hit]
        opened = max(self._beats.opening(rival.slap, rival.answered).sent for rival in rivals)
        return min(opened, *(rival.answered.sent for rival in rivals))
