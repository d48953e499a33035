"""The birds that are seen to travel: a capture to the hand that took it, and a flock to its collection."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtable.rules.cubirds.events import Event, Flocked, Laid
from cardtable.tui.cubirds.cards import Card, card_image, stack
from cardtable.tui.cubirds.collections import Collections
from cardtable.tui.cubirds.hand import Hand
from cardtable.tui.cubirds.row import BirdRow
from cardtable.tui.widgets.paint.sky import Sky

MOST_AT_ONCE = 4
APART_SECONDS = 0.08
HEIGHT = 3


class Traveller(NamedTuple):
    card: Card
    start: Region
    end: Callable[[], Region]  # known only once the new position is drawn


class Flights:
    def __init__(self, sky: Sky, rows: Sequence[BirdRow], collections: Collections, hand: Hand) -> None:
        self._sky, self._rows, self._collections, self._hand = sky, rows, collections, hand

    def leaving(self, events: Sequence[Event], you: int | None) -> list[Traveller]:
        """Asked while the table still shows the position before those events."""
        travellers: list[Traveller] = []
        for event in events if self._sky.open else ():
            if isinstance(event, Laid):
                for species, count, place in self._rows[event.row].captives(event.side, len(event.captured)):
                    to_hand = partial(self._hand.place_of, species)
                    end = to_hand if event.seat == you else partial(self._collections.place_of, event.seat)
                    travellers.append(Traveller(stack(species, count, taken=True), place, end))
            elif isinstance(event, Flocked):
                # A rival's hand is hidden, so their flock rises from the table, where it is shown.
                start = self._hand.place_of(event.species) if event.seat == you else self._rows[2].region
                end = partial(self._collections.place_of, event.seat)
                travellers += [Traveller(stack(event.species, 1, taken=True), start, end)] * event.kept
        return travellers[:MOST_AT_ONCE]

    def send(self, travellers: Sequence[Traveller]) -> None:
        for order, (card, start, end) in enumerate(travellers):
            image = card_image(self._hand.app.look, Size(max(card.least_width, 8), HEIGHT), card, "table")
            self._sky.send(image, start, end(), order * APART_SECONDS)
