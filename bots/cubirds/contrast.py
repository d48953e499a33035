"""What sets one move apart from another: the fact on which their playouts differ most, and to most effect."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from cardtable.bots.cubirds.aims import can_end_round
from cardtable.bots.cubirds.heuristics import gain
from cardtable.bots.cubirds.hint import Contrast, Point
from cardtable.bots.cubirds.lays import Preview, preview
from cardtable.bots.cubirds.search.playouts import Playouts
from cardtable.bots.cubirds.search.tables import SMALL, SPECIES, Array, total
from cardtable.rules.cubirds.cards import BIRDS, Counts, Species, flock_worth, size
from cardtable.rules.cubirds.moves import Flock, Lay, Move
from cardtable.rules.cubirds.view import View
from cardtable.rules.cubirds.winning import TRIPLE

# What each kind of event is worth telling, if it always follows one move and never the other.
A_WIN, A_FLOCK, A_ROUND, A_CAPTURE = 4.0, 1.0, 0.8, 0.35
CERTAINTY = 0.15  # added for a fact that the player can check on the table
UNEXPLAINED = 0.6  # of its worth, for a fact about a rival that has no plain cause
LEAST_WORTH = 0.05
# A hundred kinds of event are counted, so one must differ by many standard errors not to be a fluke.
SURE, LEAST_DIFFERENCE = 3.3, 0.12
SMALL_HAND = 4


class Fact(NamedTuple):
    worth: float
    contrast: Contrast


def contrast(view: View, move: Move, other: Move, playouts: Playouts) -> Contrast | None:
    """`playouts` are of the two moves, in that order. None if nothing stands out."""
    pair = _Pair(view, move, other, playouts)
    facts = [*pair.certain(), *pair.own_prospects(), *pair.rivals_prospects()]
    facts = [fact for fact in facts if _follows_from(move, fact.contrast)]
    best = max(facts, key=lambda fact: fact.worth, default=None)
    return best.contrast if best and best.worth >= LEAST_WORTH else None


def _follows_from(move: Move, found: Contrast) -> bool:
    """Whether a player could see how. The playouts differ on much that a draw or a flock does not touch."""
    if isinstance(move, Lay):
        return True
    if found.point in ("rival_flocks", "rival_captures"):
        return False
    # After a flock, the chance to flock by next turn counts that very flock.
    return not (isinstance(move, Flock) and move.species and found.point in ("flocks_soon", "captures_soon"))


class _Pair:
    def __init__(self, view: View, move: Move, other: Move, playouts: Playouts) -> None:
        self._view, self._move, self._other, self._playouts = view, move, other, playouts
        self._lead = np.subtract(*_halves(playouts.chances))
        self._collection = view.collections[view.turn]
        self._lays = [preview(view, lay) for lay in (move, other) if isinstance(lay, Lay)]

    def certain(self) -> Iterator[Fact]:
        view, move, other = self._view, self._move, self._other
        if can_end_round(view, move) and not can_end_round(view, other):
            rival = max(self._rivals().values(), key=view.hand_sizes.__getitem__)
            share = float(_halves(self._playouts.ended_round[0])[0].mean())
            yield Fact(
                share * (A_ROUND + CERTAINTY),
                Contrast("ends_round", None, None, view.hand_sizes[rival], seat=rival),
            )
        if self._lays:
            yield from self._hands(*self._lays)
        elif isinstance(move, Flock) and isinstance(other, Flock) and move.species:
            yield from self._collections(move.species, other.species)

    def own_prospects(self) -> Iterator[Fact]:
        flocked, worths = self._playouts.flocked[0], _worths(self._collection)
        yield from self._likelier("wins_soon", self._playouts.won[0], A_WIN)
        yield from self._likelier("goes_out_soon", self._playouts.ended_round[0], A_ROUND)
        yield from self._likelier("flocks_soon", flocked.any(axis=0), 0.7 * A_FLOCK)
        yield from self._likelier("flocks_twice", (flocked > 0).sum(axis=0) > 1, 0.7 * A_FLOCK)
        yield from self._likelier("captures_soon", total(self._playouts.captured[0]) > 0, 0.7 * A_CAPTURE)
        yield from self._by_species("big_flock_soon", flocked > 1, 0.7 * worths)
        yield from self._by_species("captures_soon", self._playouts.captured[0] > 0, self._capture_worths(0))
        for worth, found in self._by_species("flocks_soon", flocked > 0, worths):
            at_once = self._move == Flock(found.species)
            yield Fact(worth, replace(found, point="flock_at_risk") if at_once else found)

    def rivals_prospects(self) -> Iterator[Fact]:
        playouts, rivals = self._playouts, self._rivals()
        gone_out = np.asarray(playouts.ended_round[1:].any(axis=0))
        yield from self._likelier("rival_goes_out", gone_out, -0.6 * A_ROUND)
        for place, seat in rivals.items():
            # A rival's loss is the player's gain only in part, if there are others.
            care, flocked = -(len(rivals) ** -0.5), playouts.flocked[place] > 0
            worths = care * _worths(self._view.collections[seat])
            facts = [
                *self._likelier("rival_flocks", flocked.any(axis=0), 0.7 * care * A_FLOCK),
                *self._by_species("rival_flocks", flocked, worths),
                *self._by_species(
                    "rival_captures", playouts.captured[place] > 0, care * self._capture_worths(place)
                ),
            ]
            for worth, found in facts:
                yield Fact(
                    worth * (1 if found.taken or found.kept else UNEXPLAINED), replace(found, seat=seat)
                )
            with_bird = SPECIES[_difference(flocked & playouts.won[place]).argmin()]
            for worth, found in self._likelier("rival_wins", playouts.won[place], -A_WIN):
                caused = self._with_cause(replace(found, species=with_bird, seat=seat))
                yield Fact(worth, caused if caused.taken or caused.kept else replace(caused, species=None))

    def _hands(self, this: Preview, that: Preview) -> Iterator[Fact]:
        more_flocks = _flock_worths(this.hand) > _flock_worths(that.hand)
        new = [[bird for bird in _flocks(lay.hand) if bird not in self._collection] for lay in (this, that)]
        collected = _difference(self._playouts.flocked[0]) * _worths(self._collection)
        for bird, later in zip(SPECIES, collected.tolist(), strict=True):
            held, against = this.hand.get(bird, 0), that.hand.get(bird, 0)
            worth, small = flock_worth(bird, held), BIRDS[bird].small_flock
            found = self._with_cause(Contrast("collects", None, bird, held, against))
            if worth > flock_worth(bird, against) and later > 0:
                if more_flocks:
                    yield Fact(
                        later + CERTAINTY, replace(found, point="big_flock" if worth == 2 else "flock")
                    )
                elif bird in new[0] and not new[1]:
                    yield Fact(later + CERTAINTY, replace(found, point="new_flock"))
            elif against < held < small <= 2 * held and later > 0:
                yield Fact(0.2 * (held - against) / small + later / 2, found)
        cards, against = size(this.hand), size(that.hand)
        if 0 < cards <= min(SMALL_HAND, against - 2):
            yield Fact(0.1, Contrast("sheds", count=cards, against=against))

    def _collections(self, bird: Species, instead: Species | None) -> Iterator[Fact]:
        collection, hand = self._collection, self._view.hand
        birds = collection.get(bird, 0) + flock_worth(bird, hand[bird])
        if not instead:  # any flock adds to the collection, so this is told only if nothing else is
            if bird not in collection:
                yield Fact(LEAST_WORTH, Contrast("new_species", None, bird, len(collection) + 1))
            elif birds <= TRIPLE:
                yield Fact(LEAST_WORTH, Contrast("triple", None, bird, birds))
            return
        others = collection.get(instead, 0) + flock_worth(instead, hand[instead])
        if bird not in collection and instead in collection:
            yield Fact(CERTAINTY, Contrast("new_species", None, bird, len(collection) + 1))
        elif collection.get(bird, 0) < TRIPLE and others < birds <= TRIPLE:
            yield Fact(CERTAINTY, Contrast("triple", None, bird, birds))

    def _likelier(self, point: Point, happens: Array, worth: float) -> Iterator[Fact]:
        """An event of negative worth is told if it is less likely."""
        this, that = _halves(happens)
        better = (this.astype(int) - that) * np.sign(worth)
        least = max(LEAST_DIFFERENCE, SURE * better.std() / len(better) ** 0.5)
        # It is a reason only if the move comes out ahead in the very worlds where it makes the difference.
        if better.mean() >= least and self._lead[better > 0].mean() > 0:
            found = Contrast(point, count=_percent(this), against=_percent(that))
            yield Fact(abs(worth) * float(better.mean()), found)

    def _by_species(self, point: Point, happens: Array, worths: Array) -> Iterator[Fact]:
        """More of one species is little to tell if it means as much less of another."""
        in_all = float(_difference(happens) @ worths)
        for bird, events, worth in zip(SPECIES, happens, worths.tolist(), strict=True):
            for fact in self._likelier(point, events, worth):
                yield Fact(min(fact.worth, in_all), self._with_cause(replace(fact.contrast, species=bird)))

    def _with_cause(self, found: Contrast) -> Contrast:
        if not self._lays or not (bird := found.species) or found.point == "captures_soon":
            return found
        this, that = self._lays
        if this.taken.count(bird) > that.taken.count(bird):
            return replace(found, taken=this.taken.count(bird))
        if that.move.species == bird != this.move.species:
            return replace(found, kept=self._view.hand[bird])
        return found

    def _capture_worths(self, place: int) -> Array:
        """By the share of a flock that such a capture brings."""
        captured = self._playouts.captured[place]
        hauls = captured.sum(axis=1) / np.maximum((captured > 0).sum(axis=1), 1)
        worths: Array = A_CAPTURE * np.minimum(hauls / SMALL[:, 0], 1)
        return worths

    def _rivals(self) -> dict[int, int]:
        """Each one's seat, by its place in the playouts."""
        seats = len(self._view.hand_sizes)
        return {place: (self._view.turn + place) % seats for place in range(1, seats)}


def _flocks(hand: Counts) -> list[Species]:
    return [bird for bird, held in hand.items() if flock_worth(bird, held)]


def _flock_worths(hand: Counts) -> int:
    return sum(flock_worth(bird, held) for bird, held in hand.items())


def _worths(collection: Counts) -> Array:
    """Of a flock of each species to that collection."""
    return np.array([A_FLOCK * min(gain(collection, bird, 1) / 1.3, 1.3) for bird in SPECIES])


def _halves(games: Array) -> list[Array]:
    return np.split(games, 2, axis=-1)


def _difference(games: Array) -> Array:
    this, that = _halves(games)
    difference: Array = this.mean(axis=-1) - that.mean(axis=-1)
    return difference


def _percent(happens: Array) -> int:
    """To the nearest 5, but 0 and 100 only for never and always."""
    share = float(happens.mean())
    return int(100 * share) if share in (0, 1) else min(max(5 * round(20 * share), 5), 95)
