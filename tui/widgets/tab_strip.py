"""In a narrow window, the names of panes that take turns in one place."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual import events
from textual.message import Message

from cardtable.tui.widgets.bars import Bar
from cardtable.tui.words.spans import Line, Span, padded, shortened


class TabStrip(Bar):
    """Textual's tabs are as wide as their words. These share the whole width, for a finger."""

    surface = "table"
    _names: Sequence[str] = ()
    _current = 0

    @dataclass
    class Chosen(Message):
        place: int

    def show(self, names: Sequence[str], current: int) -> None:
        if (names, current) != (self._names, self._current):
            self._names, self._current = names, current
            self.refresh()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        each = self._tab_width
        names, rules = [], []
        for place, name in enumerate(shortened(name, each - 1) for name in self._names):
            here = place == self._current
            centred = padded(" " * ((each - cell_len(name)) // 2) + name, each)
            names.append(Span(centred, "accent" if here else "text", bold=here))
            rules.append(Span("━" * each, "accent") if here else Span("─" * each, "frame"))
        return [names, rules]

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Chosen(min(event.x // self._tab_width, len(self._names) - 1)))

    @property
    def _tab_width(self) -> int:
        return self.outer_size.width // max(len(self._names), 1)
