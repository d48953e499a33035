"""What one seat may know, and the choices that it has."""

from collections import Counter
from itertools import islice

from msgspec import Struct

from cardtable.rules.cubirds.cards import DECK, Counts, Row, counted, flock_worth, size
from cardtable.rules.cubirds.moves import SIDES, Draw, Flock, Lay, Move, Options, Phase
from cardtable.rules.cubirds.state import ROWS, State
from cardtable.rules.cubirds.winning import winning_reason
from cardtable.rules.shuffle import shuffled


class View(Struct, frozen=True):
    options: Options
    seat: int | None  # None for a spectator, whose `hand` is empty
    hand: Counts
    rows: tuple[Row, ...]  # four, each from left to right
    collections: tuple[Counts, ...]  # by seat
    hand_sizes: tuple[int, ...]
    deck_size: int
    discard: Counts
    turn: int  # the seat to move
    phase: Phase

    def legal_moves(self) -> list[Move]:
        """Empty unless it is this seat's turn."""
        if self.seat != self.turn or self.phase == "over":
            return []
        if self.phase == "lay":
            return [Lay(species, row, side) for species in self.hand for row in range(ROWS) for side in SIDES]
        if self.phase == "draw":
            return [Draw(True), Draw(False)]
        flocks = [Flock(species) for species, held in self.hand.items() if flock_worth(species, held)]
        return [*flocks, Flock(None)]


def view_of(state: State, seat: int | None) -> View:
    return View(
        options=state.options,
        seat=seat,
        hand={} if seat is None else state.hands[seat],
        rows=state.rows,
        collections=state.collections,
        hand_sizes=tuple(map(size, state.hands)),
        deck_size=len(state.deck),
        discard=state.discard,
        turn=state.turn,
        phase=state.phase,
    )


def guess_state(view: View, seed: int) -> State:
    """A whole game that looks like this view. The cards that it does not show are dealt from the seed."""
    unseen = Counter(DECK)
    for heap in (view.hand, view.discard, *view.collections, *view.rows):
        unseen.subtract(heap)
    cards = iter(shuffled(unseen.elements(), seed, 0))
    hands = tuple(
        view.hand if seat == view.seat else counted(islice(cards, held))
        for seat, held in enumerate(view.hand_sizes)
    )
    sizes = [size(collection) for collection in view.collections]
    won = [seat for seat, birds in enumerate(view.collections) if winning_reason(birds)]
    winners = won or [seat for seat, birds in enumerate(sizes) if birds == max(sizes)]
    return State(
        rows=view.rows,
        hands=hands,
        collections=view.collections,
        deck=tuple(cards),
        discard=view.discard,
        turn=view.turn,
        phase=view.phase,
        winners=tuple(winners) if view.phase == "over" else (),
        options=view.options,
        seed=seed,
        shuffles=1,
    )


def legal_moves(state: State) -> list[Move]:
    return view_of(state, state.turn).legal_moves()
