"""The rows and the hand, and the card that both are made of."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from textual.geometry import Region

from cardtable.rules.cubirds.cards import BIRDS, Counts, Row, Species, counted, flock_worth
from cardtable.rules.cubirds.moves import SIDES, Side
from cardtable.rules.cubirds.play import captured
from cardtable.tui.cubirds.words import bird_name
from cardtable.tui.look import Depth, Look
from cardtable.tui.widgets.banner import PICTURE_SIZES
from cardtable.tui.widgets.canvas import DASHED, DOUBLE, THIN, Canvas
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.widgets.spans import Span, fitting
from cardtable.tui.words import _

END_WIDTH = 5
CAPTURE_SECONDS = 0.6


def paint_card(
    canvas: Canvas, area: Region, species: Species, caption: str, highlight: str | None = None
) -> None:
    name = bird_name(species, max(area.width - 2, 0))
    canvas.stamp(
        area.x, area.y, _card(canvas.look, area.width, area.height, species, name, caption, highlight)
    )


@lru_cache(64)
def _card(
    look: Look, width: int, height: int, species: Species, name: str, caption: str, highlight: str | None
) -> Canvas:
    """With a portrait if there is room for one."""
    canvas, area = Canvas(look, width, height, "card"), Region(0, 0, width, height)
    edge, inside = highlight or species, area.shrink((1, 1, 1, 1))
    size = next(
        (size for size, (w, h) in PICTURE_SIZES.items() if w <= inside.width and h <= inside.height), None
    )
    face = "lit" if highlight else "card"
    canvas.card(area, edge, face if area.height > 3 else edge, DOUBLE if highlight else THIN)
    if size:
        x = inside.x + (inside.width - PICTURE_SIZES[size][0]) // 2
        canvas.picture(x, inside.y, canvas.look.picture(species, size, face))
    name_y = area.y + (area.height == 3)
    canvas.write(inside.x, name_y, Span(name, surface=edge, bold=True), inside.width, "centre")
    caption = fitting(inside.width, f" {caption} ", caption, caption.replace(" ", "")) if caption else ""
    canvas.write(inside.x, area.bottom - 1, Span(caption, surface=edge, bold=True), inside.width, "centre")
    return canvas


def card_width(height: int) -> int:
    return 16 if height >= 9 else 10


class RowModel(NamedTuple):
    row: Row
    height: int  # of a card
    laying: Species | None  # while the player chooses an end for that bird
    aimed: Side | None
    latest: tuple[Side, str] | None  # where the last card was laid, and by whom


class RowWidget(Painted[RowModel]):
    def __init__(self, number: int, on_end: Callable[[int, Side], None], depth: Depth) -> None:
        # With fewer colours, the two surfaces are too far apart to make stripes of.
        super().__init__(surface="panel" if number % 2 and depth is Depth.TRUE else "table")
        self._number, self._on_end = number, on_end
        self._leaving: tuple[Side, Row] = ("left", ())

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
        for side, x, half in zip(SIDES, (left - END_WIDTH, right), (0, (left + right) // 2), strict=True):
            span = (left + right) // 2 if side == "left" else canvas.width - half
            canvas.zone(Region(half, 0, span, model.height), partial(self._on_end, self._number, side))
            if model.laying:
                gain = len(captured(model.row, model.laying, side))
                self._paint_end(
                    canvas, Region(x, 0, END_WIDTH, model.height), side, gain, side == model.aimed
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

    @staticmethod
    def _paint_end(canvas: Canvas, area: Region, side: Side, gain: int, aimed: bool) -> None:
        surface = "select" if aimed else canvas.surface
        canvas.fill(area, surface)
        canvas.frame(area, surface, None if aimed else "frame", DOUBLE if aimed else DASHED)
        if aimed:
            arrow = Span("▶" if side == "left" else "◀", surface=surface)
            canvas.write(area.x, area.height // 2 - 1, arrow, area.width, "centre")
        label = Span(
            f"+{gain}" if gain else "0", None if aimed else "good" if gain else "dim", surface, bold=True
        )
        canvas.write(area.x + 1, area.height // 2, label, area.width - 2, "centre")

    def _paint_leaving(self, canvas: Canvas, row: Region, progress: float) -> None:
        """The captured birds slide out from under the row, and off the table."""
        side, taken = self._leaving
        width, shift = card_width(row.height), round(progress**2 * (row.x + 4))
        for place, (species, count) in enumerate(counted(taken).items()):
            x = row.x - (place + 1) * width - shift if side == "left" else row.right + place * width + shift
            paint_card(canvas, Region(x, 0, width, row.height), species, f"×{count}", "lit")


class HandModel(NamedTuple):
    hand: Counts
    height: int
    chosen: Species | None
    when_empty: str


class HandWidget(Painted[HandModel]):
    surface = "panel"

    def __init__(self, on_species: Callable[[Species], None]) -> None:
        super().__init__()
        self._on_species = on_species

    def paint(self, canvas: Canvas, model: HandModel) -> None:
        if not model.hand:
            canvas.write(0, (canvas.height - 1) // 2, Span(model.when_empty, "dim"), align="centre")
            return
        width = card_width(model.height)
        step = min(width + 1, canvas.width // len(model.hand))
        left = (canvas.width - step * len(model.hand) + step - width) // 2
        top = (canvas.height - model.height + 1) // 2
        for place, (species, held) in enumerate(model.hand.items()):
            chosen = species == model.chosen
            area = Region(left + place * step, top - (chosen and top > 0), width, model.height)
            self._paint_stack(canvas, area, species, held, chosen)
            canvas.zone(area, partial(self._on_species, species))

    @staticmethod
    def _paint_stack(canvas: Canvas, area: Region, species: Species, held: int, chosen: bool) -> None:
        bird, stars = BIRDS[species], "★" * flock_worth(species, held)
        sizes, compact = f"{bird.small_flock}/{bird.big_flock}", area.height < 6
        paint_card(
            canvas, area, species, sizes if compact else f"×{held} {sizes}", "select" if chosen else None
        )
        inside = area.shrink((1, 1, 1, 1))
        if compact:
            count = Span(f"×{held}", surface="lit" if chosen else "card", bold=True)
            canvas.write(inside.x, inside.y, count, inside.width, "centre")
            pips = ("●" * held).ljust(bird.small_flock, "○")
            canvas.write(
                inside.x,
                inside.y + 1,
                Span(pips * (not stars), "faint", count.surface),
                inside.width,
                "centre",
            )
        if chosen:
            y = area.y + (area.height - 1) // 2
            canvas.write(area.x, y, Span("▶", surface="lit", bold=True))
            canvas.write(area.right - 1, y, Span("◀", surface="lit", bold=True))
        if stars:
            badge = fitting(inside.width, _("{stars} flock").format(stars=stars), stars)
            canvas.write(
                inside.x, inside.bottom - 1, Span(badge, surface="back", bold=True), inside.width, "centre"
            )
