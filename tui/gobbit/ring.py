"""The piles round the cemetery, yours at the bottom. Nothing in it changes place during a game."""

from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.tui.gobbit.cemetery import Cemetery
from cardtable.tui.gobbit.piles import Pile
from cardtable.tui.gobbit.places import CELLS, lay_out
from cardtable.tui.look import Size
from cardtable.tui.widgets.paint.painted import Painted


class Ring(Painted[None]):
    """Its piles are by place: 0 is yours, then the others in the order of play."""

    def __init__(self, seats: int) -> None:
        super().__init__()
        self.piles = [Pile(place) for place in range(seats)]
        self.cemetery = Cemetery()
        self.card_size: Size = "small"

    def compose(self) -> ComposeResult:
        # The bare corners of a middle pile may reach under those at the sides, which so come later.
        by_cell = dict(zip(CELLS[len(self.piles)], self.piles, strict=True))
        yield from (by_cell[cell] for cell in sorted(by_cell, key=lambda cell: cell % 3 != 1))
        yield self.cemetery

    def fit(self, width: int, height: int) -> int:
        """Returns the height that it takes."""
        places = lay_out(len(self.piles), width, height)
        self.card_size = places.size
        for pile, spot in zip(self.piles, places.spots, strict=True):
            pile.take_spot(spot, places.size)
            _put(pile, spot.whole)
        _put(self.cemetery, places.cemetery)
        self.styles.height = places.height
        return places.height

    def area_of(self, place: Hit) -> Region:
        return self.cemetery.region if place == CEMETERY else self.piles[place].card_on_screen


def _put(widget: Widget, area: Region) -> None:
    widget.styles.offset = area.offset
    widget.styles.width, widget.styles.height = area.size
