"""The food chain in force, above the piles."""

from collections.abc import Sequence

from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words.spans import Line, width_of


class FoodChain(Painted[Sequence[Line]]):
    """Its model is a few phrases. Those that do not fit go on the next line, if it has one."""

    def paint(self, canvas: Canvas, model: Sequence[Line]) -> None:
        lines: list[Line] = [[]]
        for phrase in model:
            if width_of(lines[-1]) + width_of(phrase) > canvas.width:
                lines.append([])
            lines[-1] = [*lines[-1], *phrase]
        for y, line in enumerate(lines[: canvas.height]):
            canvas.write(0, y, line, canvas.width, "centre")
