"""One row of birds, with its two ends while a bird is being laid."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from textual import events
from textual.geometry import Region, Size
from textual.message import Message

from cardtable.rules.cubirds.cards import Row, Species
from cardtable.rules.cubirds.moves import SIDES, Lay, Side
from cardtable.rules.cubirds.play import captured
from cardtable.tui.cubirds.cards import BETTER, paint_card, sign, spread, stack
from cardtable.tui.cubirds.layout import USUAL_ROW, end_width
from cardtable.tui.look import Look
from cardtable.tui.widgets.paint.canvas import DASHED, DOUBLE, Canvas, Painted
from cardtable.tui.words import current_language
from cardtable.tui.words.spans import Span, fitting


class RowModel(NamedTuple):
    row: Row
    card: Size
    longest: int  # the cards in the table's longest row, by which all four are centred
    widest_name: int
    laying: Species | None  # while the player chooses an end for that bird
    aimed: Side | None
    marks: tuple[tuple[str, Lay], ...]
    latest: tuple[Side, str] | None  # where the last card was laid, and by whom


class BirdRow(Painted[RowModel]):
    @dataclass
    class EndClicked(Message):
        row: int
        side: Side

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        self._places: list[Region] = []
        self._lit: list[Region] = []

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Each half of the row is a target for its end, and a lit card for the end that would capture it."""
        if not (self.model and self._places):
            return
        if (side := _shown(self.model)[1]) and any(lit.x <= event.x <= lit.right for lit in self._lit):
            self.post_message(self.EndClicked(self._number, side))
        else:
            middle = (self._places[0].x + self._places[-1].right) // 2
            self.post_message(self.EndClicked(self._number, "left" if event.x < middle else "right"))

    def captives(self, side: Side, taken: int) -> list[tuple[Species, int, Region]]:
        """The runs that so many cards from that end make, and where they are on the screen."""
        if not (self.model and self._places):
            return []
        runs = zip(_runs(self.model.row, side, taken), self._places, strict=False)
        return [(species, count, self.on_screen(place)) for (species, count, lit), place in runs if lit]

    def paint(self, canvas: Canvas, model: RowModel) -> None:
        end, height = end_width(model.card), model.card.height
        shown = _shown(model)
        taken = len(captured(model.row, shown[0], shown[1])) if shown[0] and shown[1] else 0
        size, room = _even_size(model, canvas.width - 2 * end - 2), Size(canvas.width, canvas.height)
        lit_from = shown[1] if taken else None
        image, self._places, self._lit = _cards(
            canvas.look, current_language(), room, size, end, model.longest, model.row, lit_from, taken
        )
        canvas.stamp(0, 0, image)
        top, left, right = self._places[0].y, self._places[0].x - 1, self._places[-1].right + 1
        middle = top + height // 2
        gutter = left - end - 2  # with none, the number keeps clear of the figure in the end
        canvas.write(
            max(0, gutter), middle if gutter >= 0 else middle - 1, Span(str(self._number + 1), "dim")
        )
        for side, x in zip(SIDES, (left - end, right), strict=True):
            marked = [(mark, lay.species) for mark, lay in model.marks if lay.side == side]
            if bird := model.laying or (marked[0][1] if marked else None):
                gain = len(captured(model.row, bird, side))
                filled = side == model.aimed or not model.laying
                canvas.stamp(
                    x, top, _end(canvas.look, Size(end, height), side, gain, bird if filled else None)
                )
            for place, (mark, species) in enumerate(marked):
                if model.laying in (None, species):
                    canvas.write(x + (end - 1) // 2 + place, top, sign(mark))
        if model.latest and not (model.laying or model.marks):
            side, name = model.latest
            if side == "left":
                canvas.write(left - end, middle, Span(fitting(end, f"{name} ▶", "▶"), "accent"), end, "right")
            else:
                canvas.write(right, middle, Span(fitting(canvas.width - right, f"◀ {name}", "◀"), "accent"))


def _even_size(model: RowModel, room: int) -> Size:
    """While there is room, every card is as wide as the longest name, and so the columns are straight."""
    widest = model.widest_name
    roomy = model.card.width < widest and model.longest * (widest + 1) <= room
    return Size(widest, model.card.height) if roomy else model.card


def _shown(model: RowModel) -> tuple[Species | None, Side | None]:
    """The bird and the end whose captures are lit: those being aimed, or else a hint's."""
    if model.laying:
        return model.laying, model.aimed
    return next(((lay.species, lay.side) for mark, lay in model.marks if mark == BETTER), (None, None))


def _runs(row: Row, side: Side | None, taken: int) -> list[tuple[Species, int, bool]]:
    """Each with whether it is among so many cards from that end."""
    lit = range(taken) if side == "left" else range(len(row) - taken, len(row))
    runs = (list(run) for _, run in groupby(enumerate(row), lambda card: card[1]))
    return [(run[0][1], len(run), run[0][0] in lit) for run in runs]


@lru_cache(16)
def _cards(
    look: Look,
    _language: str,
    room: Size,
    size: Size,
    end: int,
    longest: int,
    row: Row,
    side: Side | None,
    taken: int,
) -> tuple[Canvas, list[Region], list[Region]]:
    """With the places of all, and of those that are lit. Every row starts in the same column."""
    (width, height), runs = room, _runs(row, side, taken)
    cards = [stack(*run) for run in runs]
    canvas, end = Canvas(look, width, height, "table"), end + 1
    margin = max(1, (width - 2 * end - max(longest, USUAL_ROW - 1) * (size.width + 1) + 3) // 2)
    corner = (margin + end, (height - size.height + 1) // 2)
    places = [place.translate(corner) for place in spread(cards, size, width - 2 * end - margin)]
    for card, place in zip(cards, places, strict=True):
        paint_card(canvas, place, card)
    return canvas, places, [place for (_, _, lit), place in zip(runs, places, strict=True) if lit]


@lru_cache(64)
def _end(look: Look, size: Size, side: Side, gain: int, bird: Species | None) -> Canvas:
    """Where a bird can be laid, with how many it would capture. The chosen end takes the bird's colour."""
    canvas, middle = Canvas(look, *size, bird or "table"), size.height // 2
    canvas.frame(size.region, canvas.surface, None if bird else "frame", DOUBLE if bird else DASHED)
    if bird and middle > 1:
        canvas.write(0, middle - 1, "▶" if side == "left" else "◀", align="centre")
    label = Span(f"+{gain}" if gain else "0", None if bird else "good" if gain else "dim", bold=True)
    canvas.write(0, middle, label, align="centre")
    return canvas
