"""The same position for one seat, with whatever it could not know dealt again."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random

from msgspec.structs import replace

from cardtable.bots.cubirds.memory import recall
from cardtable.rules.cubirds.cards import counted, size, spread
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.state import State
from cardtable.rules.cubirds.view import view_of


def afresh(state: State, history: Sequence[Event], seed: int) -> State:
    """For the seat to move. A rival keeps the birds that everyone saw them capture."""
    memory = recall(view_of(state, state.turn), history)
    held = [Counter(hand) for hand in state.hands]
    kept = [hand if seat == state.turn else hand & memory[seat].known for seat, hand in enumerate(held)]
    unseen = sorted([*state.deck, *spread(sum(held, Counter()) - sum(kept, Counter()))])
    Random(seed).shuffle(unseen)
    cards = iter(unseen)
    hands = tuple(
        counted([*spread(known), *islice(cards, size(hand) - size(known))])
        for hand, known in zip(held, kept, strict=True)
    )
    return replace(state, hands=hands, deck=tuple(cards), seed=seed)
