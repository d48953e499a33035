"""From one seat's view to many whole games that it might be part of."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from cardtable.bots.cubirds.memory import recall
from cardtable.bots.cubirds.search.tables import (
    CARDS,
    KINDS,
    MOST_UNSURE,
    SPECIES,
    Array,
    Dealer,
    Tables,
    total,
)
from cardtable.rules.cubirds.cards import Counts
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.view import View


def imagine(view: View, history: Sequence[Event], worlds: int, dealer: Dealer) -> Tables:
    """The rivals hold what they were seen to capture, and the rest of their hands is dealt afresh."""
    seats = len(view.hand_sizes)
    order = [(view.turn + offset) % seats for offset in range(seats)]
    tables = Tables.empty(worlds, seats, view.options.lay == "all", dealer)
    for cards, places, row in zip(tables.rows, tables.places, view.rows, strict=True):
        cards += heap(Counter(row))
        places += heap({species: place for place, species in enumerate(dict.fromkeys(row))})
    tables.collections += np.array([heap(view.collections[seat]) for seat in order])
    tables.discard += heap(view.discard)
    tables.hands[0] = heap(view.hand)
    tables.deck += CARDS - tables.rows.sum(0) - tables.collections.sum(0) - tables.discard - tables.hands[0]

    memory = recall(view, history)
    for place, seat in enumerate(order):
        known, drawn_since = memory[seat]
        seen = heap(known)
        tables.unsure[place] = [[min(drawn_since.get(kind, MOST_UNSURE), MOST_UNSURE)] for kind in SPECIES]
        if place == 0:
            tables.known[0] = np.minimum(seen, tables.hands[0])
        # A history with a gap in it can contradict the view, which is the one to believe.
        elif seen.sum() <= view.hand_sizes[seat] and (seen <= tables.deck).all():
            tables.hands[place] = tables.known[place] = seen
            tables.deck -= seen
    for hand, unsure, seat in zip(tables.hands, tables.unsure, order, strict=True):
        # The oldest cards first, since the fewest species are open to them.
        for newer in reversed(range(view.hand_sizes[seat] - int(total(hand)[0]))):
            possible = tables.deck * (unsure > newer)
            card = dealer(np.where(total(possible) > 0, possible, tables.deck), tables.world) == KINDS
            hand += card
            tables.deck -= card
    return tables


def heap(counts: Counts) -> Array:
    return np.array([[counts.get(species, 0)] for species in SPECIES], np.int8)
