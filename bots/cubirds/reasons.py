"""The most telling thing that is true of a move by itself, for clients that read no contrast."""

from functools import partial

import msgspec

from cardtable.bots.cubirds.hint import Hint
from cardtable.bots.cubirds.lays import can_go_out, flock_wins, preview, winning_flock
from cardtable.rules.cubirds.cards import BIRDS, Counts, Species, flock_worth, minus, size
from cardtable.rules.cubirds.moves import Draw, Lay, Move
from cardtable.rules.cubirds.play import number_laid
from cardtable.rules.cubirds.view import View
from cardtable.rules.cubirds.winning import SPECIES_TO_WIN, TRIPLE, winning_species

SMALL_HAND = 3


def explain(view: View, move: Move) -> Hint:
    hint = partial(Hint, msgspec.to_builtins(move))
    if isinstance(move, Lay):
        return _explain_lay(view, move, hint)
    if isinstance(move, Draw):
        return _explain_draw(view, move.wanted, hint)
    if move.species is None:
        return _explain_holding(view, hint)
    return _explain_flock(view, move.species, hint)


def _explain_lay(view: View, move: Lay, hint: partial[Hint]) -> Hint:
    _, taken, hand = preview(view, move)
    if winner := winning_flock(view, move):
        return hint("lay_wins", winner, hand[winner])
    if can_go_out(hand):
        return _ending_round(view, partial(hint, "lay_ends_round"))
    flocks = sorted(hand, key=lambda species: -flock_worth(species, hand[species]))
    for species in flocks:
        worth = flock_worth(species, hand[species])
        if worth > flock_worth(species, view.hand.get(species, 0)):
            return hint("lay_makes_big_flock" if worth == 2 else "lay_makes_flock", species, hand[species])
    for seat in _rivals(view):
        for species in winning_species(view.collections[seat]):
            if species in taken:
                return hint("lay_denies", species, taken.count(species), seat=seat)
    if nearest := _nearest_flock({species: hand[species] for species in taken}):
        return hint("lay_collects", *nearest)
    for species in flocks:
        if species != move.species and flock_worth(species, hand[species]):
            return hint("lay_keeps_flock", species, hand[species])
    if size(hand) <= SMALL_HAND and size(hand) < size(view.hand):
        return hint("lay_sheds", count=size(hand))
    if not taken and (view.deck_size or view.discard):
        return hint("lay_draws", move.species)
    return hint("lay_waits", move.species, number_laid(view.options, view.hand, move.species))


def _explain_draw(view: View, wanted: bool, hint: partial[Hint]) -> Hint:
    if wanted:
        nearest = _nearest_flock(view.hand)
        return hint("draw_builds", *nearest) if nearest else hint("draw_plays_on")
    if can_go_out(view.hand):
        return _ending_round(view, partial(hint, "pass_ends_round"))
    return hint("pass_stays_small", count=size(view.hand))


def _explain_flock(view: View, species: Species, hint: partial[Hint]) -> Hint:
    collection, held = view.collections[view.turn], view.hand[species]
    if flock_wins(collection, species, held):
        return hint("flock_wins", species)
    if len(view.hand) == 1:
        return _ending_round(view, partial(hint, "flock_ends_round", species))
    if species not in collection:
        return hint("flock_new_species", species, len(collection) + 1, SPECIES_TO_WIN)
    if collection[species] < TRIPLE:
        return hint("flock_builds_triple", species, collection[species] + flock_worth(species, held), TRIPLE)
    return hint("flock_sheds", species, size(minus(view.hand, species, held)))


def _explain_holding(view: View, hint: partial[Hint]) -> Hint:
    flocks = {species: held for species, held in view.hand.items() if flock_worth(species, held)}
    collection = view.collections[view.turn]
    wanted = {species: held for species, held in flocks.items() if collection.get(species, 0) < TRIPLE - 1}
    if nearest := _nearest_flock(wanted):
        return hint("hold_for_big_flock", *nearest)
    return hint("hold_cards", *next(iter(flocks.items())))


def _ending_round(view: View, hint: partial[Hint]) -> Hint:
    seat = max(_rivals(view), key=lambda seat: view.hand_sizes[seat])
    return hint(count=view.hand_sizes[seat], seat=seat)


def _rivals(view: View) -> list[int]:
    seats = len(view.hand_sizes)
    return [(view.turn + offset) % seats for offset in range(1, seats)]


def _nearest_flock(hand: Counts) -> tuple[Species, int, int] | None:
    """The species that is closest to its next size of flock, the number held, and that size."""
    goals = [
        (species, held, BIRDS[species].big_flock if worth else BIRDS[species].small_flock)
        for species, held in hand.items()
        if (worth := flock_worth(species, held)) < 2
    ]
    return max(goals, key=lambda goal: goal[1] / goal[2], default=None)
