"""Where everything lies: the largest cards that fit, as close to the cemetery as they can be.

The table is a square of three by three cells, counted in reading order. Words go on the outer side of a card,
or above and below it, so that they do not push the cards apart.
"""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Offset, Region

from cardtable.tui.look import Size

CARD_SIZES: dict[Size, tuple[int, int]] = {
    "huge": (30, 16),
    "large": (16, 9),
    "medium": (14, 8),
    "small": (11, 6),
}
# The cells that so many players take: yours, then clockwise from your left.
CELLS = {
    2: (7, 1),
    3: (7, 3, 5),
    4: (7, 3, 1, 5),
    5: (7, 3, 0, 2, 5),
    6: (7, 3, 0, 1, 2, 5),
    7: (7, 6, 3, 0, 2, 5, 8),
    8: (7, 6, 3, 0, 1, 2, 5, 8),
}

_PLATE_LINES = 6  # beside a card
_LEAST_PLATE, _LEAST_INNER_PLATE, _WIDEST_PLATE = 11, 9, 20


class Spot(NamedTuple):
    """One player's part of the table."""

    card: Region
    tag: Region  # their key and name
    facts: Region

    @property
    def whole(self) -> Region:
        return Region.from_union(self)

    def moved(self, by: Offset) -> "Spot":
        return Spot(*(area.translate(by) for area in self))


class Places(NamedTuple):
    size: Size
    spots: Sequence[Spot]  # yours first
    cemetery: Region
    height: int


class _Rows(NamedTuple):
    tops: tuple[int, int, int]
    pitch: int  # the lines that a pile has
    cemetery: tuple[int, int]  # its top and its height


def lay_out(seats: int, width: int, height: int) -> Places:
    cells = CELLS[seats]
    ways = (_stacked, _beside) if 0 in cells else (_beside, _stacked)
    fitting = (way(cells, size, width, height) for size in CARD_SIZES for way in ways)
    return next(filter(None, fitting), None) or lay_out(seats, width + 1, height + 1)


def _rows(cells: Sequence[int], row: int, height: int, least_cemetery: int, most_air: int) -> _Rows | None:
    """Unless a column holds three piles, the cemetery gives up lines so that the cards may be larger."""
    others = 2 if min(cells) < 3 else 1
    middle = min(row, height - others * row)
    if middle < (row if 6 in cells or others == 1 else least_cemetery):
        return None
    air = min((height - others * row - middle) // (others + 1), most_air)
    row, middle = row + air, middle + air
    yours = (others - 1) * row + middle
    tall = middle if 1 in cells else row
    sides = max(yours - (tall + row + 1) // 2, row if 0 in cells else 0)
    return _Rows((0, sides, yours), row, (yours - tall, tall))


def _stacked(cells: Sequence[int], size: Size, width: int, height: int) -> Places | None:
    """Each card between its tag and its facts."""
    across, down = CARD_SIZES[size]
    pitch, rows = min((width + 1) // 3, max(across + 3, 22)), _rows(cells, down + 2, height, 4, 2)
    if pitch <= across or not rows:
        return None
    plate = pitch - 1 if pitch < 17 else pitch - 2 + (pitch - across) % 2  # then the card is in its middle

    def spot(cell: int) -> Spot:
        x, y = (width - plate) // 2 + (cell % 3 - 1) * pitch, rows.tops[cell // 3]
        facts = Region(x, y + 1 + down, plate, min(rows.pitch - 1 - down, 2))
        return Spot(Region(x + (plate - across) // 2, y + 1, across, down), Region(x, y, plate, 1), facts)

    top, tall = rows.cemetery
    margin = tall > down  # then it stands level with the cards
    cemetery = Region((width - plate) // 2, top + margin, plate, min(tall - margin, down))
    return Places(size, [*map(spot, cells)], cemetery, rows.tops[2] + min(rows.pitch, down + 3))


def _beside(cells: Sequence[int], size: Size, width: int, height: int) -> Places | None:
    """Words to the outside of the cards at the sides, and on both sides of those in the middle."""
    across, down = CARD_SIZES[size]
    if not (rows := _rows(cells, down, height, 2 if down < 9 else 3, 1)):
        return None
    (_top, sides, yours), left = rows.tops, (width - across) // 2
    # The lines of a middle card that have no other card next to them.
    clear = min(yours - sides, sides if 1 in cells else down, down) if len(cells) > 2 else down
    hemmed_in = len(cells) > 5 or clear < 3
    inner = _LEAST_INNER_PLATE if hemmed_in else min(left - 1, _WIDEST_PLATE)
    gap = inner + 2 if hemmed_in else max(2, min(left - across - 16, 4))
    outer = min(left - gap - across - 1, _WIDEST_PLATE) if len(cells) > 2 else inner
    if outer < _LEAST_PLATE:
        return None

    def spot(cell: int) -> Spot:
        card = Region(left + (cell % 3 - 1) * (across + gap), rows.tops[cell // 3], across, down)
        y, lines = card.y + (down - _PLATE_LINES + 1) // 2, _PLATE_LINES
        if cell % 3 != 1:
            x = card.right + 1 if cell % 3 else card.x - 1 - outer
            return Spot(card, Region(x, y, outer, 2), Region(x, y + 2, outer, lines - 2))
        if not hemmed_in:
            lines = min(clear, 4)
            y = max(y + 1, card.bottom - clear) if cell == 7 else min(y + 1, clear - lines)
        return Spot(card, Region(card.x - 1 - inner, y, inner, 2), Region(card.right + 1, y, inner, lines))

    top, tall = rows.cemetery
    reach = min(gap - 1, 4)
    cemetery = Region(left - reach, top, across + 2 * reach, min(tall, down))
    return Places(size, [*map(spot, cells)], cemetery, yours + down)
