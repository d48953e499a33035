"""A terminal's cells as an SVG picture, still or moving. Blocks and lines are shapes, so they join up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, pairwise
from typing import NamedTuple

WIDTH, HEIGHT, MARGIN = 9, 18, 8

_FONT = "font-family='Menlo,Consolas,DejaVu Sans Mono,monospace' font-size='15'"
# The part of a cell that each block fills: left, top, width and height.
_BLOCKS = {
    "▀": (0, 0, 9, 9),
    "▌": (0, 0, 4, 18),
    "▐": (5, 0, 4, 18),
    **{block: (0, 18 - 2.25 * size, 9, 2.25 * size) for size, block in enumerate("▁▂▃▄▅▆▇█", 1)},
}
_LINES = {
    "─": "m0 9h9",
    "│": "m4.5 0v18",
    "╌": "m1 9h3m1.5 0h3",
    "╎": "m4.5 2v5m0 4v5",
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


Screen = Sequence[Sequence[Cell]]
_Run = tuple[int, int, list[Cell]]  # cells side by side, from that column of that line


def to_svg(screen: Screen) -> str:
    return _document(screen, [])


def to_animated_svg(frames: Sequence[tuple[Screen, float]]) -> str:
    """Each screen stays for its seconds, round and round. Where nothing may move, the first one shows.

    A frame holds only the cells that changed, and stays over those before it until the loop ends.
    """
    total, begins = sum(seconds for _screen, seconds in frames), 0.0
    rules = [
        f".f{{visibility:hidden;animation:{total:.2f}s step-end infinite}}",
        "@media(prefers-reduced-motion){.f{display:none}}",
    ]
    layers = []
    for number, ((before, seconds), (screen, _seconds)) in enumerate(pairwise(frames)):
        begins += seconds
        rules.append(f"@keyframes f{number}{{{100 * begins / total:.2f}%,to{{visibility:visible}}}}")
        layers.append(f"<g class='f' style='animation-name:f{number}'>{_layer(_changes(before, screen))}</g>")
    return _document(frames[0][0], [f"<style>{''.join(rules)}</style>", *layers])


def _document(screen: Screen, over_it: Sequence[str]) -> str:
    width, height = WIDTH * len(screen[0]) + 2 * MARGIN, HEIGHT * len(screen) + 2 * MARGIN
    return "\n".join(
        [
            f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
            f"viewBox='{-MARGIN} {-MARGIN} {width} {height}' {_FONT}>",
            f"<rect x='{-MARGIN}' y='{-MARGIN}' width='{width}' height='{height}' rx='6' fill='#111'/>",
            _layer([(0, row, list(line)) for row, line in enumerate(screen)]),
            *over_it,
            "</svg>\n",
        ]
    )


def _changes(before: Screen, after: Screen) -> list[_Run]:
    runs = []
    for row, (old, new) in enumerate(zip(before, after, strict=True)):
        # A neighbour is drawn again too, since a glyph may lean into it.
        changed = {x + step for x, cell in enumerate(new) if cell != old[x] for step in (-1, 0, 1)}
        for kept, run in groupby(range(len(new)), changed.__contains__):
            if kept:
                columns = list(run)
                runs.append((columns[0], row, [new[x] for x in columns]))
    return runs


def _layer(runs: Sequence[_Run]) -> str:
    papers, blocks, lines = (defaultdict[str, str](str) for _ in range(3))  # a path for each colour
    texts: list[str] = []
    for column, row, cells in runs:
        x, y = WIDTH * column, HEIGHT * row
        placed = [(x + WIDTH * place, cell) for place, cell in enumerate(cells)]
        for paper, left, width in _stretches(x, [cell.paper for cell in cells]):
            papers[paper] += f"M{left} {y}h{width}v{HEIGHT}h-{width}"
        for left, cell in placed:
            if cell.character in _BLOCKS:
                across, down, wide, high = _BLOCKS[cell.character]
                blocks[cell.ink] += f"M{left + across} {y + down:g}h{wide}v{high:g}h-{wide}"
            elif cell.character in _LINES:
                lines[cell.ink] += f"M{left} {y}{_LINES[cell.character]}"
        texts += _texts(placed, y)
    areas = "".join(f"<path d='{path}' fill='{ink}'/>" for ink, path in (*papers.items(), *blocks.items()))
    strokes = "".join(f"<path d='{path}' stroke='{ink}' fill='none'/>" for ink, path in lines.items())
    return f"<g shape-rendering='crispEdges'>{areas}</g>{strokes}{''.join(texts)}"


def _stretches(x: int, colours: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    for colour, run in groupby(colours):
        width = WIDTH * len(list(run))
        yield colour, x, width
        x += width


def _texts(placed: Sequence[tuple[int, Cell]], y: int) -> Iterator[str]:
    """Each letter is put in its own column, whatever the font's width."""
    shapes = _BLOCKS.keys() | _LINES.keys()
    letters = [(x, cell) for x, cell in placed if cell.character.strip() and cell.character not in shapes]
    for (ink, bold), run in groupby(letters, lambda letter: (letter[1].ink, letter[1].bold)):
        weight = " font-weight='bold'" * bold
        spans = "".join(f"<tspan x='{x}'>{escape(cell.character)}</tspan>" for x, cell in run)
        yield f"<text y='{y + 14}' fill='{ink}'{weight}>{spans}</text>"
