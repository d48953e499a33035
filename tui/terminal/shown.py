"""What the terminal shows already, and so need not be sent again."""

import re
from array import array
from collections.abc import Hashable, Sequence
from weakref import WeakKeyDictionary

from rich.console import Console

# Latin, Greek, Cyrillic, punctuation, arrows, lines, blocks and shapes: each is one cell, and stands alone.
UNUSUAL = re.compile("[^\x00-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027\u202f\u2190-\u21ff\u2500-\u25fc]")
_UNKNOWN = array("q", [0])


class Shown:
    """For each cell, a hash of the piece of text that was last written over it, with its style and place."""

    def __init__(self) -> None:
        self.lines: dict[int, array[int]] = {}
        self._window: object = None

    def fit(self, window: object) -> None:
        """A frame for another size may have run over the terminal's edge."""
        if window != self._window:
            self._window = window
            self.forget()

    def forget(self) -> None:
        self.lines.clear()

    def take(self, x: int, y: int, texts: Sequence[str], styles: Sequence[Hashable]) -> list[list[int]]:
        """Notes that these pieces are written there. Returns each stretch of new ones.

        A stretch is its column, its first piece, and the piece after its last.
        """
        known, stretches = self.lines.setdefault(y, array("q")), list[list[int]]()
        for number, (text, style) in enumerate(zip(texts, styles, strict=True)):
            if not text.isascii() and UNUSUAL.search(text):
                # Terminals differ on its width, and so on where the rest of the line lands.
                del known[x:]
                _extend(stretches, x, number, len(texts))
                break
            end = x + len(text)
            if len(known) < end:
                known += _UNKNOWN * (end - len(known))
            if known[x:end] != (cells := array("q", [hash((x, text, style))]) * len(text)):
                known[x:end] = cells
                _extend(stretches, x, number, number + 1)
            x = end
        return stretches


def _extend(stretches: list[list[int]], x: int, first: int, last: int) -> None:
    if stretches and stretches[-1][2] == first:
        stretches[-1][2] = last
    else:
        stretches.append([x, first, last])


_by_console: WeakKeyDictionary[Console, Shown] = WeakKeyDictionary()


def shown_by(console: Console) -> Shown:
    return _by_console.get(console) or _by_console.setdefault(console, Shown())
