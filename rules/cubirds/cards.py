"""The birds, and heaps of them."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple


class Species(StrEnum):
    FLAMINGO = "flamingo"
    OWL = "owl"
    TOUCAN = "toucan"
    DUCK = "duck"
    PARROT = "parrot"
    MAGPIE = "magpie"
    WARBLER = "warbler"
    ROBIN = "robin"


class Bird(NamedTuple):
    cards: int
    small_flock: int
    big_flock: int


BIRDS = {
    Species.FLAMINGO: Bird(7, 2, 3),
    Species.OWL: Bird(10, 3, 4),
    Species.TOUCAN: Bird(10, 3, 4),
    Species.DUCK: Bird(13, 4, 6),
    Species.PARROT: Bird(13, 4, 6),
    Species.MAGPIE: Bird(17, 5, 7),
    Species.WARBLER: Bird(20, 6, 9),
    Species.ROBIN: Bird(20, 6, 9),
}
DECK = tuple(species for species, bird in BIRDS.items() for _ in range(bird.cards))

Row = tuple[Species, ...]
# In the order of BIRDS and without zeros, so that a heap says nothing of how it was dealt.
Counts = Mapping[Species, int]


def counted(cards: Iterable[Species]) -> Counts:
    return plus({}, cards)


def spread(counts: Counts) -> Row:
    return tuple(species for species in BIRDS for _ in range(counts.get(species, 0)))


def plus(counts: Counts, cards: Iterable[Species]) -> Counts:
    found = dict(counts)
    for species in cards:
        found[species] = found.get(species, 0) + 1
    return {species: found[species] for species in BIRDS if species in found}


def minus(counts: Counts, species: Species, number: int) -> Counts:
    left = {**counts, species: counts[species] - number}
    return {kind: count for kind, count in left.items() if count}


def size(counts: Counts) -> int:
    return sum(counts.values())


def flock_size(species: Species, birds: int) -> int:
    """The fewest cards that add so many birds to a collection: 1 or 2."""
    return BIRDS[species].big_flock if birds > 1 else BIRDS[species].small_flock


def flock_worth(species: Species, held: int) -> int:
    """How many birds showing that many cards adds to a collection: 0, 1 or 2."""
    bird = BIRDS[species]
    return (held >= bird.small_flock) + (held >= bird.big_flock)
