"""A grid of character cells to draw on."""

import re
from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from itertools import groupby
from operator import is_, is_not, ne, or_
from typing import Literal, NamedTuple

from rich.cells import get_character_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region

from cardtable.tui.look import Look, Picture
from cardtable.tui.words.spans import Line, Span, shortened, showable, width_of

Align = Literal["left", "centre", "right"]

# Corners clockwise from the top left, then the two edges.
THIN, DOUBLE, DASHED = "╭╮╯╰─│", "╔╗╝╚═║", "╭╮╯╰╌╎"

_WIDE_TAIL = ""  # the second cell of a wide character
_BLOCK = 4  # changes are widened to these columns, so that those of several lines make one area
_CHANGED = re.compile(rb"\x01(?:\x00{0,8}\x01)*")  # a short gap is cheaper to send than to skip


class Speck(NamedTuple):
    """One character, on whatever surface lies under it."""

    character: str
    ink: str


class Sprite(NamedTuple):
    area: Region  # of the screen
    image: "Canvas | Speck"


class Canvas:
    def __init__(self, look: Look, width: int, height: int, surface: str) -> None:
        self.look, self.width, self.height, self.surface = look, width, height, surface
        self.clipped: list[str] = []  # text that had to be cut, which the tests forbid
        self._characters = [[" "] * width for _ in range(height)]
        self._styles = [[self.look.style(None, surface)] * width for _ in range(height)]

    def fill(self, area: Region, surface: str, character: str = " ", ink: str | None = None) -> None:
        styles = [self.look.style(ink, surface)] * area.width
        for y in area.line_range:
            self._put(area.x, y, [character] * area.width, styles)

    def frame(self, area: Region, surface: str, ink: str | None = None, lines: str = THIN) -> None:
        style, inside = self.look.style(ink, surface), area.width - 2
        for y, left, right in ((area.y, lines[0], lines[1]), (area.bottom - 1, lines[3], lines[2])):
            self._put(area.x, y, [left, *lines[4] * inside, right], [style] * area.width)
        for y in range(area.y + 1, area.bottom - 1):
            self._put(area.x, y, [lines[5]], [style])
            self._put(area.right - 1, y, [lines[5]], [style])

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
                self._put(left, y, characters, [self.look.style(None, surface)] * len(characters))

    def picture(self, x: int, y: int, picture: Picture) -> None:
        for offset, cells in enumerate(picture):
            self._put(x, y + offset, [cell[0] for cell in cells], [cell[1] for cell in cells])

    def stamp(self, x: int, y: int, other: "Canvas") -> None:
        self.clipped += other.clipped
        if y < 0 or y + other.height > self.height:
            self.clipped.append("".join(other._characters[0]))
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
            style = self.look.style(span.ink, span.surface or self.surface, span.bold)
            self._put(x, y, cells, [style] * len(cells))
            x += len(cells)
        return x

    def speckle(self, x: int, y: int, speck: Speck) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            style = _inked(self._styles[y][x], self.look.style(speck.ink, self.surface))
            self._put(x, y, [speck.character], [style])

    def under(self, sprites: Iterable[Sprite], origin: Offset, crop: Region) -> "Canvas":
        """A copy, in which that crop shows the sprites. `origin` is this canvas's place on the screen."""
        seen = copy(self)
        seen.clipped, seen._characters, seen._styles = [], self._characters[:], self._styles[:]
        crop = crop.translate(origin)
        for area, image in sprites:
            if area.overlaps(crop):
                x, y = area.offset - origin
                for line in range(max(y, 0), min(y + area.height, self.height)):
                    seen._characters[line] = seen._characters[line][:]
                    seen._styles[line] = seen._styles[line][:]
                seen.speckle(x, y, image) if isinstance(image, Speck) else seen.stamp(x, y, image)
        return seen

    def changes(self, before: "Canvas") -> list[Region]:
        """Areas that hold every cell which differs."""
        areas: dict[tuple[int, int, int], int] = {}  # by left, right and bottom, the top
        lines = zip(self._characters, before._characters, self._styles, before._styles, strict=True)
        for y, (text, old_text, styles, old_styles) in enumerate(lines):
            if text == old_text and all(map(is_, styles, old_styles)):
                continue
            if _WIDE_TAIL in text or _WIDE_TAIL in old_text:  # no area may split a wide character
                areas[0, self.width, y + 1] = areas.pop((0, self.width, y), y)
                continue
            # A byte for each cell: 1 if it differs.
            differs = bytes(map(or_, map(is_not, styles, old_styles), map(ne, text, old_text)))
            for run in _CHANGED.finditer(differs):
                left, right = (
                    run.start() // _BLOCK * _BLOCK,
                    min(-(-run.end() // _BLOCK) * _BLOCK, self.width),
                )
                areas[left, right, y + 1] = areas.pop((left, right, y), y)
        return [Region.from_corners(left, top, right, bottom) for (left, right, bottom), top in areas.items()]

    def cells(self, y: int, left: int, right: int) -> tuple[list[str], list[Style]]:
        """Half of a wide character is a blank."""
        characters, styles = self._characters[y][left:right], self._styles[y][left:right]
        if characters[:1] == [_WIDE_TAIL]:
            characters[0] = " "
        if self._characters[y][right : right + 1] == [_WIDE_TAIL]:
            characters[-1:] = [" "]
        return characters, styles

    def segments(self, y: int, left: int, right: int) -> list[Segment]:
        characters, styles = self.cells(y, left, right)
        segments, start = [], 0
        for _, run in groupby(map(id, styles)):
            end = start + len(list(run))
            segments.append(Segment("".join(characters[start:end]), styles[start]))
            start = end
        return segments

    def _put(self, x: int, y: int, characters: list[str], styles: list[Style]) -> None:
        start, end = max(x, 0), min(x + len(characters), self.width)
        if not 0 <= y < self.height or start >= end:
            return
        row = self._characters[y]
        if row[start] == _WIDE_TAIL and start:
            row[start - 1] = " "
        if end < self.width and row[end] == _WIDE_TAIL:
            row[end] = " "
        row[start:end] = characters[start - x : end - x]
        self._styles[y][start:end] = styles[start - x : end - x]


@lru_cache(128)
def _inked(ground: Style, ink: Style) -> Style:
    return Style(color=ink.color, bgcolor=ground.bgcolor)


def _cells(text: str) -> list[str]:
    """One entry a column."""
    if text.isprintable() and text.isascii():
        return list(text)
    cells: list[str] = []
    for character in showable(text):
        if size := get_character_cell_size(character):
            cells += [character, _WIDE_TAIL][:size]
        elif cells:
            cells[-1 if cells[-1] else -2] += character
    return cells
