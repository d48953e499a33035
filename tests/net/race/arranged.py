"""A Race on a fake clock, with chosen cards and a line of chosen length to each seat."""

import heapq
from itertools import count

from msgspec.structs import replace

from cardtable.net.protocol.intents import FlipCard, SlapPile
from cardtable.net.race.lag import Lag
from cardtable.net.race.race import Race
from cardtable.rules.gobbit.cards import DECK
from cardtable.rules.gobbit.events import Slapped
from cardtable.rules.gobbit.moves import Flip, Options, Scramble
from cardtable.rules.gobbit.play import apply
from cardtable.rules.gobbit.state import State

HONEST = object()


def showing(*faces, next_flips=(), cemetery=0, ghosts=(), options=Options()):  # noqa: B008
    """Each seat's top card, as "snake:red" or None. `next_flips` are the next cards, from seat 0."""
    deck = list(DECK)

    def take(face):
        return (deck.pop(next(i for i, card in enumerate(deck) if card.startswith(f"{face}:"))),)

    discards = tuple(take(face) if face else () for face in faces)
    tops = [take(face) for face in next_flips] + [()] * len(faces)
    # The rest are chameleons, which cannot eat each other.
    spare = [card for card in deck if card.startswith("chameleon")]
    draws = tuple(
        () if seat in ghosts else tops[seat] + tuple(spare[3 * seat : 3 * seat + 3])
        for seat in range(len(faces))
    )
    return State(
        draws=draws,
        discards=discards,
        cemetery=tuple(deck[len(deck) - cemetery :]),
        scores=(0,) * len(faces),
        options=options,
        seed=1,
    )


class Arranged:
    """Beat 1 is sent at time 0, well after the start. People flip only if a test says so."""

    def __init__(self, state, round_trips=None, store_ms=0):
        self.state = state
        self.round_trips = round_trips or [0] * len(state.draws)
        self.store_ms = store_ms
        self.race = Race(replace(state, discards=((),) * len(state.draws)), -10_000, seed=1)
        for seat, round_trip in enumerate(self.round_trips):
            self.race.set_link(seat, None if round_trip is None else Lag(round_trip))
        self.now = 0
        self.sent = {self.race.show(state, [_a_flip(state)], 0).beat: 0}
        self.moves, self.events, self.refusals = [], [], []
        self._agenda, self._order = [], count()

    def at(self, time, action):
        heapq.heappush(self._agenda, (time, next(self._order), action))

    def slap(self, seat, hit, after, beat=1, claim=HONEST, trusted=False, late=0, **extras):
        """A slap made `after` that beat reached the seat's screen, and held up `late` on its way."""
        intent = SlapPile(beat, hit, after if claim is HONEST else claim, **extras)
        self._send(seat, beat, after + late, lambda: self.race.slap(seat, intent, self.now, trusted=trusted))

    def flip(self, seat, after, beat=1):
        self._send(seat, beat, after, lambda: self.race.flip(seat, FlipCard(beat, after), self.now))

    def run(self, until):
        while self._step(until):
            pass
        self.now = max(self.now, until)

    def next_move(self):
        beats = len(self.sent)
        while len(self.sent) == beats:
            assert self._step(self.now + 60_000), "the table is stuck"
        return self.moves[-1]

    def next_slaps(self):
        """The next move, which must be a scramble, as (seat, pile) pairs."""
        move = self.next_move()
        assert isinstance(move, Scramble)
        return [(slap.seat, slap.hit) for slap in move.slaps]

    def verdicts(self):
        return [(event.seat, event.verdict) for event in self.events if isinstance(event, Slapped)]

    def _send(self, seat, beat, after, deliver):
        def arrive():
            if refusal := deliver():
                self.refusals.append(refusal)

        self.at(self.sent.get(beat, 0) + after + self.round_trips[seat], arrive)

    def _step(self, until):
        due = self.race.due()
        if self._agenda and self._agenda[0][0] <= min(until, until if due is None else due):
            time, _, action = heapq.heappop(self._agenda)
            self.now = max(self.now, time)
            action()
        elif due is not None and due <= until:
            self.now = max(self.now, due)
            if move := self.race.decide(self.now):
                self.at(self.now + self.store_ms, lambda: self._show(move))
        else:
            return False
        return True

    def _show(self, move):
        self.state, events = apply(self.state, move)
        self.moves.append(move)
        self.events += events
        self.sent[self.race.show(self.state, events, self.now).beat] = self.now


def _a_flip(state):
    return apply(state, Flip(state.turn))[1][0]
