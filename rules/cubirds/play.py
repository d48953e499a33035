"""The deal, and a turn: lay, capture, refill, draw, flock."""

from msgspec.structs import replace

from cardtable.rules.cubirds.cards import (
    DECK,
    Counts,
    Row,
    Species,
    counted,
    flock_worth,
    minus,
    plus,
    size,
    spread,
)
from cardtable.rules.cubirds.events import Drew, Event, Flocked, Laid, Refilled, Reshuffled, RoundEnded
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move, Options, Side
from cardtable.rules.cubirds.state import ROWS, State
from cardtable.rules.cubirds.winning import winning_reason
from cardtable.rules.game import IllegalMoveError
from cardtable.rules.shuffle import shuffled

HAND_SIZE = 8
SHORTEST_ROW = 3
DRAW_SIZE = 2


def deal(options: Options, seats: int, seed: int) -> State:
    pile = iter(shuffled(DECK, seed, 0))
    rows: list[list[Species]] = [[] for _ in range(ROWS)]
    duplicates: list[Species] = []
    for row in rows:
        while len(row) < SHORTEST_ROW:
            card = next(pile)
            (duplicates if card in row else row).append(card)
    pile = iter(shuffled((*pile, *duplicates), seed, 1))
    return State(
        rows=tuple(tuple(row) for row in rows),
        hands=tuple(counted(next(pile) for _ in range(HAND_SIZE)) for _ in range(seats)),
        collections=tuple(counted([next(pile)]) for _ in range(seats)),
        deck=tuple(pile),
        options=options,
        seed=seed,
        shuffles=2,
    )


def captured(row: Row, species: Species, side: Side) -> Row:
    """The birds that laying this species at that end would enclose, left to right."""
    if species not in row:
        return ()
    if side == "left":
        return row[: row.index(species)]
    return row[len(row) - row[::-1].index(species) :]


def number_laid(options: Options, hand: Counts, species: Species) -> int:
    return hand[species] if options.lay == "all" else 1


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    if state.phase == "over":
        raise IllegalMoveError("over", "the game is over")
    turn = _Turn(state)
    match move, state.phase:
        case Lay() as lay, "lay":
            turn.lay(lay)
        case Draw(wanted), "draw":
            turn.draw(wanted)
        case Flock(species), "flock":
            turn.flock(species)
        case _:
            raise IllegalMoveError("wrong_phase", f"seat {state.turn} is in the {state.phase} phase")
    return turn.state, turn.events


class _Turn:
    """Carries one move through to the next choice, noting what happens."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.seat = state.turn
        self.events: list[Event] = []

    @property
    def hand(self) -> Counts:
        return self.state.hands[self.seat]

    def lay(self, move: Lay) -> None:
        if not 0 <= move.row < ROWS:
            raise IllegalMoveError("no_such_row", f"there is no row {move.row}")
        if move.species not in self.hand:
            raise IllegalMoveError("not_in_hand", f"seat {self.seat} holds no {move.species}")
        row = self.state.rows[move.row]
        laid = (move.species,) * number_laid(self.state.options, self.hand, move.species)
        taken = captured(row, move.species, move.side)
        row = laid + row[len(taken) :] if move.side == "left" else row[: len(row) - len(taken)] + laid
        self._hold(self.seat, plus(minus(self.hand, move.species, len(laid)), taken))
        self.events.append(Laid(self.seat, move.species, len(laid), move.row, move.side, taken))
        self._refill(move.row, row)
        if not taken and (self.state.deck or self.state.discard):
            self._set(phase="draw")
        else:
            self._offer_flock()

    def draw(self, wanted: bool) -> None:
        cards = self._take(DRAW_SIZE if wanted else 0)
        self._hold(self.seat, plus(self.hand, cards))
        self.events.append(Drew(self.seat, len(cards)))
        self._offer_flock()

    def flock(self, species: Species | None) -> None:
        if species is not None:
            shown = self.hand.get(species, 0)
            kept = flock_worth(species, shown)
            if not kept:
                raise IllegalMoveError("no_flock", f"{shown} {species} cards are too few for a flock")
            self._hold(self.seat, minus(self.hand, species, shown))
            collections = list(self.state.collections)
            collections[self.seat] = plus(collections[self.seat], (species,) * kept)
            discard = plus(self.state.discard, (species,) * (shown - kept))
            self._set(collections=tuple(collections), discard=discard)
            self.events.append(Flocked(self.seat, species, shown, kept))
            if winning_reason(collections[self.seat]):
                self._set(phase="over", winners=(self.seat,))
                return
        self._end_turn()

    def _refill(self, number: int, row: Row) -> None:
        added: Row = ()
        while (len(row) < SHORTEST_ROW or len(set(row)) == 1) and (card := self._take(1)):
            row += card
            added += card
        self._set(rows=(*self.state.rows[:number], row, *self.state.rows[number + 1 :]))
        if added:
            self.events.append(Refilled(number, added))

    def _offer_flock(self) -> None:
        if any(flock_worth(species, held) for species, held in self.hand.items()):
            self._set(phase="flock")
        else:
            self._end_turn()

    def _end_turn(self) -> None:
        if self.hand:
            self._set(phase="lay", turn=(self.seat + 1) % len(self.state.hands))
        else:
            self._end_round()

    def _end_round(self) -> None:
        seats = len(self.state.hands)
        discard = plus(self.state.discard, (card for hand in self.state.hands for card in spread(hand)))
        self._set(hands=({},) * seats, discard=discard, phase="lay")
        self.events.append(RoundEnded(self.seat))
        if len(self.state.deck) + size(discard) < HAND_SIZE * seats:
            sizes = [size(collection) for collection in self.state.collections]
            self._set(phase="over", winners=tuple(seat for seat in range(seats) if sizes[seat] == max(sizes)))
            return
        for offset in range(seats):
            self._hold((self.seat + offset) % seats, counted(self._take(HAND_SIZE)))

    def _take(self, number: int) -> Row:
        """Up to that many cards from the deck, which the discards replace when it runs out."""
        deck = self.state.deck
        if len(deck) < number and self.state.discard:
            deck += shuffled(spread(self.state.discard), self.state.seed, self.state.shuffles)
            self._set(discard={}, shuffles=self.state.shuffles + 1)
            self.events.append(Reshuffled())
        self._set(deck=deck[number:])
        return deck[:number]

    def _hold(self, seat: int, hand: Counts) -> None:
        self._set(hands=(*self.state.hands[:seat], hand, *self.state.hands[seat + 1 :]))

    def _set(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)
