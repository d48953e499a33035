"""From one seat's view to many whole games that it might be part of."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from cardtable.bots.cubirds.memory import known_hands
from cardtable.bots.cubirds.search.tables import CARDS, SPECIES, Array, Dealer, Tables, total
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

    known = known_hands(history, seats)
    tables.known[0] = np.minimum(heap(known[view.turn]), tables.hands[0])
    for place, seat in enumerate(order[1:], 1):
        seen = heap(known[seat])
        # A history with a gap in it can contradict the view, which is the one to believe.
        if seen.sum() <= view.hand_sizes[seat] and (seen <= tables.deck).all():
            tables.hands[place] = tables.known[place] = seen
            tables.deck -= seen
    for hand, seat in zip(tables.hands, order, strict=True):
        for _ in range(view.hand_sizes[seat] - int(total(hand)[0])):
            hand += tables.take_card(np.ones(worlds, bool))
    return tables


def heap(counts: Counts) -> Array:
    return np.array([[counts.get(species, 0)] for species in SPECIES], np.int8)
