"""What has just happened, and so stays marked on the table for a while."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardtable.rules.gobbit.events import Called, Event, Flipped, RoundWon, Slapped
from cardtable.rules.gobbit.judge import Verdict
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.rules.gobbit.view import View

FLIPS_BEFORE_TIMES_FADE = 3


class Journey(NamedTuple):
    """A pile that is saved ends where it started."""

    start: Hit
    end: Hit
    cards: int


def journeys(events: Iterable[Event], before: View) -> Iterator[Journey]:
    for event in events:
        match event:
            case Slapped(seat, _, verdict, cards=cards) if cards and verdict.error:
                yield Journey(seat, CEMETERY, cards)
            case Slapped(seat, hit, verdict, cards=cards) if cards:
                yield Journey(hit, CEMETERY if verdict is Verdict.KILL else seat, cards)
            case Called(first, last, won):
                if before.options.circle:
                    yield Journey(CEMETERY, first, won)
                for seat in last:
                    if cards := before.discard_sizes[seat]:
                        yield Journey(seat, CEMETERY if before.options.circle else first, cards)


class Recent:
    def __init__(self) -> None:
        self.flipper: int | None = None
        self.round_won: RoundWon | None = None
        self.call: Called | None = None  # until the next flip
        self._scramble: list[Slapped] = []
        self._journeys: Sequence[Journey] = ()
        self._flips_since = 0

    def note(self, events: Iterable[Event], moved: Sequence[Journey], game_over: bool) -> None:
        """The events of one beat, and the piles that they moved."""
        slaps: list[Slapped] = []
        for event in events:
            if isinstance(event, Slapped):
                slaps.append(event)
                self._scramble, self._journeys, self._flips_since, self.call = slaps, moved, 0, None
            elif isinstance(event, Called):
                self.call = event
            elif isinstance(event, Flipped):
                slaps, self.flipper, self.round_won, self.call = [], event.seat, None, None
                self._flips_since += 1
                if self._flips_since >= FLIPS_BEFORE_TIMES_FADE:
                    self._scramble, self._journeys = [], ()
            elif isinstance(event, RoundWon):
                self.flipper, self.round_won = None, event
                if not game_over:  # the cards have been dealt again
                    self._scramble, self._journeys, self.call = [], (), None

    def slaps_by(self, seat: int) -> tuple[Slapped, ...]:
        return tuple(slap for slap in self._scramble if slap.seat == seat)

    def fate_of(self, seat: int) -> Hit | None:
        """Where this seat's pile has gone."""
        return next((journey.end for journey in self._journeys if journey.start == seat), None)
