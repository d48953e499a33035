"""The logo, over as large a spread of cards as there is room for."""

from textual.geometry import Region

from cardtable.tui.look import PICTURE_SIZES, Size
from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words.spans import Span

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


class Banner(Painted[str]):
    """The model is a line to put under the logo."""

    def paint(self, canvas: Canvas, model: str) -> None:
        logo = canvas.look.title(canvas.width if canvas.height >= 18 else min(canvas.width, 60), self.surface)
        used = len(logo) + 1
        size = next(
            (size for size in _SPREAD_SIZES if used + PICTURE_SIZES[size][1] + 2 <= canvas.height), None
        )
        cards = PICTURE_SIZES[size][1] + 2 if size else 0
        spare = canvas.height - used - cards
        gap = min(spare // 3, 2)
        y = max(0, (spare - gap + 1) // 2)
        canvas.picture((canvas.width - len(logo[0])) // 2, y, logo)
        canvas.write(0, y + len(logo), Span(model, "dim"), align="centre")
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
