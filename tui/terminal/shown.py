"""What the terminal shows already, and so need not be sent again."""

from array import array
from collections.abc import Hashable, Sequence
from weakref import WeakKeyDictionary

from rich.cells import cell_len
from rich.console import Console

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
            end = x + (len(text) if text.isascii() else cell_len(text))
            if len(known) < end:
                known += _UNKNOWN * (end - len(known))
            cells = array("q", [hash((x, text, style))]) * (end - x)
            follows = bool(stretches) and stretches[-1][2] == number
            if known[x:end] != cells or (follows and not cells):
                known[x:end] = cells
                if follows:
                    stretches[-1][2] += 1
                else:
                    stretches.append([x, number, number + 1])
            x = end
        return stretches


_by_console: WeakKeyDictionary[Console, Shown] = WeakKeyDictionary()


def shown_by(console: Console) -> Shown:
    return _by_console.get(console) or _by_console.setdefault(console, Shown())
