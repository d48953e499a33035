"""The ways to win."""

from cardtable.rules.cubirds.cards import BIRDS, Counts, Species, plus
from cardtable.rules.cubirds.state import State
from cardtable.rules.game import Outcome

SPECIES_TO_WIN = 7
TRIPLE = 3


def triple_progress(collection: Counts) -> int:
    """Birds that count toward two triples, out of 6."""
    return sum(min(count, TRIPLE) for count in sorted(collection.values())[-2:])


def winning_reason(collection: Counts) -> str | None:
    if len(collection) >= SPECIES_TO_WIN:
        return "seven_species"
    return "two_triples" if triple_progress(collection) == 2 * TRIPLE else None


def winning_species(collection: Counts) -> list[Species]:
    """The species of which one flock, a big one if need be, would win."""
    return [species for species in BIRDS if winning_reason(plus(collection, (species, species)))]


def birds_to_win(collection: Counts) -> dict[Species, int]:
    """For each of the `winning_species`, how many more it takes: 1 or 2."""
    return {
        species: 1 if winning_reason(plus(collection, (species,))) else 2
        for species in winning_species(collection)
    }


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    return Outcome(state.winners, winning_reason(state.collections[state.winners[0]]) or "largest_collection")
