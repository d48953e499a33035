"""The move that a player is putting together."""

from dataclasses import dataclass

from cardtable.rules.cubirds.cards import Species, flock_worth
from cardtable.rules.cubirds.moves import SIDES, Lay, Side
from cardtable.rules.cubirds.play import captured
from cardtable.rules.cubirds.state import ROWS
from cardtable.rules.cubirds.view import View


@dataclass
class Cursor:
    species: Species | None = None
    aiming: bool = False  # the bird is chosen, and the end is not yet
    row: int = 0
    side: Side = "left"

    @property
    def lay(self) -> Lay | None:
        return Lay(self.species, self.row, self.side) if self.species and self.aiming else None

    def settle(self, view: View) -> None:
        """Keep the cursor on a bird that can be chosen in this position."""
        options = choosable(view)
        if self.species not in options:
            self.species = max(options, key=lambda bird: flock_worth(bird, view.hand[bird]), default=None)
        self.aiming &= view.phase == "lay" and view.turn == view.seat

    def step(self, view: View, by: int) -> None:
        if self.species in (options := choosable(view)):
            self.species = options[(options.index(self.species) + by) % len(options)]

    def aim(self, view: View, species: Species) -> None:
        """Start at the end that captures most."""
        ends = [(row, side) for row in range(ROWS) for side in SIDES]
        self.row, self.side = max(ends, key=lambda end: len(captured(view.rows[end[0]], species, end[1])))
        self.species, self.aiming = species, True


def choosable(view: View) -> list[Species]:
    flocking = view.phase == "flock" and view.turn == view.seat
    return [species for species, held in view.hand.items() if not flocking or flock_worth(species, held)]
