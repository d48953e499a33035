"""A player's chance of winning, turn by turn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.geometry import Region
from textual.message import Message

from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words import _
from cardtable.tui.words.coach import percent
from cardtable.tui.words.spans import Span

AXIS_WIDTH = 7
WIDEST_STEP = 14
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Column(NamedTuple):
    chance: float
    mark: str = ""  # of a turning point
    could_have: float = 0  # the chance after the better move there


class ChartModel(NamedTuple):
    columns: Sequence[Column]
    expected: int  # how many there will be
    cursor: int | None = None


class Chart(Painted[ChartModel]):
    @dataclass
    class Clicked(Message):
        column: int

    def paint(self, canvas: Canvas, model: ChartModel) -> None:
        plot, step = _layout(canvas.width, canvas.height, model)
        canvas.write(1, 0, Span(_("Your chance of winning"), bold=True))
        for share in (0, 0.5, 1):
            y = plot.bottom - 1 - round(share * plot.height)
            canvas.write(0, y, Span(percent(share), "dim"), AXIS_WIDTH - 1, "right")
            canvas.fill(Region(plot.x, y, plot.width, 1), self.surface, "_", "frame")
        width = max(1, int(step) - (step >= 2))
        # Those that matter are drawn last, so that they show even where several turns share a column.
        for place, column in sorted(
            enumerate(model.columns), key=lambda n: (n[0] == model.cursor, n[1].mark)
        ):
            area = Region(plot.x + int(place * step), plot.y, width, plot.height)
            self._bar(
                canvas, area, column, "accent" if place == model.cursor else "bad" if column.mark else "dim"
            )
        for place in range(0, len(model.columns), math.ceil(4 / step)):
            if model.cursor is None or abs(place - model.cursor) * step >= 4:
                canvas.write(
                    plot.x + int(place * step) + (width - 1) // 2, plot.bottom, Span(str(place + 1), "dim")
                )
        if model.cursor is not None:
            label = Span(f"▶{model.cursor + 1}", surface="select", bold=True)
            x = plot.x + int(model.cursor * step) + (width - 1) // 2 - 1
            canvas.write(min(x, canvas.width - len(label.text)), plot.bottom, label)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.model:
            plot, step = _layout(*self.size, self.model)
            if 0 <= (column := math.floor((event.x - plot.x) / step)) < len(self.model.columns):
                self.post_message(self.Clicked(column))

    def _bar(self, canvas: Canvas, area: Region, column: Column, ink: str) -> None:
        def band(bottom: int, top: int, character: str, ink: str) -> None:
            canvas.fill(
                Region(area.x, area.bottom - top, area.width, top - bottom), self.surface, character, ink
            )

        full, part = divmod(max(1, round(column.chance * area.height * 8)), 8)
        top = full + bool(part)
        band(0, full, "█", ink)
        band(full, top, _EIGHTHS[part], ink)
        if column.mark:
            lost = max(top, round(column.could_have * area.height))
            band(top, lost, "░", "bad")
            mark = f" {column.mark} " if area.width >= 3 else column.mark
            canvas.write(
                area.x, area.bottom - lost - 1, Span(mark, surface="alert", bold=True), area.width, "centre"
            )


def _layout(width: int, height: int, model: ChartModel) -> tuple[Region, float]:
    """Where the bars go, and how far apart."""
    plot = Region(AXIS_WIDTH, 2, width - AXIS_WIDTH - 2, max(2, (height - 3) // 2 * 2))
    return plot, min(plot.width // max(model.expected, 1), WIDEST_STEP) or plot.width / model.expected
