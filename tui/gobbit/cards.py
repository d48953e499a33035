"""How a card looks: face up, face down, being gobbled, and on its way to another pile."""

from textual.geometry import Region

from cardtable.rules.gobbit.cards import Face
from cardtable.tui.gobbit.places import CARD_SIZES
from cardtable.tui.look import Look, Size
from cardtable.tui.widgets.paint.canvas import DASHED, DOUBLE, THIN, Canvas
from cardtable.tui.words.gobbit import names
from cardtable.tui.words.spans import Span, fitting, shortened


def paint_picture(
    canvas: Canvas, area: Region, name: str, size: Size, surface: str, tints: tuple[str, ...] = ()
) -> None:
    picture = canvas.look.picture(name, size, surface, tints)
    x, y = (area.width - len(picture[0]) + 1) // 2, (area.height - len(picture)) // 2
    canvas.picture(area.x + x, area.y + y, picture)


def paint_face(canvas: Canvas, area: Region, size: Size, face: Face, new: bool) -> None:
    canvas.card(area, face.colours[0], lines=DOUBLE if new else THIN)
    halves = area.split_vertical((area.width + 1) // 2) if len(face.colours) > 1 else (area,)
    for y in (area.y, area.bottom - 1):
        canvas.recolour(Region(halves[-1].x, y, halves[-1].width, 1), face.colours[-1])
    paint_picture(canvas, area, face.animal, size, "card", face.colours)
    name = names.animal_name(face.animal)
    start = area.x + (area.width - len(name) + 1) // 2
    for colour, half in zip(face.colours, halves, strict=True):
        part = name[max(0, half.x - start) : half.right - start]
        canvas.write(max(start, half.x), area.y, Span(part, surface=colour, bold=True))
        shape, word = names.SHAPES[colour], names.colour_name(colour)
        room = half.width - 2 if len(halves) == 1 or size == "huge" else 0  # both halves alike
        label = fitting(room, f" {shape} {word} ", f"{shape} {word}", f" {shape} ")
        canvas.write(half.x, area.bottom - 1, Span(label, surface=colour, bold=True), half.width, "centre")


def paint_face_down(canvas: Canvas, area: Region) -> None:
    """Dark and plain, so that it does not catch the eye as an animal does."""
    canvas.fill(area, "panel")
    canvas.frame(area, "panel", "frame")
    for y in range(1, area.height - 1):
        lattice = ("╱╲" if y % 2 else "╲╱") * area.width
        canvas.write(area.x + 2, area.y + y, Span(lattice[: area.width - 4], "frame", "panel"))


def paint_empty_place(canvas: Canvas, area: Region, size: Size, haunted: bool) -> None:
    canvas.frame(area, canvas.surface, "frame", DASHED)
    if haunted:
        paint_picture(canvas, area, "ghost", "small" if size == "medium" else size, canvas.surface)


def paint_jaws(canvas: Canvas, area: Region, progress: float) -> None:
    bite = min(round(progress * area.height / 2), area.height // 2 - 1)
    for top, teeth_y, tooth in (
        (area.y, area.y + bite, "▼"),
        (area.bottom - bite, area.bottom - bite - 1, "▲"),
    ):
        canvas.fill(Region(area.x, top, area.width, bite), canvas.surface)
        canvas.fill(Region(area.x, teeth_y, area.width, 1), "alert", tooth)


def paint_stamp(canvas: Canvas, area: Region, text: str, surface: str) -> None:
    y = area.y + area.height // 2
    canvas.fill(Region(area.x, y, area.width, 1), surface)
    canvas.write(area.x, y, Span(shortened(text, area.width), None, surface, True), area.width, "centre")


def travelling_pile(look: Look, size: Size, count: int) -> Canvas:
    """Small and face down, so that nobody slaps at it."""
    width, height = (length // 2 | 1 for length in CARD_SIZES[size])
    canvas, area = Canvas(look, width, height, "back"), Region(0, 0, width, height)
    canvas.frame(area, "back")
    canvas.write(1, height // 2, Span(f"×{count}", bold=True), width - 2, "centre")
    return canvas
