"""A table between games: a card at each seat, round its code or the last game's result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.geometry import Region
from textual.message import Message

from cardtable.tui.look import PICTURE_SIZES, Size
from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.widgets.paint.places import Place, paint_card, paint_plaque
from cardtable.tui.widgets.paint.sky import confetti
from cardtable.tui.words.spans import Line, Span, shortened, width_of, wrapped

SIDES_FROM = 47  # columns; in fewer, four cards need those of the rim
LETTER_WIDTH = 7


class Scene(NamedTuple):
    places: Sequence[Place]
    heading: str  # on the far rim
    score: str  # on the near rim
    code: str = ""  # in the middle, unless there is a verdict
    verdict: Span | None = None
    captions: Sequence[Line] = ()  # of either
    standings: Sequence[Line] = ()
    asides: Sequence[Line] = ()  # as many as there is room for


class _Plan(NamedTuple):
    card: Size | None  # None: plaques
    rows: int
    row_height: int
    middle: Canvas


def text_width(width: int) -> int:
    """For the lines in the middle of a table of that width."""
    return width - (4 if width >= SIDES_FROM else 2)


class RoundTable(Painted[Scene]):
    @dataclass
    class Chosen(Message):
        seat: int

    _areas: Sequence[Region] = ()

    def on_click(self, event: events.Click) -> None:
        for seat, area in enumerate(self._areas):
            if area.contains(event.x, event.y):
                self.post_message(self.Chosen(seat))

    def paint(self, canvas: Canvas, model: Scene) -> None:
        if canvas.height < 8:  # not laid out yet
            return
        inside = _paint_rim(canvas, model)
        plans = list(_plans(canvas, model, inside.width))
        plan = next((plan for plan in plans if _height(plan) <= inside.height), plans[-1])
        spare = inside.height - _height(plan)
        asides = _fitting(model.asides, text_width(canvas.width), spare)
        gap = min(max(spare - len(asides), 0) // 4, 2)
        y = inside.y + max(spare - len(asides) - gap * (1 + _facing(plan)), 0) // 2
        count = -(-len(model.places) // plan.rows)
        rows = [range(at, min(at + count, len(model.places))) for at in range(0, len(model.places), count)]
        areas: list[Region] = []
        if _facing(plan):
            areas += _row(plan, inside, y, len(rows.pop(0)), count)
            y += plan.row_height + gap
        middle = min(plan.middle.height, plan.middle.height + spare)
        canvas.stamp((canvas.width - plan.middle.width) // 2, y, plan.middle)
        y += middle
        canvas.fill(Region(inside.x, y, inside.width, inside.bottom - y), self.surface)
        for line in asides:
            canvas.write(0, y, line, align="centre")
            y += 1
        for number, row in enumerate(rows):
            placed = _row(plan, inside, y + gap + number * plan.row_height, len(row), count)
            areas += placed[::-1] if _facing(plan) else placed  # play goes round the table
        self._areas = areas
        for place, area in zip(model.places, areas, strict=True):
            paint_card(canvas, area, place, plan.card) if plan.card else paint_plaque(canvas, area, place)
        if self.progress is not None:
            for piece in confetti(canvas.width, canvas.height, self.progress):
                canvas.speckle(*piece)


def _paint_rim(canvas: Canvas, scene: Scene) -> Region:
    """Returns the felt inside it."""
    whole = Region(0, 0, canvas.width, canvas.height)
    rim = whole if canvas.width >= SIDES_FROM else whole.grow((0, 1, 0, 1))
    canvas.frame(rim, canvas.surface, "frame")
    for y, text in ((0, scene.heading), (canvas.height - 1, scene.score)):
        if text:
            title = Span(f" {shortened(text, canvas.width - 6)} ", "accent", bold=True)
            canvas.write(0, y, title, align="centre")
    return rim.shrink((1, 1, 1, 1))


def _facing(plan: _Plan) -> bool:
    """Whether the middle lies between two rows of cards, and not above them all."""
    return plan.card is not None and plan.rows == 2


def _height(plan: _Plan) -> int:
    return plan.rows * plan.row_height + plan.middle.height


def _plans(canvas: Canvas, scene: Scene, width: int) -> Iterator[_Plan]:
    """The handsomest first."""
    emblems: tuple[Size | None, ...] = ("large", "small", None)
    large, small, plain = (_middle(canvas, scene, emblem) for emblem in emblems)
    seats = len(scene.places)
    for size, (picture_width, picture_height) in PICTURE_SIZES.items():
        for middle in {"huge": [large], "large": [large, small], "small": [small, plain]}[size]:
            for rows in (2, 1):
                if -(-seats // rows) * (picture_width + 3) <= width:
                    yield _Plan(size, rows, picture_height + 4, middle)
    for lines, middle in ((2, small), (2, plain), (1, plain)):
        yield _Plan(None, -(-seats // 2), lines, middle)


def _row(plan: _Plan, inside: Region, y: int, count: int, fullest: int) -> list[Region]:
    widest = PICTURE_SIZES[plan.card][0] + 10 if plan.card else 30
    width = min(inside.width // fullest, widest)
    left = inside.x + (inside.width - width * (count if plan.card else fullest)) // 2
    return [Region(left + number * width, y, width, plan.row_height) for number in range(count)]


def _fitting(paragraphs: Sequence[Line], width: int, height: int) -> list[Line]:
    lines: list[Line] = []
    for paragraph in paragraphs:
        if len(more := [*lines, *wrapped(paragraph, width)]) <= height:
            lines = more
    return lines


def _middle(table: Canvas, scene: Scene, emblem: Size | None) -> Canvas:
    """With no emblem there is no trophy, and the code is plain text."""
    width = text_width(table.width)
    head = _verdict(table, scene, scene.verdict, emblem) if scene.verdict else _code(table, scene, emblem)
    standings = [
        line
        for paragraph in scene.standings
        if paragraph or emblem == "large"
        for line in ([paragraph] if width_of(paragraph) <= width else wrapped(paragraph, width))
    ]
    top = head.height + bool(standings and emblem == "large")
    middle = Canvas(table.look, width, top + len(standings), table.surface)
    middle.stamp((width - head.width) // 2, 0, head)
    left = (width - max(map(width_of, standings), default=0)) // 2
    for y, line in enumerate(standings, top):
        middle.write(left, y, line)
    return middle


def _verdict(table: Canvas, scene: Scene, verdict: Span, trophy: Size | None) -> Canvas:
    picture_width, picture_height = PICTURE_SIZES[trophy] if trophy else (0, 0)
    left = picture_width + 2 * bool(trophy)
    room = text_width(table.width) - left
    lines = [line for paragraph in ([verdict], *scene.captions) for line in wrapped(paragraph, room)]
    height = max(picture_height, len(lines))
    head = Canvas(table.look, left + max(map(width_of, lines)), height, table.surface)
    if trophy:
        head.picture(0, 0, table.look.picture("trophy", trophy, table.surface))
    for y, line in enumerate(lines, (height - len(lines)) // 2):
        head.write(left, y, line, align="left" if trophy else "centre")
    return head


def _code(table: Canvas, scene: Scene, emblem: Size | None) -> Canvas:
    """A letter on each of a few cards."""
    width = text_width(table.width)
    lines = [line for paragraph in scene.captions for line in wrapped(paragraph, width)]
    as_cards = emblem and 0 < cell_len(scene.code) * LETTER_WIDTH <= width
    top = 3 if as_cards else bool(scene.code)
    head = Canvas(table.look, width, top + len(lines), table.surface)
    if as_cards:
        left = (width - len(scene.code) * LETTER_WIDTH + 2) // 2
        for number, letter in enumerate(scene.code):
            area = Region(left + number * LETTER_WIDTH, 0, LETTER_WIDTH - 2, 3)
            head.fill(area, "card")
            head.frame(area, "card", "faint")
            head.write(area.x + 2, 1, Span(letter, surface="card", bold=True))
    elif scene.code:
        head.write(0, 0, Span(f"  {' '.join(scene.code)}  ", surface="card", bold=True), align="centre")
    for y, line in enumerate(lines, top):
        head.write(0, y, line, align="centre")
    return head
