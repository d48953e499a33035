"""The logo, over as large a spread of cards as there is room for."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtable.tui.look import PICTURE_SIZES, Size
from cardtable.tui.widgets.paint.canvas import Canvas, Painted
from cardtable.tui.words.spans import Span, fitting, shortened

LEAST_FOR_LOGO = 5  # lines, with the words under it
_SPREAD_SIZES: tuple[Size, ...] = ("large", "small")
# From the middle outward. A bird's colour is its own.
_SPREAD = (
    ("toucan", "toucan"),
    ("chameleon", "blue"),
    ("snake", "red"),
    ("owl", "owl"),
    ("flamingo", "flamingo"),
    ("gorilla", "red"),
    ("mouchtik", "yellow"),
    ("parrot", "parrot"),
    ("duck", "duck"),
    ("robin", "robin"),
    ("magpie", "magpie"),
    ("warbler", "warbler"),
)


class BannerWords(NamedTuple):
    under: str  # the logo
    aside: Sequence[str] = ()  # wordings, the longest first: on the top line if it is free, else with `under`


class Banner(Painted[BannerWords]):
    def give_way(self, lines: int, taken: int) -> None:
        """Of those `lines`. With too few left for the logo, only the words stay."""
        self.styles.height = lines - taken if lines - taken >= LEAST_FOR_LOGO else 1

    def paint(self, canvas: Canvas, model: BannerWords) -> None:
        logo = canvas.look.title(canvas.width if canvas.height >= 18 else min(canvas.width, 60), self.surface)
        logo = logo if canvas.height > 1 else logo[:0]
        used = len(logo) + 1
        size = next(
            (size for size in _SPREAD_SIZES if used + PICTURE_SIZES[size][1] + 2 <= canvas.height), None
        )
        cards = PICTURE_SIZES[size][1] + 2 if size else 0
        spare = canvas.height - used - cards
        gap = min(spare // 3, 2)
        y = max(0, (spare - gap + 1) // 2)
        if logo:
            canvas.picture((canvas.width - len(logo[0])) // 2, y, logo)
        under = model.under
        if model.aside and y:
            canvas.write(0, 0, Span(fitting(canvas.width, *model.aside), "dim"), align="centre")
        elif model.aside:
            under = fitting(canvas.width, *(f"{under} · {aside}" for aside in model.aside), *model.aside)
        canvas.write(0, y + len(logo), Span(shortened(under, canvas.width), "dim"), align="centre")
        if size:
            self._spread(canvas, y + used + gap, size)

    @staticmethod
    def _spread(canvas: Canvas, y: int, size: Size) -> None:
        width, height = (side + 2 for side in PICTURE_SIZES[size])
        shown = _SPREAD[: (canvas.width - 2) // (width + 1)]
        left = (canvas.width - len(shown) * (width + 1) + 1) // 2
        for place, (animal, colour) in enumerate((*shown[1::2][::-1], *shown[::2])):
            x = left + place * (width + 1)
            canvas.card(Region(x, y, width, height), colour)
            canvas.picture(
                x + 1, y + 1, canvas.look.picture(animal, size, "card", () if colour == animal else (colour,))
            )
