"""A player's chance of winning, turn by turn."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words import _
from cardtable.tui.words.spans import Span

AXIS_WIDTH = 7
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Column(NamedTuple):
    chance: float
    mark: str = ""


class Chart(Painted[tuple[Sequence[Column], int]]):
    """A bar for each turn so far, and how many turns there will be."""

    def paint(self, canvas: Canvas, model: tuple[Sequence[Column], int]) -> None:
        bars, turns = model
        plot = Region(AXIS_WIDTH, 2, canvas.width - AXIS_WIDTH - 2, (canvas.height - 4) // 2 * 2)
        canvas.write(1, 0, Span(_("Your chance of winning, turn by turn"), bold=True))
        for y, label in (
            (plot.y - 1, "100%"),
            (plot.y - 1 + plot.height // 2, "50%"),
            (plot.bottom - 1, "0%"),
        ):
            canvas.write(0, y, Span(label, "dim"), AXIS_WIDTH - 2, "right")
            canvas.fill(Region(plot.x, y, plot.width, 1), self.surface, "_", "frame")
        step = min(plot.width // max(turns, 1), 12) or plot.width / turns
        # A marked bar is drawn last, so that it shows even where several turns share a column.
        for turn, bar in sorted(enumerate(bars), key=lambda numbered: bool(numbered[1].mark)):
            x, width = plot.x + int(turn * step), max(1, int(step) - (step >= 2))
            full, part = divmod(max(1, round(bar.chance * plot.height * 8)), 8)
            ink = "bad" if bar.mark else "good"
            canvas.fill(Region(x, plot.bottom - full, width, full), self.surface, "█", ink)
            if part:
                canvas.fill(Region(x, plot.bottom - full - 1, width, 1), self.surface, _EIGHTHS[part], ink)
            if bar.mark:
                y = plot.bottom - full - 1 - bool(part)
                canvas.write(x, y, Span(bar.mark, surface="alert", bold=True), width, "centre")
        every = math.ceil(4 / step)
        for turn in range(0, len(bars), every):
            x = plot.x + int(turn * step) + max(0, int(step) - 2) // 2
            canvas.write(x, plot.bottom, Span(str(turn + 1), "dim"))
