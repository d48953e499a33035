"""What a lay would do to the hand."""

from collections.abc import Iterator
from typing import NamedTuple

from cardtable.rules.cubirds.cards import Counts, Row, Species, flock_worth
from cardtable.rules.cubirds.moves import SIDES, Flock, Lay, Move
from cardtable.rules.cubirds.play import captured, number_laid
from cardtable.rules.cubirds.state import ROWS
from cardtable.rules.cubirds.view import View
from cardtable.rules.cubirds.winning import winning_reason


class Preview(NamedTuple):
    move: Lay
    taken: Row
    hand: Counts  # after the capture, before any draw


def preview(view: View, move: Lay) -> Preview:
    taken = captured(view.rows[move.row], move.species, move.side)
    hand = dict(view.hand)
    hand[move.species] -= number_laid(view.options, view.hand, move.species)
    if not hand[move.species]:
        del hand[move.species]
    for species in taken:
        hand[species] = hand.get(species, 0) + 1
    return Preview(move, taken, hand)


def previews(view: View) -> Iterator[Preview]:
    for species in view.hand:
        for row in range(ROWS):
            for side in SIDES:
                yield preview(view, Lay(species, row, side))


def flock_wins(collection: Counts, species: Species, held: int) -> bool:
    worth = flock_worth(species, held)
    return bool(worth and winning_reason({**collection, species: collection.get(species, 0) + worth}))


def winning_flock(view: View, move: Move) -> Species | None:
    """The species with which that move is sure to win the game this turn."""
    hand = preview(view, move).hand if isinstance(move, Lay) else view.hand
    for species, held in hand.items():
        flocks = not isinstance(move, Flock) or species == move.species
        if flocks and flock_wins(view.collections[view.turn], species, held):
            return species
    return None


def can_go_out(hand: Counts) -> bool:
    """Whether the hand is empty, or would be after one flock."""
    return len(hand) <= 1 and all(flock_worth(species, held) for species, held in hand.items())
