"""The birds at their smallest, for cards with no room for a portrait."""

import tomllib
from functools import cache

from cardtable.tui.look.art import CLEAR, Grid
from cardtable.tui.look.theme import DATA_FOLDER

MINIATURE_WIDTH = 6
GROUND = "_"  # the pixels of what a card lies on


def miniature_face(name: str, left: int, width: int, lines: int) -> Grid:
    """The whole face of a card, with the bird that far from its left.

    Given three lines, the card starts half-way down the first, which parts it from the card above.
    """
    rows = [(CLEAR * left + row).ljust(width, CLEAR)[:width] for row in _drawings()[name].split()]
    above = [GROUND * width] if lines == 3 else [CLEAR * width] * (lines - 2)
    return (*above, *rows, *[CLEAR * width] * lines)[: 2 * lines]


@cache
def _drawings() -> dict[str, str]:
    return tomllib.loads((DATA_FOLDER / "art" / "miniatures.toml").read_text("utf-8"))
