"""The piles round the cemetery, yours at the bottom. Nothing in it moves during a game."""

from textual.containers import Container
from textual.widget import Widget
from textual.widgets import Static

from cardtable.tui.gobbit.piles import Cemetery, Pile

# The cells of a 3x3 grid, counted in reading order, that so many opponents take, clockwise from your left.
_CELLS = {
    1: (1,),
    2: (3, 5),
    3: (3, 1, 5),
    4: (3, 0, 2, 5),
    5: (3, 0, 1, 2, 5),
    6: (6, 3, 0, 2, 5, 8),
    7: (6, 3, 0, 1, 2, 5, 8),
}
_MIDDLE, _YOURS = 4, 7
# Wider or taller cells than these would put the piles too far apart to take in at a glance.
_LARGEST_CELLS = ((46, 17), (34, 11), (30, 7))
_SMALLEST_CELLS = ((45, 16), (31, 9), (0, 0))


class Ring(Container):
    """Its piles are by place: 0 is yours, then the others in the order of play."""

    def __init__(self, seats: int) -> None:
        self.piles = [Pile(place) for place in range(seats)]
        self.cemetery = Cemetery()
        cells: dict[int, Widget] = dict(zip((_YOURS, *_CELLS[seats - 1]), self.piles, strict=True))
        cells[_MIDDLE] = self.cemetery
        super().__init__(*(cells.get(cell) or Static() for cell in range(9)))

    def fit(self, width: int, height: int) -> int:
        """Returns the height that it takes."""
        across, down = width // 3, height // 3
        sizes = zip(_SMALLEST_CELLS, _LARGEST_CELLS, strict=True)
        most = next(most for least, most in sizes if across >= least[0] and down >= least[1])
        across, down = min(across, most[0]), min(down, most[1])
        self.styles.width, self.styles.height = 3 * across, 3 * down
        return 3 * down
