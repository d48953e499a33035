"""Styled runs of text. There is no markup, so what a player typed can only ever be text."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

Press = Callable[[], object]

_WORD = re.compile(r"[^ ]+ *| +")


class Span(NamedTuple):
    text: str
    ink: str | None = None  # None: the surface's usual ink
    surface: str | None = None  # None: that of the canvas
    bold: bool = False
    press: Press | None = None


Line = Sequence[Span]


def width_of(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def cut_short(line: Line, width: int) -> Line:
    """The line with an ellipsis, to show that there was more."""
    while width_of(line) >= width:
        line = line[:-1]
    return [*line, Span("…")]


def padded(text: str, width: int) -> str:
    return set_cell_size(shortened(text, width), width)


def fitting(width: int, *choices: str) -> str:
    """The first that fits, else the last."""
    return next((text for text in choices if cell_len(text) <= width), choices[-1])


def button(cap: str, label: str, press: Press | None) -> list[Span]:
    return [Span(f" {cap} ", surface="select", bold=True, press=press), Span(f" {label}", press=press)]


def wrapped(line: Line, width: int) -> list[Line]:
    lines: list[list[Span]] = [[]]
    used = 0
    for span in line:
        for word in _words(span.text, max(width, 2)):
            if used and used + cell_len(word.rstrip(" ")) > width:
                lines.append([])
                used = 0
            lines[-1].append(span._replace(text=word))
            used += cell_len(word)
    return [
        [*words[:-1], words[-1]._replace(text=words[-1].text.rstrip(" "))] if words else [] for words in lines
    ]


def _words(text: str, longest: int) -> Iterator[str]:
    for word in _WORD.findall(text):
        while cell_len(word.rstrip(" ")) > longest:
            head = set_cell_size(word, longest).rstrip(" ")
            yield head
            word = word[len(head) :]
        yield word


def section(heading: str, *paragraphs: str) -> list[Line]:
    return [[Span(heading, "accent", bold=True)], *([Span(text)] for text in paragraphs), []]
