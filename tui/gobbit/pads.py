"""In a narrow window, buttons that a finger can hit: the flip, and what the Expert rule calls for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual import events
from textual.geometry import Region

from cardtable.tui.widgets.bars import Bar
from cardtable.tui.widgets.paint.canvas import DOUBLE, THIN, Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words.spans import Span, shortened

LINES = 3


class Pad(NamedTuple):
    binding: str  # its id
    key: str
    label: str
    lit: bool


class Pads(Painted[Sequence[Pad]]):
    def on_mouse_down(self, event: events.MouseDown) -> None:
        for pad, area in _shared_out(self.model or (), self.size.width):
            if event.x < area.right:
                self.post_message(Bar.Pressed(pad.binding))
                return

    def paint(self, canvas: Canvas, model: Sequence[Pad]) -> None:
        for pad, area in _shared_out(model, canvas.width):
            ink = "accent" if pad.lit else None
            canvas.fill(area, "panel")
            canvas.frame(area, "panel", ink or "frame", DOUBLE if pad.lit else THIN)
            if len(pad.label) > area.width - 2:
                canvas.fill(Region(area.x, 1, area.width, 1), "panel")
            canvas.write(area.x, 1, Span(pad.label, ink, "panel", bold=True), area.width, "centre")
            key = Span(shortened(f" {pad.key} ", area.width), ink or "dim", "panel")
            canvas.write(area.x, 2, key, area.width, "centre")


def _shared_out(pads: Sequence[Pad], width: int) -> Iterator[tuple[Pad, Region]]:
    """Each has room for its label, and an equal share of what is left."""
    spare, x = width - sum(len(pad.label) for pad in pads), 0
    for place, pad in enumerate(pads):
        share = (spare + place) // len(pads)
        yield pad, Region(x, 0, len(pad.label) + share, LINES)
        x += len(pad.label) + share
