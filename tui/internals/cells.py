"""A line of cells as two strings, which are quick to copy, compare and look up, and its terminal codes."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rich.color import ColorSystem
from rich.style import Style
from textual.strip import Strip

STYLES_KEPT = 2048
PIECES_KEPT = 128
RESET = "\x1b[0m"

Text = str | list[str]  # an entry for each column: a list only if one of them is not a single unit of UTF-16
Cells = tuple[Text, str]  # with the letter of each one's style
Runs = tuple[Sequence[str], Sequence[Style | None]]  # pieces of one line's text, and the style of each
Sent = tuple[str, str, str, bool]  # as in a _Pen: what the terminal was last told
NOTHING_SENT: Sent = ("", "", "", False)

_ONE_STYLE = re.compile(r"(.)\1*", re.DOTALL)
_DEFAULT_INK, _DEFAULT_SURFACE = "39", "49"
_WEIGHTS = {("0", "0;1"): "1", ("0;1", "0"): "22"}  # from some marks to others, with no reset


class _Letters(dict[Style, str]):
    """A letter for each style."""

    def __init__(self) -> None:
        self.styles: dict[str, Style] = {}

    def __missing__(self, style: Style) -> str:
        self[style] = letter = chr(len(self))
        self.styles[letter] = style
        return letter


letters = _Letters()


class _Pen(NamedTuple):
    """A style as the parameters that set it."""

    marks: str  # bold and the like, after a reset
    ink: str
    surface: str
    hidden_by_blanks: bool  # a space shows only its surface
    style: Style | None  # kept, so that its id stays its own


@cache
def _pens(depth: ColorSystem) -> dict[int, _Pen]:
    """By a style's id."""
    return {}


def runs_of(text: Text, styles: str) -> Runs:
    spans = [run.span() for run in _ONE_STYLE.finditer(styles)]
    pieces = (
        [text[start:end] for start, end in spans]
        if isinstance(text, str)
        else ["".join(text[start:end]) for start, end in spans]
    )
    return pieces, [letters.styles[styles[start]] for start, _ in spans]


def spelled(line: Cells | Runs, depth: ColorSystem, sent: Sent) -> tuple[str, Sent]:
    """Between two pieces it sends only what differs, which is mostly one colour or nothing."""
    text, styles = line
    if not isinstance(styles, str):
        return _spelled_runs(text, styles, depth, sent)
    if isinstance(text, str):
        return _spelled_cells(text, styles, depth, sent)
    return _spelled_runs(*runs_of(list(text), styles), depth, sent)


@lru_cache(PIECES_KEPT)
def _spelled_cells(text: str, styles: str, depth: ColorSystem, sent: Sent) -> tuple[str, Sent]:
    """A cursor brings the same few pieces back again and again."""
    return _spelled_runs(*runs_of(text, styles), depth, sent)


def _spelled_runs(
    texts: Sequence[str], styles: Sequence[Style | None], depth: ColorSystem, sent: Sent
) -> tuple[str, Sent]:
    pens, parts = _pens(depth), list[str]()
    if len(pens) > STYLES_KEPT:
        pens.clear()
    marks, ink, surface, hidden = sent
    for text, style in zip(texts, styles, strict=True):
        if not (pen := pens.get(id(style))):
            pen = pens[id(style)] = _pen(style, depth)
        if hidden and pen[3] and text.isspace():
            if pen[2] != surface:
                text = f"\x1b[{(surface := pen[2])}m{text}"
        elif pen[0] != marks and (weight := _WEIGHTS.get((marks, pen[0]))):
            colours = f";{pen[1]}" * (pen[1] != ink) + f";{pen[2]}" * (pen[2] != surface)
            marks, ink, surface, hidden, _ = pen
            text = f"\x1b[{weight}{colours}m{text}"
        elif pen[0] != marks:
            marks, ink, surface, hidden, _ = pen
            text = _codes(style, depth) + text
        elif pen[1] != ink:
            both = f"{pen[1]};{pen[2]}" if pen[2] != surface else pen[1]
            text, ink, surface = f"\x1b[{both}m{text}", pen[1], pen[2]
        elif pen[2] != surface:
            text = f"\x1b[{(surface := pen[2])}m{text}"
        parts.append(text)
    return "".join(parts), (marks, ink, surface, hidden)


@lru_cache(STYLES_KEPT)
def _codes(style: Style | None, color_system: ColorSystem) -> str:
    """They start from a clean slate, so nothing need undo them before the next."""
    return f"\x1b[0;{Strip.render_ansi(style, color_system)}m" if style else RESET


def _pen(style: Style | None, depth: ColorSystem) -> _Pen:
    known = style or Style.null()
    marks = Strip.render_ansi(known.without_color, depth)
    ink = ";".join(known.color.downgrade(depth).get_ansi_codes()) if known.color else _DEFAULT_INK
    surface = (
        ";".join(known.bgcolor.downgrade(depth).get_ansi_codes(False)) if known.bgcolor else _DEFAULT_SURFACE
    )
    return _Pen(f"0;{marks}" if marks else "0", ink, surface, marks in ("", "1", "2"), style)
