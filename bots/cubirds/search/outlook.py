"""What each seat can hope for on its next turn, as far as the player who just moved can tell."""

from math import comb
from typing import NamedTuple

import numpy as np

from cardtable.bots.cubirds.search.tables import BIG, SMALL, Array, Tables, total
from cardtable.rules.cubirds.play import DRAW_SIZE, HAND_SIZE

_TINY = np.float32(0.01)
_STEPS, _MOST_CARDS, _MOST_NEEDED = 40, 12, 9
# The binomial chance of at least so many of a species, by the number of cards and its share of them.
_AT_LEAST = np.array(
    [
        sum(comb(cards, n) * share**n * (1 - share) ** (cards - n) for n in range(needed, cards + 1))
        for cards in range(_MOST_CARDS + 1)
        for share in np.linspace(0, 1, _STEPS + 1).tolist()
        for needed in range(_MOST_NEEDED + 1)
    ],
    np.float32,
)


class Outlook(NamedTuple):
    """Indexed by seat, species and game, except where noted."""

    unseen: Array  # each species' share of the cards that the player cannot place; no seat
    known: Array
    hidden: Array  # how many other cards; no species
    expected: Array  # cards in hand
    lacks: Array  # the chance of holding none
    small: Array  # the chance of being able to make that flock
    big: Array
    alone: Array  # the chance that the hand holds nothing else, apart from a flock


def foresee(tables: Tables, drawing: Array, goes_on: Array) -> Outlook:
    """The player's own hidden cards are those about to be drawn or dealt."""
    secret = tables.hands - tables.known
    unseen = tables.deck + secret[1:].sum(axis=0, dtype=np.int8)
    unseen = (unseen + _TINY) / (total(unseen) + len(unseen) * _TINY)
    known, hidden = tables.known * goes_on, total(secret)
    known[0], hidden[0] = tables.hands[0], drawing * np.int8(DRAW_SIZE)
    hidden = (hidden * goes_on + np.int8(HAND_SIZE) * ~goes_on)[:, None]
    possible = np.minimum(tables.unsure + np.int8(HAND_SIZE) * ~goes_on, hidden)
    possible[0] = hidden[0]
    share = unseen * (possible + _TINY)
    share /= share.sum(axis=1, keepdims=True)
    steps = _steps(share)
    lacks = (1 - _at_least(np.ones_like(known), steps, hidden)) * (known == 0) + _TINY

    # Whoever holds any other species of a row can capture a given species from it.
    present, longest = tables.rows > 0, tables.rows.max(axis=0)
    lacks_row = (lacks[:, None] * present + ~present).prod(axis=2, keepdims=True)
    has_key = ((tables.rows * (1 - lacks_row / lacks[:, None])).max(axis=1) / (longest + _TINY)).clip(0)

    def flocks(size: Array) -> Array:
        by_draw = _at_least(size - known, steps, hidden + DRAW_SIZE)
        by_capture = _at_least(size - known - longest, steps, hidden)
        chance: Array = by_draw + has_key * (by_capture - by_draw).clip(0)
        return chance

    ready = known >= SMALL
    loose = (known > 0) & ~ready
    harmless = share * ~ready + (share * ready).sum(axis=1, keepdims=True)
    alone = _at_least(hidden, _steps(harmless), hidden) * (total(loose)[:, None] == loose)
    expected = known + share * hidden
    return Outlook(unseen, known, hidden[:, 0], expected, lacks, flocks(SMALL), flocks(BIG), alone)


def _steps(share: Array) -> Array:
    steps: Array = (share * _STEPS + 0.5).astype(np.int16)
    return steps


def _at_least(needed: Array, steps: Array, cards: Array) -> Array:
    line = np.minimum(cards, _MOST_CARDS) * np.int16(_STEPS + 1) + steps
    chance: Array = _AT_LEAST.take(line * (_MOST_NEEDED + 1) + needed.clip(np.int8(0), np.int8(_MOST_NEEDED)))
    return chance
