"""The first three, of a ladder or of a night."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtable.tui.look import PICTURE_SIZES, Size
from cardtable.tui.widgets.paint.canvas import Canvas, Painted
from cardtable.tui.widgets.paint.round_table import SeatCard, paint_card, portraits
from cardtable.tui.words.spans import Span

COLUMNS = (1, 0, 2)  # of the first, the second and the third
AROUND_A_PICTURE = 6  # lines: its frame, the name, the step down from the first, and a margin on each side


class Step(NamedTuple):
    place: int
    name: str
    marks: str


class Podium(Painted[Sequence[Step]]):
    surface = "panel"

    def paint(self, canvas: Canvas, model: Sequence[Step]) -> None:
        each, (width, height) = canvas.width // len(COLUMNS), PICTURE_SIZES["large"]
        size: Size = "large" if width + 2 < each and height + AROUND_A_PICTURE <= canvas.height else "small"
        left = (canvas.width - each * len(COLUMNS)) // 2
        top = (canvas.height - PICTURE_SIZES[size][1] - AROUND_A_PICTURE) // 2 + 1
        portrait = portraits([step.name for step in model[: len(COLUMNS)]])
        for step, column in zip(model, COLUMNS, strict=False):
            first = step.place == 1
            card = SeatCard(
                step.place, Span(step.name, bold=True), portrait[step.name], marks=step.marks, won=first
            )
            paint_card(
                canvas, Region(left + column * each, top + (not first), each, canvas.height), card, size
            )
