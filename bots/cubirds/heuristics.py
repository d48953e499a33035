"""A club player's rules of thumb: what a hand is worth in one position, counted roughly in flocks."""

from cardtable.bots.cubirds.lays import Preview, can_go_out
from cardtable.rules.cubirds.cards import BIRDS, Counts, Species
from cardtable.rules.cubirds.view import View
from cardtable.rules.cubirds.winning import TRIPLE, triple_progress, winning_reason, winning_species

# A flock
WIN = 20.0
ANY_FLOCK = 0.05
NEW_SPECIES = 1.1
BIRD_UP_TO_TRIPLE = 0.4
BIRD_IN_BEST_TRIPLES = 0.5
# Cards short of one
PART_FLOCK = 0.33  # times the flock's worth, and the square of the share of it that is held
LOOSE_CARD = 0.015
DRAW = 0.2
# Ending the round
NEW_HAND = 0.6
RIVAL_CARD = 0.06
# Leaving a whole small flock's worth of cards on the table
GIFT = 0.13
WINNING_GIFT = 0.75


class Plan:
    def __init__(self, view: View) -> None:
        self._hand, collection = view.hand, view.collections[view.turn]
        rivals = [seat for seat in range(len(view.hand_sizes)) if seat != view.turn]
        self._going_out = NEW_HAND + RIVAL_CARD * max(view.hand_sizes[seat] for seat in rivals)
        self._dangerous = {species for seat in rivals for species in winning_species(view.collections[seat])}
        self._gains = {species: [gain(collection, species, birds) for birds in (1, 2)] for species in BIRDS}
        self._scores: dict[object, float] = {}

    def score(self, lay: Preview) -> float:
        species = lay.move.species
        if (gist := (species, lay.taken)) not in self._scores:
            score = self.without_draw(lay.hand)
            if not lay.taken:
                score = max(score, self.with_draw(lay.hand))
            given = (self._hand[species] - lay.hand.get(species, 0)) / BIRDS[species].small_flock
            self._scores[gist] = score - given * (WINNING_GIFT if species in self._dangerous else GIFT)
        return self._scores[gist]

    def with_draw(self, hand: Counts) -> float:
        return self._held(hand) + DRAW

    def without_draw(self, hand: Counts) -> float:
        return self._held(hand) + self._going_out * can_go_out(hand)

    def worth(self, species: Species, held: int) -> float:
        (small, big), bird = self._gains[species], BIRDS[species]
        if held < bird.small_flock:
            return PART_FLOCK * min(small, 2) * (held / bird.small_flock) ** 2 + LOOSE_CARD * held
        return big if held >= bird.big_flock else small

    def _held(self, hand: Counts) -> float:
        return sum(self.worth(species, held) for species, held in hand.items())


def gain(before: Counts, species: Species, birds: int) -> float:
    """What so many more birds are worth to that collection."""
    had = before.get(species, 0)
    after = {**before, species: had + birds}
    if winning_reason(after):
        return WIN
    return (
        ANY_FLOCK
        + NEW_SPECIES * (had == 0)
        + BIRD_UP_TO_TRIPLE * (min(had + birds, TRIPLE) - min(had, TRIPLE))
        + BIRD_IN_BEST_TRIPLES * (triple_progress(after) - triple_progress(before))
    )
