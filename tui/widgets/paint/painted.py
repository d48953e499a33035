"""A leaf that paints a model on a canvas, and repaints only the cells that change."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from textual import getters
from textual.color import TRANSPARENT
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from cardtable.tui.internals.painting import Cells, CellSource
from cardtable.tui.internals.screen import repaint_soon
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.paint.canvas import Canvas, Sprite

FRAME_SECONDS = 0.08

Model = TypeVar("Model")


def strips_of(canvas: Canvas, crop: Region) -> list[Strip]:
    """Ready for the terminal."""
    for_terminal = canvas.look.line_filter().apply
    return [
        Strip(for_terminal(canvas.segments(y, crop.x, crop.right), TRANSPARENT), crop.width)
        if y < canvas.height and crop.right <= canvas.width
        else Strip.blank(crop.width)
        for y in crop.line_range
    ]


class Painted(Widget, CellSource, Generic[Model]):
    app = getters.app(ThemedApp)
    surface = "table"
    overhead: Sequence[Sprite] = ()  # what is travelling over the board

    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.model: Model | None = None
        self.canvas: Canvas | None = None
        self.progress: float | None = None  # through an animation, from 0 to 1
        self._ticker: Timer | None = None

    def paint(self, canvas: Canvas, model: Model) -> None:
        raise NotImplementedError

    def show(self, model: Model) -> None:
        if model != self.model:
            self.model = model
            self.repaint()

    def repaint(self) -> None:
        before = self.canvas
        if before is None:
            self.refresh()
            return
        self.canvas = after = self._painted(before.width, before.height)
        if changed := list(after.changes(before)):
            repaint_soon(self, *changed)

    def on_screen(self, area: Region) -> Region:
        """Where that part of its canvas is."""
        return area.translate(self.region.offset)

    def restyle(self) -> None:
        self.canvas = None
        self.refresh()

    def play(self, seconds: float) -> None:
        """Repaint with `progress` running from 0 to 1, unless animation is off."""
        self.stop_playing()
        if self.app.settings.animation:
            self.progress = 0
            self._ticker = self.set_interval(FRAME_SECONDS, lambda: self._advance(FRAME_SECONDS / seconds))

    def stop_playing(self) -> None:
        if self._ticker:
            self._ticker.stop()
            self._ticker = self.progress = None
            self.repaint()

    def cells(self, crop: Region) -> list[Cells] | None:
        canvas, (left, top, width, height) = self.canvas, crop
        if (
            not canvas
            or (canvas.width, canvas.height) != self.outer_size
            or canvas.look.line_filter().enabled
        ):
            return None
        if self.overhead:
            canvas = canvas.under(self.overhead, self.region.offset, crop)
        return [canvas.cells(y, left, left + width) for y in range(top, min(top + height, canvas.height))]

    def render_lines(self, crop: Region) -> list[Strip]:
        width, height = self.outer_size
        if self.canvas is None or (self.canvas.width, self.canvas.height) != (width, height):
            self.canvas = self._painted(width, height)
        if self.overhead:
            return strips_of(self.canvas.under(self.overhead, self.region.offset, crop), crop)
        return strips_of(self.canvas, crop)

    def _painted(self, width: int, height: int) -> Canvas:
        canvas = Canvas(self.app.look, width, height, self.surface)
        if self.model is not None:
            self.paint(canvas, self.model)
        return canvas

    def _advance(self, step: float) -> None:
        if self.progress is None or self.progress + step >= 1:
            self.stop_playing()
        else:
            self.progress += step
            self.repaint()
