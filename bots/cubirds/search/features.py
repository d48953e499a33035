"""What the network is told about a turn's end. All of it is known to the player who moved."""

from typing import NamedTuple

import numpy as np

from cardtable.bots.cubirds.search.outlook import Outlook, foresee
from cardtable.bots.cubirds.search.tables import BIG, SMALL, SPECIES, Array, Tables, total
from cardtable.rules.cubirds.winning import SPECIES_TO_WIN, TRIPLE

_PER_SMALL = (1 / SMALL).astype(np.float32)
_RARITIES = [small == SMALL for small in np.unique(SMALL)]

_Facts = list[Array | np.bool_ | bool]


class Features(NamedTuple):
    birds: Array  # feature, species, game
    table: Array  # feature, game


class Goals(NamedTuple):
    """How near each seat's collection is to a win."""

    species: Array
    triples: Array  # birds that count toward two triples
    small_wins: Array  # for each species, whether that flock would win
    big_wins: Array

    def won_by(self, cards: Array) -> Array:
        """For each species, whether a flock of so many would win for the player to move."""
        wins: Array = (cards >= SMALL) & self.small_wins[0] | (cards >= BIG) & self.big_wins[0]
        return wins


def describe(tables: Tables, drawing: Array) -> Features:
    """`drawing` marks the games in which the player has yet to draw two cards, and then to flock."""
    goes_on = (total(tables.hands[0]) > 0) | drawing
    outlook, goals = foresee(tables, drawing, goes_on), goals_of(tables.collections)
    birds: _Facts = [tables.lay_all, tables.seats > 2, drawing, goes_on]
    birds += [_scaled(nearness[seat], 4) for nearness in (goals.species, goals.triples) for seat in (0, 1)]
    table: _Facts = [*birds, tables.seats > 3, tables.seats > 4]
    casual = _casual_rivals(tables)
    birds += [*_RARITIES, casual[0], casual.mean(axis=0)]
    table += [casual[0], casual[-1], casual.mean(axis=0), casual.min(axis=0)]
    for of_birds, of_table in _own_hand(tables, goals), _seats(tables, outlook, goals), _middle(tables):
        birds += of_birds
        table += of_table
    return Features(_stacked(birds, tables.deck.shape), _stacked(table, drawing.shape))


def glimpse(tables: Tables, may_draw: Array) -> Features:
    """A few facts that are quick to work out, about a lay that has just been made."""
    hand, goals, sizes = tables.hands[0], goals_of(tables.collections), total(tables.hands)
    loose, longest = hand * (hand < SMALL), tables.rows.max(axis=0)
    loose_cards, loose_kinds = total(loose), total(loose > 0)
    reach, next_reach = (_reach(tables, cards).max(axis=0) for cards in (hand, tables.known[1]))
    offered = longest + tables.known[1:].max(axis=0)
    birds: _Facts = [
        *(hand > 0, hand * _PER_SMALL, hand >= SMALL, hand >= BIG, reach >= SMALL, _PER_SMALL * 3),
        *(tables.collections[0] == count for count in range(TRIPLE)),
        *(goals.small_wins[0], goals.big_wins[0], goals.big_wins[1], goals.small_wins[1:].any(axis=0)),
        *(longest * _PER_SMALL, offered * _PER_SMALL, next_reach >= SMALL, tables.collections[1] == 0),
        _scaled((tables.rows > 0).sum(axis=0, dtype=np.int8), 2),
    ]
    table: _Facts = [
        *(tables.lay_all, tables.seats > 2, may_draw, _casual_rivals(tables)[0]),
        *(_scaled(loose_cards, 8), loose_cards <= 1, loose_cards <= 2),
        *(loose_kinds <= most for most in (0, 1, 2)),
        *(_scaled(sizes[1], 10), sizes[1:].min(axis=0) <= 2, total(tables.known[1] > 0) <= 1),
        *(_scaled(goals.species[0], 4), _scaled(goals.triples[0], 4)),
        _scaled(total(tables.rows).max(axis=0), 10),
    ]
    return Features(_stacked(birds, tables.deck.shape), _stacked(table, may_draw.shape))


def _casual_rivals(tables: Tables) -> Array:
    seats = (tables.seat + np.arange(1, tables.seats)[:, None]) % tables.seats
    casual: Array = tables.casual.take(seats * tables.casual.shape[1] + tables.world)
    return casual


def _reach(tables: Tables, hand: Array) -> Array:
    """By row, how many of each species the hand could have after a capture there."""
    keys = (tables.rows > 0) & (hand > 0)
    reach: Array = hand + tables.rows * (total(keys)[:, None] > keys)
    return reach


def _own_hand(tables: Tables, goals: Goals) -> tuple[_Facts, _Facts]:
    hand = tables.hands[0]
    held, loose = hand > 0, hand * (hand < SMALL)
    kinds, loose_cards, loose_kinds = total(held), total(loose), total(loose > 0)
    reach = _reach(tables, hand)
    small_ways = (reach >= SMALL).sum(axis=0, dtype=np.int8)
    wins = goals.won_by(reach)
    winning_rows = wins.any(axis=1).sum(axis=0, dtype=np.int8)
    wins_now = goals.won_by(hand)
    birds: _Facts = [
        *(held, hand * _PER_SMALL, hand >= SMALL, hand >= BIG, hand == SMALL - 1, hand == BIG - 1),
        *(reach.max(axis=0) * _PER_SMALL, small_ways > 1, loose_kinds <= 1, loose_kinds <= 2),
        *(tables.known[0] * _PER_SMALL, hand == 1, reach.max(axis=0) >= BIG),
    ]
    table: _Facts = [
        *(wins_now.any(axis=0), winning_rows > 0, winning_rows > 1),
        *(_scaled(total(hand), 10), _scaled(kinds, 4), _scaled(loose_cards, 8), _scaled(loose_kinds, 4)),
        *(loose_cards <= most for most in (0, 1, 2, 3)),
        *(loose_kinds <= most for most in (1, 2)),
        *(kinds <= most for most in (1, 2, 3)),
    ]
    return birds, table


def _seats(tables: Tables, outlook: Outlook, goals: Goals) -> tuple[_Facts, _Facts]:
    """The player, the next to play, and the worst of all the rivals."""
    threat = np.maximum(outlook.small * goals.small_wins, outlook.big * goals.big_wins)
    harmless = (1 - threat).prod(axis=1)
    expected, sizes = outlook.expected * _PER_SMALL, total(outlook.known) + outlook.hidden
    kinds = len(SPECIES) - outlook.lacks.sum(axis=1)
    goes_out = np.minimum(outlook.alone.sum(axis=1), 1)
    collected = total(tables.collections)
    birds: _Facts = [outlook.unseen * 8, goes_out[1:].max(axis=0), outlook.lacks[1], expected[1]]
    birds += [facts[1:].max(axis=0) for facts in (expected, outlook.small, threat)]
    table: _Facts = [
        *(_scaled(sizes[1], 10), _scaled(sizes[1:].max(axis=0), 10), _scaled(outlook.hidden[1], 6)),
        *(sizes[1:].min(axis=0) <= most for most in (1, 2, 3, 5)),
        *(kinds[1] / 4, kinds[1:].min(axis=0) / 4, goes_out[1:].max(axis=0), harmless[1:].prod(axis=0)),
        *(_scaled(goals.species[1:].max(axis=0), 4), _scaled(goals.triples[1:].max(axis=0), 4)),
        _scaled(collected[0] - collected[1:].max(axis=0), 4),
        _scaled(collected[1:].sum(axis=0, dtype=np.int8), 4 * (tables.seats - 1)),
    ]
    for seat in 0, 1:
        birds += [facts[seat] for facts in (outlook.small, outlook.big, threat, goals.big_wins)]
        birds += [tables.collections[seat] > count for count in range(TRIPLE)]
        table += [harmless[seat], np.log(harmless[seat] + np.float32(0.03)) / 2, goes_out[seat]]
        table += [goals.species[seat] >= 5, goals.species[seat] >= 6]
        table += [goals.triples[seat] >= 4, goals.triples[seat] >= 5]
    birds += [goals.small_wins[0], goals.small_wins[1], goals.small_wins[1:].any(axis=0)]
    birds.append(_reach(tables, outlook.known[1]).max(axis=0) * _PER_SMALL)
    # A rival's prospects go with its collection, so they are weighed seat by seat.
    gains = outlook.small * (tables.collections == 0)
    ahead = _scaled(np.maximum(goals.species + 1, goals.triples + 2), 7) ** 3
    birds.append((gains[1:] * ahead[1:, None]).max(axis=0))
    table += [ahead[1:].sum(axis=0), ahead[-1], harmless[-1], (1 - goes_out[1:]).prod(axis=0)]
    table.append((ahead[1:] * _scaled(sizes[1:], 10)).max(axis=0))
    return birds, table


def _middle(tables: Tables) -> tuple[_Facts, _Facts]:
    rows, present, sizes = tables.rows, tables.rows > 0, total(tables.rows)
    before = total(rows[:, None] * (tables.places[:, None] < tables.places[:, :, None]))
    haul = (np.maximum(before, sizes[:, None] - before - rows) * present).max(axis=0)
    birds: _Facts = [
        *(rows.max(axis=0) * _PER_SMALL, _scaled(present.sum(axis=0, dtype=np.int8), 2)),
        *(_scaled(haul, 6), _scaled(tables.discard, 8)),
    ]
    table: _Facts = [
        *((total(present) == 1).any(axis=0), _scaled(total(tables.deck), 50)),
        *(_scaled(sizes.max(axis=0), 10), _scaled(sizes.sum(axis=0, dtype=np.int8), 30)),
    ]
    return birds, table


def goals_of(collections: Array) -> Goals:
    species, triples = total(collections > 0), total(collections >= TRIPLE)
    seventh = (species == SPECIES_TO_WIN - 1)[:, None] & (collections == 0)
    second = (triples > 0)[:, None] & (collections < TRIPLE)
    progress = np.minimum(species, 2) + np.minimum(total(collections > 1), 2) + np.minimum(triples, 2)
    small_wins, big_wins = (seventh | second & (collections >= TRIPLE - birds) for birds in (1, 2))
    return Goals(species, progress, small_wins, big_wins)


def _scaled(counts: Array, typical: int) -> Array:
    return counts * np.float32(1 / typical)


def _stacked(facts: _Facts, shape: tuple[int, ...]) -> Array:
    stack = np.empty((len(facts), *shape), np.float32)
    for number, fact in enumerate(facts):
        stack[number] = fact
    return stack
