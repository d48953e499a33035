"""One row of birds, with its two ends while a bird is being laid."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from textual import events
from textual.geometry import Region
from textual.message import Message

from cardtable.rules.cubirds.cards import Row, Species, counted
from cardtable.rules.cubirds.moves import SIDES, Side
from cardtable.rules.cubirds.play import captured
from cardtable.tui.cubirds.cards import card_width, paint_card
from cardtable.tui.look import Depth, Look
from cardtable.tui.widgets.paint.canvas import DASHED, DOUBLE, Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words.spans import Span, fitting

END_WIDTH = 5
CAPTURE_SECONDS = 0.6


class RowModel(NamedTuple):
    row: Row
    height: int  # of a card
    laying: Species | None  # while the player chooses an end for that bird
    aimed: Side | None
    latest: tuple[Side, str] | None  # where the last card was laid, and by whom


class BirdRow(Painted[RowModel]):
    @dataclass
    class EndClicked(Message):
        row: int
        side: Side

    def __init__(self, number: int) -> None:
        super().__init__()
        # With fewer colours, the two surfaces are too far apart to make stripes of.
        self.surface = "panel" if number % 2 and self.app.look.display.depth is Depth.TRUE else "table"
        self._number = number
        self._middle = 0  # of its cards: a click on either side of it is for that end
        self._leaving: tuple[Side, Row] = ("left", ())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.post_message(self.EndClicked(self._number, "left" if event.x < self._middle else "right"))

    def show_capture(self, side: Side, taken: Row) -> None:
        self._leaving = side, taken
        self.play(CAPTURE_SECONDS)

    def paint(self, canvas: Canvas, model: RowModel) -> None:
        runs = [(species, len(list(run))) for species, run in groupby(model.row)]
        room = canvas.width - 2 - 2 * END_WIDTH
        step = max(3, min(card_width(model.height) + 1, room // max(len(runs), 1)))
        width = min(step, card_width(model.height))
        margin = (room - step * len(runs) + step - width) // 2
        # Staggered like bricks, or rows of equal length would read as columns.
        stagger = max(0, min(margin, 1 + width // 8)) * (1 if self._number % 2 else -1)
        left = 2 + END_WIDTH + margin + stagger
        right = left + step * len(runs) - (step - width)
        middle = (model.height - 1) // 2
        canvas.write(1, middle, Span(str(self._number + 1), "dim"))
        if self.progress is not None and not model.laying:
            self._paint_leaving(canvas, Region(left, 0, right - left, model.height), self.progress)
        taken = len(captured(model.row, model.laying, model.aimed)) if model.laying and model.aimed else 0
        lit = range(taken) if model.aimed == "left" else range(len(model.row) - taken, len(model.row))
        first = 0
        for place, (species, count) in enumerate(runs):
            area = Region(left + place * step, 0, width, model.height)
            taking = first in lit
            paint_card(canvas, area, species, "✓ " * taking + f"×{count}", "lit" if taking else None)
            first += count
        self._middle = (left + right) // 2
        if model.laying:
            for side, x in zip(SIDES, (left - END_WIDTH, right), strict=True):
                gain = len(captured(model.row, model.laying, side))
                canvas.stamp(
                    x, 0, _end(canvas.look, self.surface, model.height, side, gain, side == model.aimed)
                )
        if model.latest and not model.laying and self.progress is None:
            side, name = model.latest
            if side == "left":
                canvas.write(
                    3, middle, Span(fitting(left - 4, f"{name} ▶", "▶"), "accent"), left - 4, "right"
                )
            else:
                canvas.write(
                    right + 1, middle, Span(fitting(canvas.width - right - 1, f"◀ {name}", "◀"), "accent")
                )

    def _paint_leaving(self, canvas: Canvas, row: Region, progress: float) -> None:
        """The captured birds slide out from under the row, and off the table."""
        side, taken = self._leaving
        width, shift = card_width(row.height), round(progress**2 * (row.x + 4))
        for place, (species, count) in enumerate(counted(taken).items()):
            x = row.x - (place + 1) * width - shift if side == "left" else row.right + place * width + shift
            paint_card(canvas, Region(x, 0, width, row.height), species, f"×{count}", "lit")


@lru_cache(32)
def _end(look: Look, ground: str, height: int, side: Side, gain: int, aimed: bool) -> Canvas:
    """Where a bird can be laid, with how many it would capture."""
    surface = "select" if aimed else ground
    canvas = Canvas(look, END_WIDTH, height, surface)
    canvas.frame(
        Region(0, 0, END_WIDTH, height), surface, None if aimed else "frame", DOUBLE if aimed else DASHED
    )
    if aimed:
        canvas.write(0, height // 2 - 1, "▶" if side == "left" else "◀", align="centre")
    label = Span(f"+{gain}" if gain else "0", None if aimed else "good" if gain else "dim", bold=True)
    canvas.write(1, height // 2, label, END_WIDTH - 2, "centre")
    return canvas
