"""Positions written in letters, and whole games between bots."""

from collections import Counter

from cardtable.bots.cubirds import ROSTER
from cardtable.rules.cubirds import Options, State, apply, deal, view_of
from cardtable.rules.cubirds.cards import DECK, Species, counted

BY_LETTER = {species[0].upper(): species for species in Species}
TABLES = [(seats, lay) for seats in (2, 3, 4, 5) for lay in ("one", "all")]


def cards(letters):
    return tuple(BY_LETTER[letter] for letter in letters)


def position(hands, rows="DPM DPM DPM DPM", collections="W W", phase="lay", lay="one"):
    """Each card is its species' initial. The rest are in the deck, and the first seat is to move."""
    used = Counter(cards((hands + rows + collections).replace(" ", "")))
    return State(
        rows=tuple(map(cards, rows.split())),
        hands=tuple(counted(cards(hand)) for hand in hands.split(" ")),
        collections=tuple(counted(cards(birds)) for birds in collections.split()),
        deck=tuple((Counter(DECK) - used).elements()),
        phase=phase,
        options=Options(lay),
        seed=0,
    )


def choice(name, state, history=(), seed=0, effort=1.0):
    return ROSTER.bots[name](seed, effort).choose(view_of(state, state.turn), history)


def decisions(names, lay, seed, effort=0.0):
    """Each state of a game, with the history so far, the move made, and the state that follows."""
    state, history = deal(Options(lay), len(names), seed), ()
    for number in range(5000):
        move = choice(names[state.turn], state, history, seed * 5000 + number, effort)
        after, events = apply(state, move)
        yield state, history, move, after
        if after.phase == "over":
            return
        state, history = after, history + tuple(events)
    raise AssertionError("the game did not end")


def winners(names, lay, seed):
    *_, (_, _, _, last) = decisions(names, lay, seed)
    return last.winners
