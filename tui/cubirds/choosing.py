"""The move that a player is putting together, and the line that says what it would do."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.rules.cubirds.cards import BIRDS, Species, flock_worth, size
from cardtable.rules.cubirds.moves import SIDES, Lay, Side
from cardtable.rules.cubirds.play import captured, number_laid
from cardtable.rules.cubirds.state import ROWS
from cardtable.rules.cubirds.view import View
from cardtable.tui.cubirds.words import assorted, birds
from cardtable.tui.widgets.spans import Line, Span
from cardtable.tui.words import _, cards


@dataclass
class Choice:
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


def lay_prompts(view: View, choice: Choice) -> Sequence[Line]:
    if choice.species is None:
        return []
    if (lay := choice.lay) is None:
        bird = BIRDS[choice.species]
        held = birds(choice.species, view.hand[choice.species])
        about = _("You hold {birds}; a flock takes {small}, a big one {big}.")
        short = _("{birds}: flock at {small} or {big}.")
        lead = [Span(_("Your turn: choose a bird."), "accent", bold=True), Span(" ")]
        facts = (
            text.format(birds=held, small=bird.small_flock, big=bird.big_flock) for text in (about, short)
        )
        return [*([*lead, Span(fact, "dim")] for fact in facts), lead]
    laid = birds(lay.species, number_laid(view.options, view.hand, lay.species))
    lead = [Span(_("Lay {birds} here").format(birds=laid) + " → ", "accent", bold=True)]
    if taken := captured(view.rows[lay.row], lay.species, lay.side):
        wordings = (assorted(taken), cards(len(taken)))
        return [[*lead, Span(_("take {birds}").format(birds=gain), "good", bold=True)] for gain in wordings]
    can_draw = view.deck_size + size(view.discard)
    return [
        [
            *lead,
            Span(_("no capture: you may draw 2") if can_draw else _("no capture, and nothing left to draw")),
        ]
    ]
