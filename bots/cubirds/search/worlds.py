"""From one seat's view to many whole games that it might be part of."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from cardtable.bots.cubirds.memory import recall, rewound, this_round
from cardtable.bots.cubirds.search.casual import log_likelihood
from cardtable.bots.cubirds.search.tables import (
    CARDS,
    KINDS,
    MOST_UNSURE,
    SPECIES,
    Array,
    Dealer,
    Tables,
    random_dealer,
    total,
)
from cardtable.rules.cubirds.cards import Counts
from cardtable.rules.cubirds.events import Drew, Event, Flocked, Laid
from cardtable.rules.cubirds.view import View

GUESSES = 12  # at a casual rival's hand in each world, of which one that explains its lays is kept
LAYS_EXPLAINED = 3


def imagine(
    view: View,
    history: Sequence[Event],
    worlds: int,
    random: np.random.Generator,
    casual: Sequence[float] = (),
) -> Tables:
    """The rivals hold what they were seen to capture, and the rest of their hands is dealt afresh.

    `casual` is the chance that each seat is a casual player, from the one to move.
    """
    tables = _seen(view, history, random_dealer(random)).pick(np.zeros(worlds, int))
    tables.world, tables.casual = np.arange(worlds), np.zeros((tables.seats, worlds), np.float32)
    tables.casual[: len(casual)] = np.array(casual)[:, None]
    for place in range(1, tables.seats):
        seat, belief = (view.turn + place) % tables.seats, tables.casual[place, 0]
        guesses = GUESSES if belief > 0.5 and worlds > 1 else 1
        hands = _dealt_hands(tables, place, view.hand_sizes[seat], guesses)
        if guesses > 1:
            fit = belief * _fit(view, history, seat, hands, tables.dealer)
            kept = (fit + random.gumbel(size=len(fit))).reshape(worlds, guesses).argmax(axis=1)
            hands = hands[:, kept + guesses * tables.world]
        tables.deck -= hands - tables.hands[place]
        tables.hands[place] = hands
    return tables


def _seen(view: View, history: Sequence[Event], dealer: Dealer) -> Tables:
    """One game, in which every card that the player cannot place is still in the deck."""
    seats = len(view.hand_sizes)
    order = [(view.turn + offset) % seats for offset in range(seats)]
    tables = Tables.empty(1, seats, view.options.lay == "all", dealer)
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
        held = heap(known)
        tables.unsure[place] = [[min(drawn_since.get(kind, MOST_UNSURE), MOST_UNSURE)] for kind in SPECIES]
        if place == 0:
            tables.known[0] = np.minimum(held, tables.hands[0])
        # A history with a gap in it can contradict the view, which is the one to believe.
        elif held.sum() <= view.hand_sizes[seat] and (held <= tables.deck).all():
            tables.hands[place] = tables.known[place] = held
            tables.deck -= held
    return tables


def heap(counts: Counts) -> Array:
    return np.array([[counts.get(species, 0)] for species in SPECIES], np.int8)


def _dealt_hands(tables: Tables, place: int, size: int, guesses: int) -> Array:
    """So many for each world in turn."""
    hands, deck, unsure = (
        part.repeat(guesses, axis=-1) for part in (tables.hands[place], tables.deck, tables.unsure[place])
    )
    # The oldest cards first, since the fewest species are open to them.
    for newer in reversed(range(size - int(total(hands)[0]))):
        possible = deck * (unsure > newer)
        card = tables.dealer(np.where(total(possible) > 0, possible, deck), np.arange(deck.shape[1])) == KINDS
        hands += card
        deck -= card
    return np.asarray(hands)


def _fit(view: View, history: Sequence[Event], seat: int, hands: Array, dealer: Dealer) -> Array:
    """The log likelihood of that seat's last lays, for a casual player who now holds each of these hands."""
    hands, lay_all, fits = hands.copy(), view.options.lay == "all", list[Array]()
    for event, rows in rewound(view, this_round(history)):
        if not isinstance(event, Flocked | Drew | Laid) or event.seat != seat:
            continue
        if isinstance(event, Flocked):
            hands[SPECIES.index(event.species)] = event.shown
        elif isinstance(event, Drew):
            for _ in range(event.count):
                hands -= dealer(hands, np.arange(hands.shape[1])) == KINDS
        else:
            laid = SPECIES.index(event.species)
            hands = np.maximum(hands - heap(Counter(event.captured)), 0)
            hands[laid] = event.count + (0 if lay_all else hands[laid])
            fits.append(log_likelihood(event, rows, hands, lay_all))
            if len(fits) == LAYS_EXPLAINED:
                break
    fit: Array = sum(fits, np.zeros(hands.shape[1]))
    return fit
