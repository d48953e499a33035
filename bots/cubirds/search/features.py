"""What the network is told about a turn's end. All of it is known to the player who moved."""

from math import exp, factorial
from typing import NamedTuple

import numpy as np

from cardtable.bots.cubirds.search.tables import BIG, SMALL, SPECIES, Array, Tables, total
from cardtable.rules.cubirds.winning import SPECIES_TO_WIN, TRIPLE

_PER_SMALL = (1 / SMALL).astype(np.float32)
_RARITIES = [small == SMALL for small in np.unique(SMALL)]
_STEPS, _MOST_MEAN, _MOST_NEEDED = 8, 5, 10
# The Poisson chance of at least `needed` cards, for each step of their mean.
_AT_LEAST = np.array(
    [
        1 - sum(exp(-step / _STEPS) * (step / _STEPS) ** found / factorial(found) for found in range(needed))
        for step in range(_STEPS * _MOST_MEAN + 1)
        for needed in range(_MOST_NEEDED)
    ],
    np.float32,
)


class Features(NamedTuple):
    birds: Array  # feature, species, game
    table: Array  # feature, game


class _Goals(NamedTuple):
    """How near each seat's collection is to a win."""

    species: Array
    triples: Array  # birds that count toward two triples
    small_wins: Array  # for each species, whether that flock would win
    big_wins: Array


def describe(tables: Tables, drawing: Array) -> Features:
    """`drawing` marks the games in which the player has yet to draw two cards, and then to flock."""
    hand, rows, collections = tables.hands[0], tables.rows, tables.collections
    held, present, goals = hand > 0, rows > 0, _goals(collections)
    size, kinds = total(hand), total(held)
    loose = hand * (hand < SMALL)
    loose_cards, loose_kinds = total(loose), total(loose > 0)
    goes_on = (size > 0) | drawing

    # Whoever holds any other species of a row can capture a given species from it.
    keys = present & held
    reach = hand + (rows * (total(keys)[:, None] > keys)).max(axis=0)
    longest = rows.max(axis=0)
    row_sizes = total(rows)
    before = total(rows[:, None] * (tables.places[:, None] < tables.places[:, :, None]))
    haul = (np.maximum(before, row_sizes[:, None] - before - rows) * present).max(axis=0)

    secret = tables.hands[1:] - tables.known[1:]
    unseen = tables.deck + secret.sum(axis=0, dtype=np.int8)
    share = unseen / np.maximum(total(unseen), np.float32(1))
    known, hidden = tables.known[1:] * goes_on, total(secret) * goes_on
    sizes = total(known) + hidden
    mean = share * hidden[:, None]
    lacks = np.exp(-mean) * (known == 0) + np.float32(0.01)
    lacks_row = (lacks[:, None] * present + ~present).prod(axis=2)
    rival_reach = (rows * (1 - lacks_row[:, :, None] / lacks[:, None])).max(axis=1).clip(0)
    has_key = (rival_reach + np.float32(0.01)) / (longest + np.float32(0.01))
    small = has_key * _at_least(SMALL - known - longest, mean, hidden)
    big = has_key * _at_least(BIG - known - longest, mean, hidden)
    threat = np.maximum(small * goals.small_wins[1:], big * goals.big_wins[1:])
    expected = (known + mean) * _PER_SMALL
    rival_kinds = len(SPECIES) - lacks.sum(axis=1)
    rival_loose_kinds = total((known > 0) & (known < SMALL))

    mine, theirs = collections[0], collections[1:]
    wins_next = (reach >= SMALL) & goals.small_wins[0] | (reach >= BIG) & goals.big_wins[0]
    wins_now = (hand >= SMALL) & goals.small_wins[0] | (hand >= BIG) & goals.big_wins[0]
    context = [
        tables.lay_all,
        tables.seats > 2,
        drawing,
        goes_on,
        _scaled(goals.species[0], 4),
        _scaled(goals.triples[0], 4),
        _scaled(goals.species[1], 4),
        _scaled(goals.triples[1], 4),
        _scaled(np.minimum(sizes.min(axis=0), 8), 8),
    ]
    birds = [
        *context,
        *_RARITIES,
        *(held, hand * _PER_SMALL, hand >= SMALL, hand >= BIG, hand == SMALL - 1, hand == BIG - 1),
        *(reach * _PER_SMALL, reach >= SMALL, reach >= BIG, longest * _PER_SMALL, _scaled(haul, 6)),
        *(mine > 0, mine > 1, mine > 2, goals.small_wins[0], goals.big_wins[0]),
        *(share * 8, _scaled(tables.discard, 8), _scaled(present.sum(axis=0, dtype=np.int8), 2)),
        *(expected[0], lacks[0], small[0], big[0], threat[0]),
        *(theirs[0] > 0, theirs[0] > 1, theirs[0] > 2, goals.big_wins[1]),
        *(expected.max(axis=0), small.max(axis=0), threat.max(axis=0)),
    ]
    table = [
        *context,
        *(tables.seats > 3, tables.seats > 4, wins_now.any(axis=0), wins_next.any(axis=0)),
        *(_scaled(size, 10), _scaled(kinds, 4), _scaled(loose_cards, 8), _scaled(loose_kinds, 4)),
        *(loose_cards <= most for most in (0, 1, 2, 3)),
        *(loose_kinds <= most for most in (1, 2)),
        *(kinds <= most for most in (1, 2, 3)),
        *(_scaled(sizes[0], 10), _scaled(sizes.max(axis=0), 10), _scaled(hidden[0], 6)),
        *(sizes.min(axis=0) <= most for most in (1, 2, 3, 5)),
        *(rival_kinds[0] / 4, rival_kinds.min(axis=0) / 4, _scaled(rival_loose_kinds.min(axis=0), 3)),
        *((1 - threat[0]).prod(axis=0), (1 - threat).prod(axis=(0, 1))),
        *(_scaled(goals.species[1:].max(axis=0), 4), _scaled(goals.triples[1:].max(axis=0), 4)),
        *(goals.species[seat] >= least for seat in (0, 1) for least in (5, 6)),
        *(goals.triples[seat] >= least for seat in (0, 1) for least in (4, 5)),
        _scaled(total(mine) - total(theirs).max(axis=0), 4),
        _scaled(total(theirs).sum(axis=0, dtype=np.int8), 4 * len(theirs)),
        (total(present) == 1).any(axis=0),
        *(_scaled(row_sizes.max(axis=0), 10), _scaled(row_sizes.sum(axis=0, dtype=np.int8), 30)),
        _scaled(total(tables.deck), 50),
    ]
    return Features(_stacked(birds, hand.shape), _stacked(table, size.shape))


def _goals(collections: Array) -> _Goals:
    species, triples = total(collections > 0), total(collections >= TRIPLE)
    seventh = (species == SPECIES_TO_WIN - 1)[:, None] & (collections == 0)
    second = (triples > 0)[:, None] & (collections < TRIPLE)
    progress = np.minimum(species, 2) + np.minimum(total(collections > 1), 2) + np.minimum(triples, 2)
    return _Goals(
        species, progress, seventh | second & (collections > 1), seventh | second & (collections > 0)
    )


def _at_least(needed: Array, mean: Array, hidden: Array) -> Array:
    """Roughly, the chance that a rival's hidden cards hold that many of each species."""
    step = (np.minimum(mean, _MOST_MEAN) * _STEPS + 0.5).astype(np.int16)
    chance: Array = _AT_LEAST.take(step * _MOST_NEEDED + needed * (needed > 0)) * (needed <= hidden[:, None])
    return chance


def _scaled(counts: Array, typical: int) -> Array:
    return counts * np.float32(1 / typical)


def _stacked(features: list[Array | bool], shape: tuple[int, ...]) -> Array:
    stack = np.empty((len(features), *shape), np.float32)
    for number, feature in enumerate(features):
        stack[number] = feature
    return stack
