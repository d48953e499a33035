"""The first three, of a ladder or of a night."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtable.tui.look import PICTURE_SIZES, Size
from cardtable.tui.widgets.paint.canvas import Canvas, Painted
from cardtable.tui.widgets.paint.round_table import SeatCard, paint_card, portraits
from cardtable.tui.words.spans import Span

LEAST_COLUMNS = 3
LEAST_STEP_WIDTH = 13  # with more who share a place than fit, the list below has the rest
AROUND_A_PICTURE = 6  # lines: its frame, the name, the step down from the first, and a margin on each side


class Step(NamedTuple):
    place: int
    name: str
    marks: str


class Podium(Painted[Sequence[Step]]):
    surface = "panel"

    def paint(self, canvas: Canvas, model: Sequence[Step]) -> None:
        columns = max(LEAST_COLUMNS, min(len(model), canvas.width // LEAST_STEP_WIDTH))
        each, (width, height) = canvas.width // columns, PICTURE_SIZES["large"]
        size: Size = "large" if width + 2 < each and height + AROUND_A_PICTURE <= canvas.height else "small"
        left = (canvas.width - each * columns) // 2
        top = (canvas.height - PICTURE_SIZES[size][1] - AROUND_A_PICTURE) // 2 + 1
        portrait = portraits([step.name for step in model[:columns]])
        from_the_middle = sorted(range(columns), key=lambda column: abs(column - columns // 2))
        for step, column in zip(model, from_the_middle, strict=False):
            first = step.place == 1
            card = SeatCard(
                step.place, Span(step.name, bold=True), portrait[step.name], marks=step.marks, won=first
            )
            paint_card(
                canvas, Region(left + column * each, top + (not first), each, canvas.height), card, size
            )
