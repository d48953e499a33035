"""The one-line strips at the top and bottom of a screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual import events, getters
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from cardtable.tui.internals.screen import repaint_soon
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.text import as_strips
from cardtable.tui.words.spans import Line, Span, first_fitting, shortened, width_of


def span_at(line: Line, x: int) -> Span | None:
    for span in line:
        x -= cell_len(span.text)
        if x < 0:
            return span
    return None


class Bar(Widget):
    app = getters.app(ThemedApp)
    surface = "panel"

    @dataclass
    class Pressed(Message):
        binding: str  # its id

    def line(self, width: int) -> Line:
        raise NotImplementedError

    def restyle(self) -> None:
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        return as_strips(self.line(self.outer_size.width), self.app.look, self.surface, crop)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if (span := span_at(self.line(self.size.width), event.x)) and span.binding:
            self.post_message(self.Pressed(span.binding))


class TitleBar(Bar):
    """What is on the right stays; the left gives way from its end."""

    _sides: tuple[Line, Line] = ((), ())

    def show(self, left: Line, right: Line = ()) -> None:
        if (left, right) != self._sides:
            self._sides = left, right
            repaint_soon(self)

    def line(self, width: int) -> Line:
        left, right = self._sides
        room = width - width_of(right) - 3
        while len(left) > 1 and width_of(left) >= room:
            left = left[:-1]
        left = [span._replace(text=shortened(span.text, room)) for span in left]
        return [Span(" "), *left, Span(" " * (room + 1 - width_of(left))), *right]


class Prompt(Bar):
    """Whose turn it is and what you can do: the first of the wordings that fits."""

    _wordings: Sequence[Line] = ()

    def show(self, wordings: Sequence[Line], alert: str | None = None) -> None:
        """An alert takes their place."""
        wordings, surface = ([[Span(alert, bold=True)]], "alert") if alert else (wordings, "panel")
        if (wordings, surface) != (self._wordings, self.surface):
            self._wordings, self.surface = wordings, surface
            repaint_soon(self)

    def line(self, width: int) -> Line:
        line = first_fitting(width - 1, self._wordings)
        return [Span(" "), *(span._replace(text=shortened(span.text, width - 1)) for span in line)]


class Caption(Bar):
    surface = "table"

    def __init__(self, centred: bool = True) -> None:
        super().__init__()
        self._centred = centred
        self._words: Line = ()

    def show(self, words: Line) -> None:
        if words != self._words:
            self._words = words
            repaint_soon(self)

    def line(self, width: int) -> Line:
        indent = (width - width_of(self._words)) // 2 if self._centred else 1
        return [Span(" " * indent), *self._words]
