"""From one seat's view to many whole games that it might be part of."""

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
    heap,
    random_dealer,
    total,
)
from cardtable.bots.cubirds.search.tells import careful_fit, casual_fit
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.view import View

# At a rival's hand in each world, of which one that explains its play is kept.
CASUAL_GUESSES, CAREFUL_GUESSES = 12, 4
SHARPENING = CAREFUL_GUESSES / (CAREFUL_GUESSES - 1)  # a choice among so few would understate the evidence


def imagine(
    view: View,
    history: Sequence[Event],
    worlds: int,
    random: np.random.Generator,
    casual: Sequence[float] = (),
) -> Tables:
    """The rivals hold what they were seen to capture, and the rest of their hands is dealt afresh.

    `casual` is the chance that each seat is a casual player, from the one to move. With it, each
    hand also explains how that rival has played.
    """
    tables = _seen(view, history, random_dealer(random)).pick(np.zeros(worlds, int))
    tables.world, tables.casual = np.arange(worlds), np.zeros((tables.seats, worlds), np.float32)
    tables.casual[: len(casual)] = np.array(casual)[:, None]
    for place in range(1, tables.seats):
        seat, belief = (view.turn + place) % tables.seats, tables.casual[place, 0]
        guesses = 1 if worlds == 1 or not casual else CASUAL_GUESSES if belief > 0.5 else CAREFUL_GUESSES
        hands = _dealt_hands(tables, place, view.hand_sizes[seat], guesses)
        if guesses > 1:
            if belief > 0.5:
                fit = belief * casual_fit(view, history, seat, hands, tables.dealer)
            else:
                fit = SHARPENING * (1 - belief) * careful_fit(view, history, seat, hands, tables.dealer)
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
    tables.spread(view.rows)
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
