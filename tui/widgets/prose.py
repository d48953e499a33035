"""Paragraphs: in a block as tall as they need, in a page that scrolls, or as the tail of a log."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region, Size

from cardtable.tui.widgets.canvas import Canvas
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.widgets.spans import Line, Span, cut_short, width_of, wrapped


def _lines(paragraphs: Sequence[Line], width: int) -> list[Line]:
    return [
        line for text in paragraphs for line in ([text] if width_of(text) <= width else wrapped(text, width))
    ]


class Prose(Painted[Sequence[Line]]):
    surface = "panel"
    margin = 0

    def show(self, model: Sequence[Line]) -> None:
        if model != self.model:
            super().show(model)
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(_lines(self.model or (), width))

    def paint(self, canvas: Canvas, model: Sequence[Line]) -> None:
        for y, line in enumerate(_lines(model, canvas.width - 2 * self.margin)):
            canvas.write(self.margin, y, line)


class Coach(Prose):
    """A lesson's words, on a card."""

    surface = "card"
    margin = 1


class Reader(Painted[Sequence[Line]]):
    surface = "panel"
    top = 0

    def turn(self, lines: int) -> None:
        self.top += lines
        self.repaint()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.turn(3)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.turn(-3)

    def paint(self, canvas: Canvas, model: Sequence[Line]) -> None:
        lines = _lines(model, canvas.width - 2)
        self.top = max(0, min(self.top, len(lines) - canvas.height))
        for y, line in enumerate(lines[self.top : self.top + canvas.height]):
            canvas.write(0, y, line)
        if len(lines) > canvas.height:
            x, thumb = canvas.width - 1, canvas.height**2 // len(lines) + 1
            top = round(self.top / (len(lines) - canvas.height) * (canvas.height - thumb))
            canvas.fill(Region(x, 0, 1, canvas.height), self.surface, "│", "frame")
            canvas.fill(Region(x, top, 1, thumb), self.surface, "█", "accent")


class Journal(Painted[tuple[str, Sequence[Line]]]):
    """The latest entries, in a frame if it has a title."""

    def paint(self, canvas: Canvas, model: tuple[str, Sequence[Line]]) -> None:
        title, entries = model
        area = Region(1, 0, canvas.width - 2, canvas.height)
        if title:
            titled_frame(canvas, title)
            area = area.shrink((1, 1, 1, 1))
        lines: list[Line] = []
        for entry in reversed(entries):
            more = _lines([entry], area.width)
            if len(lines) + len(more) > area.height:
                if not lines and area.height:  # too long even by itself: show how it starts
                    lines = [*more[: area.height - 1], cut_short(more[area.height - 1], area.width)]
                break
            lines = more + lines
        for y, line in enumerate(lines, area.y):
            canvas.write(area.x, y, line, area.width)


def titled_frame(canvas: Canvas, title: str) -> None:
    canvas.frame(Region(0, 0, canvas.width, canvas.height), canvas.surface, "frame")
    canvas.write(2, 0, Span(f" {title} ", "accent", bold=True), canvas.width - 4)
