"""A terminal's cells as an SVG picture. Blocks and lines are shapes, so they join up in any font."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

WIDTH, HEIGHT, MARGIN = 9, 18, 8

_FONT = "font-family='Menlo,Consolas,DejaVu Sans Mono,monospace' font-size='15'"
# The part of a cell that each block fills, as its top and bottom in eighths.
_BLOCKS = {"▀": (0, 4), **{block: (7 - place, 8) for place, block in enumerate("▁▂▃▄▅▆▇█")}}
_LINES = {
    "─": "m0 9h9",
    "│": "m4.5 0v18",
    "╭": "m9 9q-4.5 0-4.5 4.5v4.5",
    "╮": "m0 9q4.5 0 4.5 4.5v4.5",
    "╰": "m9 9q-4.5 0-4.5-4.5v-4.5",
    "╯": "m0 9q4.5 0 4.5-4.5v-4.5",
    "═": "m0 7.5h9m-9 3h9",
    "║": "m3 0v18m3-18v18",
    "╔": "m9 7.5h-6v10.5m3 0v-7.5h3",
    "╗": "m0 7.5h6v10.5m-3 0v-7.5h-3",
    "╚": "m9 10.5h-6v-10.5m3 0v7.5h3",
    "╝": "m0 10.5h6v-10.5m-3 0v7.5h-3",
}


class Cell(NamedTuple):
    character: str
    ink: str  # CSS colours
    paper: str
    bold: bool


def to_svg(lines: Sequence[Sequence[Cell]]) -> str:
    width, height = WIDTH * len(lines[0]) + 2 * MARGIN, HEIGHT * len(lines) + 2 * MARGIN
    return "\n".join(
        [
            f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
            f"viewBox='{-MARGIN} {-MARGIN} {width} {height}' {_FONT}>",
            f"<rect x='{-MARGIN}' y='{-MARGIN}' width='{width}' height='{height}' rx='6' fill='#111'/>",
            "<g shape-rendering='crispEdges'>",
            *("".join(_areas(line, HEIGHT * row)) for row, line in enumerate(lines)),
            "</g>",
            *("".join(_marks(line, HEIGHT * row)) for row, line in enumerate(lines)),
            "</svg>\n",
        ]
    )


def _areas(line: Sequence[Cell], y: int) -> Iterator[str]:
    column = 0
    for paper, run in groupby(cell.paper for cell in line):
        length = len(list(run))
        yield f"<path d='M{WIDTH * column} {y}h{WIDTH * length}v{HEIGHT}h-{WIDTH * length}' fill='{paper}'/>"
        column += length
    for column, cell in enumerate(line):
        if cell.character in _BLOCKS:
            top, bottom = (HEIGHT * eighths / 8 for eighths in _BLOCKS[cell.character])
            yield f"<path d='M{WIDTH * column} {y + top:g}h9v{bottom - top:g}h-9' fill='{cell.ink}'/>"


def _marks(line: Sequence[Cell], y: int) -> Iterator[str]:
    for (ink, bold), run in groupby(enumerate(line), key=lambda placed: (placed[1].ink, placed[1].bold)):
        cells = [(WIDTH * column, cell.character) for column, cell in run if cell.character.strip()]
        if path := "".join(f"M{x} {y}{_LINES[mark]}" for x, mark in cells if mark in _LINES):
            yield f"<path d='{path}' stroke='{ink}' fill='none'/>"
        letters = [(x, mark) for x, mark in cells if mark not in _LINES and mark not in _BLOCKS]
        if letters:
            weight = " font-weight='bold'" * bold
            spans = "".join(f"<tspan x='{x}'>{escape(mark)}</tspan>" for x, mark in letters)
            yield f"<text y='{y + 14}' fill='{ink}'{weight}>{spans}</text>"
