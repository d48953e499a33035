"""The card that the rows and the hand are made of."""

from functools import lru_cache

from textual.geometry import Region

from cardtable.rules.cubirds.cards import Species
from cardtable.tui.look import PICTURE_SIZES, Look
from cardtable.tui.widgets.paint.canvas import DOUBLE, THIN, Canvas
from cardtable.tui.words.cubirds.names import bird_name
from cardtable.tui.words.spans import Span, fitting


def paint_card(
    canvas: Canvas, area: Region, species: Species, caption: str, highlight: str | None = None
) -> None:
    name = bird_name(species, max(area.width - 2, 0))
    canvas.stamp(
        area.x, area.y, _card(canvas.look, area.width, area.height, species, name, caption, highlight)
    )


@lru_cache(64)
def _card(
    look: Look, width: int, height: int, species: Species, name: str, caption: str, highlight: str | None
) -> Canvas:
    """With a portrait if there is room for one."""
    canvas, area = Canvas(look, width, height, "card"), Region(0, 0, width, height)
    edge, inside = highlight or species, area.shrink((1, 1, 1, 1))
    size = next(
        (size for size, (w, h) in PICTURE_SIZES.items() if w <= inside.width and h <= inside.height), None
    )
    face = "lit" if highlight else "card"
    canvas.card(area, edge, face if area.height > 3 else edge, DOUBLE if highlight else THIN)
    if size:
        x = inside.x + (inside.width - PICTURE_SIZES[size][0]) // 2
        canvas.picture(x, inside.y, canvas.look.picture(species, size, face))
    name_y = area.y + (area.height == 3)
    canvas.write(inside.x, name_y, Span(name, surface=edge, bold=True), inside.width, "centre")
    caption = fitting(inside.width, f" {caption} ", caption, caption.replace(" ", "")) if caption else ""
    canvas.write(inside.x, area.bottom - 1, Span(caption, surface=edge, bold=True), inside.width, "centre")
    return canvas


def card_width(height: int) -> int:
    return 16 if height >= 9 else 10
