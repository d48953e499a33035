"""A grid of character cells to draw on, and the leaf that paints a model on one and repaints what changed."""

from codecs import utf_16_le_encode as _encode
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from typing import Generic, Literal, NamedTuple, TypeVar

from rich.cells import get_character_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.color import TRANSPARENT
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from cardtable.tui.internals.cells import Cells, Text, letters, runs_of
from cardtable.tui.internals.painting import CellSource
from cardtable.tui.internals.screen import repaint_soon
from cardtable.tui.look import Look, Picture
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.words.spans import Line, Span, shortened, showable, width_of

Align = Literal["left", "centre", "right"]

# Corners clockwise from the top left, then the two edges.
THIN, DOUBLE, DASHED = "╭╮╯╰─│", "╔╗╝╚═║", "╭╮╯╰╌╎"

_WIDE_TAIL = ""  # the second cell of a wide character
_BLOCK = 4  # changes are widened to these columns, so that those of several lines make one area
_CELL_BYTES = 2  # in UTF-16, which is how lines are compared
_BETWEEN_LINES = " " * 9
_GAP = bytes(len(_BETWEEN_LINES) * _CELL_BYTES)  # fewer like cells are cheaper to send than to skip
_NOT_ZERO = bytes([0, *[1] * 255])
FRAME_SECONDS = 0.08

Model = TypeVar("Model")


class Speck(NamedTuple):
    """One character, on whatever surface lies under it."""

    character: str
    ink: str


class Sprite(NamedTuple):
    area: Region  # of the screen
    image: "Canvas | Speck"


class Canvas:
    """A line is replaced and never changed, so canvases share them."""

    def __init__(self, look: Look, width: int, height: int, surface: str) -> None:
        self.look, self.width, self.height, self.surface = look, width, height, surface
        self.clipped: list[str] = []  # text that had to be cut, which the tests forbid
        self._characters: list[Text] = [" " * width] * height
        self._styles = [self._letter(None, surface) * width] * height

    def fill(self, area: Region, surface: str, character: str = " ", ink: str | None = None) -> None:
        styles = self._letter(ink, surface) * area.width
        for y in area.line_range:
            self._put(area.x, y, character * area.width, styles)

    def frame(self, area: Region, surface: str, ink: str | None = None, lines: str = THIN) -> None:
        style, inside = self._letter(ink, surface), area.width - 2
        for y, left, right in ((area.y, lines[0], lines[1]), (area.bottom - 1, lines[3], lines[2])):
            self._put(area.x, y, f"{left}{lines[4] * inside}{right}", style * area.width)
        for y in range(area.y + 1, area.bottom - 1):
            self._put(area.x, y, lines[5], style)
            self._put(area.right - 1, y, lines[5], style)

    def card(self, area: Region, colour: str, face: str = "card", lines: str = THIN) -> None:
        """A face between two bands of colour, for its name and its caption."""
        self.fill(area, face)
        self.frame(area, face, colour if face == "card" else None, lines)
        for y in (area.y, area.bottom - 1):
            self.recolour(Region(area.x, y, area.width, 1), colour)

    def recolour(self, area: Region, surface: str) -> None:
        for y in area.line_range:
            if 0 <= y < self.height:
                left = max(area.x, 0)
                characters = self._characters[y][left : max(area.right, 0)]
                self._put(left, y, characters, self._letter(None, surface) * len(characters))

    def picture(self, x: int, y: int, picture: Picture) -> None:
        for offset, cells in enumerate(picture):
            self._put(
                x,
                y + offset,
                "".join([cell[0] for cell in cells]),
                "".join([letters[cell[1]] for cell in cells]),
            )

    def stamp(self, x: int, y: int, other: "Canvas") -> None:
        self.clipped += other.clipped
        if y < 0 or y + other.height > self.height:
            self.clipped.append("".join(other._characters[0]))
        if (x, y, other.width, other.height) == (0, 0, self.width, self.height):
            self._characters, self._styles = other._characters[:], other._styles[:]
            return
        for offset, (characters, styles) in enumerate(zip(other._characters, other._styles, strict=True)):
            self._put(x, y + offset, characters, styles)

    def write(
        self, x: int, y: int, line: Line | Span | str, width: int | None = None, align: Align = "left"
    ) -> int:
        """Returns the column after the last one written."""
        spans = [Span(line)] if isinstance(line, str) else [line] if isinstance(line, Span) else line
        room = self.width - x if width is None else width
        spare = room - width_of(spans)
        if spare < 0 or not 0 <= y < self.height:
            self.clipped.append("".join(span.text for span in spans))
        end = x + room
        x += max(0, {"left": 0, "centre": spare // 2, "right": spare}[align])
        for span in spans:
            cells = _cells(span.text if spare >= 0 else shortened(span.text, end - x))
            style = self._letter(span.ink, span.surface or self.surface, span.bold)
            self._put(x, y, cells, style * len(cells))
            x += len(cells)
        return x

    def speckle(self, x: int, y: int, speck: Speck) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            style = _inked(letters.styles[self._styles[y][x]], self.look.style(speck.ink, self.surface))
            self._put(x, y, speck.character, letters[style])

    def under(self, sprites: Iterable[Sprite], origin: Offset, crop: Region) -> "Canvas":
        """A copy, in which that crop shows the sprites. `origin` is this canvas's place on the screen."""
        seen = copy(self)
        seen.clipped, seen._characters, seen._styles = [], self._characters[:], self._styles[:]
        crop = crop.translate(origin)
        for area, image in sprites:
            if area.overlaps(crop):
                x, y = area.offset - origin
                seen.speckle(x, y, image) if isinstance(image, Speck) else seen.stamp(x, y, image)
        return seen

    def changes(self, before: "Canvas") -> list[Region]:
        """Areas that hold every cell which differs."""
        areas: dict[tuple[int, int, int], int] = {}  # by left, right and bottom, the top
        plain: dict[int, tuple[str, str, str, str]] = {}
        lines = zip(self._characters, before._characters, self._styles, before._styles, strict=True)
        for y, (text, old_text, styles, old_styles) in enumerate(lines):
            if styles == old_styles and text == old_text:
                continue
            if isinstance(text, str) and isinstance(old_text, str):
                plain[y] = text, old_text, styles, old_styles
            else:  # it has a wide character
                areas[0, self.width, y + 1] = y
        for y, left, right in _differences(plain, self.width) if plain else ():
            areas[left, right, y + 1] = areas.pop((left, right, y), y)
        return [Region(left, top, right - left, bottom - top) for (left, right, bottom), top in areas.items()]

    def cells(self, y: int, left: int, right: int) -> Cells:
        """Half of a wide character is a blank."""
        line = self._characters[y]
        text = line[left:right]
        if isinstance(text, list):
            if text[:1] == [_WIDE_TAIL]:
                text[0] = " "
            if line[right : right + 1] == [_WIDE_TAIL]:
                text[-1:] = [" "]
        return text, self._styles[y][left:right]

    def segments(self, y: int, left: int, right: int) -> list[Segment]:
        return list(map(Segment, *runs_of(*self.cells(y, left, right))))

    def _letter(self, ink: str | None, surface: str, bold: bool = False) -> str:
        return letters[self.look.style(ink, surface, bold)]

    def _put(self, x: int, y: int, characters: Text, styles: str) -> None:
        start, end = x, x + len(characters)
        if start < 0 or end > self.width:
            start, end = max(start, 0), min(end, self.width)
            characters, styles = characters[start - x : end - x], styles[start - x : end - x]
        if not 0 <= y < self.height or start >= end:
            return
        line, old = self._characters[y], self._styles[y]
        self._styles[y] = f"{old[:start]}{styles}{old[end:]}"
        if isinstance(line, str) and isinstance(characters, str):
            self._characters[y] = f"{line[:start]}{characters}{line[end:]}"
            return
        self._characters[y] = row = list(line)
        if row[start] == _WIDE_TAIL and start:
            row[start - 1] = " "
        if end < self.width and row[end] == _WIDE_TAIL:
            row[end] = " "
        row[start:end] = characters


def _differences(lines: dict[int, tuple[str, str, str, str]], width: int) -> Iterator[tuple[int, int, int]]:
    """Each stretch that differs, as its line and columns. All the lines are compared as one number."""
    text, old_text, styles, old_styles = [
        int.from_bytes(_encode(_BETWEEN_LINES.join(each))[0], "little")
        for each in zip(*lines.values(), strict=True)
    ]
    numbers, stride, block = list(lines), (width + len(_BETWEEN_LINES)) * _CELL_BYTES, _BLOCK * _CELL_BYTES
    differs = (text ^ old_text | styles ^ old_styles).to_bytes(stride * len(lines), "little")
    marks, end = differs.translate(_NOT_ZERO), 0
    while (start := marks.find(1, end)) >= 0:
        end = marks.find(_GAP, start)
        line, left = divmod(start, stride)
        yield numbers[line], left // block * _BLOCK, min(-((start - left - end) // block) * _BLOCK, width)


@lru_cache(128)
def _inked(ground: Style, ink: Style) -> Style:
    return Style(color=ink.color, bgcolor=ground.bgcolor)


def _cells(text: str) -> Text:
    if text.isprintable() and text.isascii():
        return text
    cells: list[str] = []
    for character in showable(text):
        if size := get_character_cell_size(character):
            cells += [character, _WIDE_TAIL][:size]
        elif cells:
            cells[-1 if cells[-1] else -2] += character
    return "".join(cells) if all(len(cell) == 1 and cell <= "\uffff" for cell in cells) else cells


def strips_of(canvas: Canvas, crop: Region) -> list[Strip]:
    """Ready for the terminal."""
    for_terminal = canvas.look.line_filter().apply
    return [
        Strip(for_terminal(canvas.segments(y, crop.x, crop.right), TRANSPARENT), crop.width)
        if y < canvas.height and crop.right <= canvas.width
        else Strip.blank(crop.width)
        for y in crop.line_range
    ]


class Painted(Widget, CellSource, Generic[Model]):
    app = getters.app(ThemedApp)
    surface = "table"
    overhead: Sequence[Sprite] = ()  # what is travelling over the board

    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.model: Model | None = None
        self.canvas: Canvas | None = None
        self.progress: float | None = None  # through an animation, from 0 to 1
        self._ticker: Timer | None = None

    def paint(self, canvas: Canvas, model: Model) -> None:
        raise NotImplementedError

    def show(self, model: Model) -> None:
        if model != self.model:
            self.model = model
            self.repaint()

    def repaint(self) -> None:
        before = self.canvas
        if before is None:
            self.refresh()
            return
        self.canvas = after = self._painted(before.width, before.height)
        if changed := after.changes(before):
            repaint_soon(self, *changed)

    def on_screen(self, area: Region) -> Region:
        """Where that part of its canvas is."""
        return area.translate(self.region.offset)

    def restyle(self) -> None:
        self.canvas = None
        self.refresh()

    def play(self, seconds: float) -> None:
        """Repaint with `progress` running from 0 to 1, unless animation is off."""
        self.stop_playing()
        if self.app.settings.animation:
            self.progress = 0
            self._ticker = self.set_interval(FRAME_SECONDS, lambda: self._advance(FRAME_SECONDS / seconds))

    def stop_playing(self) -> None:
        if self._ticker:
            self._ticker.stop()
            self._ticker = self.progress = None
            self.repaint()

    def cells(self, crop: Region) -> list[Cells] | None:
        canvas, (left, top, width, height) = self.canvas, crop
        if (
            not canvas
            or (canvas.width, canvas.height) != self.outer_size
            or canvas.look.line_filter().enabled
        ):
            return None
        if self.overhead:
            canvas = canvas.under(self.overhead, self.region.offset, crop)
        return [canvas.cells(y, left, left + width) for y in range(top, min(top + height, canvas.height))]

    def render_lines(self, crop: Region) -> list[Strip]:
        width, height = self.outer_size
        if self.canvas is None or (self.canvas.width, self.canvas.height) != (width, height):
            self.canvas = self._painted(width, height)
        if self.overhead:
            return strips_of(self.canvas.under(self.overhead, self.region.offset, crop), crop)
        return strips_of(self.canvas, crop)

    def _painted(self, width: int, height: int) -> Canvas:
        canvas = Canvas(self.app.look, width, height, self.surface)
        if self.model is not None:
            self.paint(canvas, self.model)
        return canvas

    def _advance(self, step: float) -> None:
        if self.progress is None or self.progress + step >= 1:
            self.stop_playing()
        else:
            self.progress += step
            self.repaint()
