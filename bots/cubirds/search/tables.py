"""A fast copy of the rules: many games in lockstep, one to each place on an array's last axis.

A heap of cards is eight counts. Play never leaves a species in two separate runs of one row, so a
row is a heap too, plus each species' place from the left. Seats are listed from the player to move.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from cardtable.rules.cubirds.cards import BIRDS, Counts, Row
from cardtable.rules.cubirds.play import DRAW_SIZE, HAND_SIZE
from cardtable.rules.cubirds.state import ROWS
from cardtable.rules.cubirds.winning import SPECIES_TO_WIN, TRIPLE

Array = NDArray[Any]
# From the decks and each game's world, the species of each game's next card.
Dealer = Callable[[Array, Array], Array]

SPECIES = tuple(BIRDS)
KINDS = np.arange(len(SPECIES), dtype=np.int8)[:, None]
CARDS, SMALL, BIG = np.array(list(BIRDS.values()), np.int8).T[:, :, None]
NO_FLOCK = len(SPECIES)
MOST_UNSURE = 50  # as good as any number
_ROW_NUMBERS = np.arange(ROWS, dtype=np.int8)[:, None, None]


def heap(counts: Counts) -> Array:
    return np.array([[counts.get(species, 0)] for species in SPECIES], np.int8)


def total(heaps: Array) -> Array:
    """Summed over the species."""
    cards: Array = heaps.sum(axis=-2, dtype=np.int8)
    return cards


def has_won(collection: Array) -> Array:
    won: Array = (total(collection > 0) >= SPECIES_TO_WIN) | (total(collection >= TRIPLE) >= 2)
    return won


def random_dealer(random: np.random.Generator) -> Dealer:
    """Games of one world share their luck, so that it cancels when they are compared."""

    def deal(deck: Array, world: Array) -> Array:
        running = deck.cumsum(axis=0, dtype=np.int8)
        place = (random.random(world.max() + 1)[world] * running[-1]).astype(np.int8)
        return total(running <= place)

    return deal


class Tables:
    def __init__(
        self, heaps: Array, seat: Array, world: Array, lay_all: bool, dealer: Dealer, casual: Array
    ) -> None:
        self.heaps, self.seat, self.world, self.lay_all, self.dealer = heaps, seat, world, lay_all, dealer
        self.casual = casual  # by seat number and world, how likely that player is thought to be a casual one
        self.deck, self.discard = heaps[0], heaps[1]
        self.rows, self.places = heaps[2 : 2 + ROWS], heaps[2 + ROWS : 2 + 2 * ROWS]
        self.seats = (len(heaps) - 2 - 2 * ROWS) // 4
        self._by_seat = heaps[2 + 2 * ROWS :].reshape(4, self.seats, len(SPECIES), len(seat))
        # `known` is the part of each hand that everyone saw being captured. Of the rest, `unsure` is
        # how many cards could be each species, for all that the others have seen.
        self.hands, self.known, self.unsure, self.collections = self._by_seat
        self.taken = np.zeros_like(self.deck)  # by the last lay made on these very arrays

    @classmethod
    def empty(cls, games: int, seats: int, lay_all: bool, dealer: Dealer) -> Self:
        heaps = np.zeros((2 + 2 * ROWS + 4 * seats, len(SPECIES), games), np.int8)
        casual = np.zeros((seats, games), np.float32)
        return cls(heaps, np.zeros(games, np.int8), np.arange(games), lay_all, dealer, casual)

    def __len__(self) -> int:
        return len(self.seat)

    def pick(self, games: Array) -> "Tables":
        """Copies of the games with these numbers."""
        heaps = self.heaps.take(games, axis=-1)
        return Tables(heaps, self.seat[games], self.world[games], self.lay_all, self.dealer, self.casual)

    @contextmanager
    def only(self, wanted: Array) -> Iterator["Tables"]:
        """The wanted games by themselves, for part of a turn."""
        if wanted.all():
            yield self
            return
        games = np.flatnonzero(wanted)
        yield (part := self.pick(games))
        self.heaps[..., games] = part.heaps

    def spread(self, rows: Sequence[Row]) -> None:
        """Put these rows on every table."""
        for number, row in enumerate(rows):
            self.rows[number] = heap(Counter(row))
            self.places[number] = heap({species: place for place, species in enumerate(dict.fromkeys(row))})

    def lay(self, species: Array, row: Array, right: Array) -> Array:
        """Lay and capture, but do not refill. Returns the games in which a draw is then offered."""
        kind, chosen = species.astype(np.int8) == KINDS, row.astype(np.int8) == _ROW_NUMBERS
        cards = (self.rows * chosen).sum(axis=0, dtype=np.int8)
        places = (self.places * chosen).sum(axis=0, dtype=np.int8)
        outside = total(cards > 0) * right - ~right
        place = np.where(total(cards * kind) > 0, total(places * kind), outside)
        self.taken = taken = cards * (((places > place) & right) | ((places < place) & ~right))
        laid = self.hands[0] * kind if self.lay_all else kind.view(np.int8)
        self.hands[0] += taken - laid
        self.known[0] += taken - np.minimum(laid, self.known[0])
        self.unsure[0] *= ~(kind & self.lay_all)
        self.rows += (laid - taken) * chosen
        moved = (places * ~kind + place * kind - place * ~right) * (cards + laid > taken)
        self.places += (moved - places) * chosen
        offered: Array = (total(taken) == 0) & (total(self.deck + self.discard) > 0)
        return offered

    def refill(self, row: Array) -> None:
        """A row that has just been laid on is short only if it holds one species."""
        chosen = row.astype(np.int8) == _ROW_NUMBERS
        while True:
            cards = (self.rows * chosen).sum(axis=0, dtype=np.int8)
            short = (total(cards > 0) == 1) & (total(self.deck + self.discard) > 0)
            if not short.any():
                return
            card = self.take_card(short)
            self.rows += card * chosen
            self.places += (card & (cards == 0)) * chosen

    def draw(self, wanted: Array) -> None:
        for _ in range(DRAW_SIZE):
            card = self.take_card(wanted)
            self.hands[0] += card
            self.unsure[0] += total(card) * (self.unsure[0] < MOST_UNSURE)

    def flock(self, species: Array) -> None:
        """Any number that is not a species means no flock."""
        shown = self.hands[0] * (species.astype(np.int8) == KINDS)
        kept = (shown >= SMALL).view(np.int8) + (shown >= BIG)
        self.hands[0] -= shown
        self.known[0] *= shown == 0
        self.unsure[0] *= shown == 0
        self.collections[0] += kept
        self.discard += shown - kept

    def end_turn(self) -> Array:
        """Returns each seat's share of the win, by seat number: all 0 in a game that goes on."""
        shares = np.zeros((self.seats, len(self)), np.float32)
        shares[0] = won = has_won(self.collections[0])
        out = (total(self.hands[0]) == 0) & ~won
        if out.any():
            self.discard += self.hands.sum(axis=0, dtype=np.int8) * out
            self._by_seat[:3] *= ~out
            short = out & (total(self.deck + self.discard) < HAND_SIZE * self.seats)
            sizes = total(self.collections)
            largest = sizes == sizes.max(axis=0)
            shares += short * largest / largest.sum(axis=0)
            self.deal_hands(out & ~short)
        order = (np.arange(self.seats)[:, None] - self.seat) % self.seats
        passes = ~out & ~won
        self._by_seat += (np.roll(self._by_seat, -1, axis=1) - self._by_seat) * passes
        self.seat = (self.seat + passes) % self.seats
        return np.take_along_axis(shares, order, axis=0)

    def deal_hands(self, wanted: Array) -> None:
        self.unsure += wanted * np.int8(MOST_UNSURE)
        for hand in self.hands:
            for _ in range(HAND_SIZE):
                hand += self.take_card(wanted)

    def take_card(self, wanted: Array) -> Array:
        """A heap of one card from each wanted deck, or of none if no card is left."""
        if (spent := wanted & (total(self.deck) == 0)).any():
            self.deck += self.discard * spent
            self.discard *= ~spent
        card: Array = (self.dealer(self.deck, self.world) == KINDS) & wanted
        self.deck -= card
        return card
