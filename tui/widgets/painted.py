"""The base of every widget: it paints a model on a canvas, and repaints only the cells that change."""

from typing import TYPE_CHECKING, Generic, TypeVar, cast

from textual import events
from textual.color import Color
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from cardtable.tui.internals import Patch, Patchable
from cardtable.tui.widgets.canvas import Canvas
from cardtable.tui.widgets.spans import Press

if TYPE_CHECKING:
    from cardtable.tui.app import CardTableApp

FRAME_SECONDS = 0.08

Model = TypeVar("Model")

_NO_BACKGROUND = Color(0, 0, 0, 0)


class Pressed(Message):
    def __init__(self, press: Press, time: float) -> None:
        super().__init__()
        self.press = press
        self.time = time


class Painted(Widget, Patchable, Generic[Model]):
    surface = "table"

    def __init__(self, classes: str | None = None, surface: str | None = None) -> None:
        super().__init__(classes=classes)
        self.surface = surface or self.surface
        self.model: Model | None = None
        self.canvas: Canvas | None = None
        self.progress: float | None = None  # through an animation, from 0 to 1
        self._strips: dict[int, Strip] = {}
        self._ticker: Timer | None = None

    @property
    def cardtable(self) -> "CardTableApp":
        return cast("CardTableApp", self.app)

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
        changed = list(after.changes(before))
        for region in changed:
            self._strips.pop(region.y, None)
        if changed:
            self.refresh(*changed)

    def restyle(self) -> None:
        """The theme or the language has changed."""
        self.canvas = None
        self.refresh(layout=True)

    def play(self, seconds: float) -> None:
        """Repaint with `progress` running from 0 to 1, unless animation is off."""
        self.stop_playing()
        if self.cardtable.settings.animation:
            self.progress = 0
            self._ticker = self.set_interval(FRAME_SECONDS, lambda: self._advance(FRAME_SECONDS / seconds))

    def stop_playing(self) -> None:
        if self._ticker:
            self._ticker.stop()
            self._ticker = self.progress = None
            self.repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        width, height = self.outer_size
        if self.canvas is None or (self.canvas.width, self.canvas.height) != (width, height):
            self.canvas = self._painted(width, height)
            self._strips = {}
        line_filter = self.cardtable.look.line_filter()
        for y in crop.line_range:
            if y not in self._strips:
                strip = self.canvas.strip(y) if y < height else Strip.blank(width)
                self._strips[y] = strip.apply_filter(line_filter, _NO_BACKGROUND)
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    def patches(self, region: Region, size: Size) -> list[Patch] | None:
        canvas = self.canvas
        if canvas is None or (canvas.width, canvas.height) != size:
            return None
        line_filter, patches = canvas.look.line_filter(), []
        for y in region.line_range:
            left, right = canvas.whole_characters(y, region.x, region.right)
            patches.append((left, y, line_filter.apply(canvas.segments(y, left, right), _NO_BACKGROUND)))
        return patches

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.canvas and (press := self.canvas.press_at(event.x, event.y)):
            event.stop()
            self.post_message(Pressed(press, event.time))

    def _painted(self, width: int, height: int) -> Canvas:
        canvas = Canvas(self.cardtable.look, width, height, self.surface)
        if self.model is not None:
            self.paint(canvas, self.model)
        return canvas

    def _advance(self, step: float) -> None:
        if self.progress is None or self.progress + step >= 1:
            self.stop_playing()
        else:
            self.progress += step
            self.repaint()
