"""A table between games: a card at each seat, round its code or the last game's result."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

from rich.cells import cell_len
from textual import events
from textual.geometry import Region
from textual.message import Message

from cardtable.tui.look import PICTURE_SIZES, Size
from cardtable.tui.look.roles import SPECIES
from cardtable.tui.widgets.paint.canvas import DASHED, DOUBLE, THIN, Canvas, Painted
from cardtable.tui.widgets.paint.sky import confetti
from cardtable.tui.words.spans import Line, Span, first_fitting, fitting, shortened, width_of, wrapped

SIDES_FROM = 47  # columns; in fewer, four cards need those of the rim
LETTER_WIDTH = 7


class SeatCard(NamedTuple):
    number: int  # from 1
    name: Span
    portrait: str | None = None  # None: the seat is free
    role: str = ""  # a short word beside the number
    marks: str = ""  # wins, and readiness
    notes: Sequence[Line] = ()  # wordings, the longest first
    absent: bool = False
    won: bool = False


def portraits(names: Sequence[str], before: Mapping[str, str] = {}) -> dict[str, str]:
    """A different one each, chosen by the name. Whoever had one `before` keeps it."""
    given = {name: before[name] for name in names if name in before}
    for name in [name for name in dict.fromkeys(names) if name not in given]:
        start = crc32(name.encode()) % len(SPECIES)
        wishes = (*SPECIES[start:], *SPECIES[:start])
        given[name] = next((wish for wish in wishes if wish not in given.values()), wishes[0])
    return given


def paint_card(canvas: Canvas, area: Region, place: SeatCard, size: Size) -> None:
    width, height = (side + 2 for side in PICTURE_SIZES[size])
    card = Region(area.x + (area.width - width) // 2, area.y, width, height)
    if colour := place.portrait:
        face = "lit" if place.won else "card"
        canvas.card(card, colour, face, DOUBLE if place.won else THIN)
        picture = canvas.look.picture("ghost" if place.absent else colour, size, face)
        canvas.picture(card.x + 1, card.y + 1, picture)
        for y, text in ((card.y, f"{place.number} {place.role}".strip()), (card.bottom - 1, place.marks)):
            if text:
                label = Span(fitting(width - 2, f" {text} ", text), surface=colour, bold=True)
                canvas.write(card.x, y, label, width, "centre")
    else:
        canvas.frame(card, canvas.surface, "frame", DASHED)
        canvas.write(card.x, card.y + (height - 1) // 2, Span(str(place.number), "dim"), width, "centre")
    room = area.width - 1
    x = card.x + (width - room + 1) // 2
    for y, line in enumerate(([place.name], first_fitting(room, place.notes)), card.bottom):
        canvas.write(x, y, _within(line, room), room, "centre")


def paint_plaque(canvas: Canvas, area: Region, place: SeatCard) -> None:
    """Of one line or two."""
    surface = place.portrait or "panel"
    canvas.fill(Region(area.x + 1, area.y, 3, area.height), surface)
    canvas.write(area.x + 2, area.y, Span(str(place.number), surface=surface, bold=True))
    x, room = area.x + 5, area.width - 5
    marks: Line = [Span(f" {place.marks}", "accent")] if place.marks else []
    if area.height > 1:
        canvas.write(x, area.y + 1, _within(first_fitting(room, place.notes), room), room)
    elif place.notes:
        marks = [*marks, Span(" "), *_within(place.notes[-1], room - width_of(marks) - 5)]
    canvas.write(x, area.y, [*_within([place.name], room - width_of(marks)), *marks], room)


def _within(line: Line, width: int) -> Line:
    kept = []
    for span in line:
        kept.append(span._replace(text=shortened(span.text, width)))
        width -= cell_len(kept[-1].text)
    return kept


class TableScene(NamedTuple):
    places: Sequence[SeatCard]
    heading: str  # on the far rim
    score: str  # on the near rim
    code: str = ""  # in the middle, unless there is a verdict
    verdict: Span | None = None
    trophy: bool = False  # beside the verdict
    captions: Sequence[Line] = ()  # of either
    standings: Sequence[Line] = ()
    asides: Sequence[Line] = ()  # as many as there is room for


class _Plan(NamedTuple):
    card: Size | None  # None: plaques
    rows: int
    row_height: int
    middle: Canvas

    @property
    def facing(self) -> bool:
        """Whether the middle lies between two rows of cards, and not above them all."""
        return self.card is not None and self.rows == 2

    @property
    def height(self) -> int:
        return self.rows * self.row_height + self.middle.height


def text_width(width: int) -> int:
    """For the lines in the middle of a table of that width."""
    return width - (4 if width >= SIDES_FROM else 2)


class RoundTable(Painted[TableScene]):
    @dataclass
    class Chosen(Message):
        seat: int

    _areas: Sequence[Region] = ()

    def on_click(self, event: events.Click) -> None:
        for seat, area in enumerate(self._areas):
            if area.contains(event.x, event.y):
                self.post_message(self.Chosen(seat))

    def paint(self, canvas: Canvas, model: TableScene) -> None:
        if canvas.height < 8:  # not laid out yet
            return
        whole = Region(0, 0, canvas.width, canvas.height)
        rim = whole if canvas.width >= SIDES_FROM else whole.grow((0, 1, 0, 1))
        felt = rim.shrink((1, 1, 1, 1))
        plans = list(_plans(canvas, model, felt))
        plan = next((plan for plan in plans if plan.height <= felt.height), plans[-1])
        self._areas = _paint_middle(canvas, felt, plan, model)
        for place, area in zip(model.places, self._areas, strict=True):
            paint_card(canvas, area, place, plan.card) if plan.card else paint_plaque(canvas, area, place)
        _paint_rim(canvas, rim, model)
        if self.progress is not None:
            for x, y, speck in confetti(canvas.width, canvas.height, self.progress):
                if set(canvas.cells(y, max(x - 1, 0), x + 2)[0]) == {" "}:  # the words stay legible
                    canvas.speckle(x, y, speck)


def _paint_rim(canvas: Canvas, rim: Region, scene: TableScene) -> None:
    canvas.frame(rim, canvas.surface, "frame")
    for y, text in ((0, scene.heading), (canvas.height - 1, scene.score)):
        if text:
            title = Span(f" {shortened(text, canvas.width - 6)} ", "accent", bold=True)
            canvas.write(0, y, title, align="centre")


def _paint_middle(canvas: Canvas, felt: Region, plan: _Plan, scene: TableScene) -> list[Region]:
    """Returns the areas that it leaves for the seats."""
    spare = felt.height - plan.height
    asides = _fitting(scene.asides, text_width(canvas.width), spare - 2)
    air = max(spare - len(asides), 0)
    gap = min((air + 1) // (2 + plan.facing), 2)
    y = felt.y + max(air - gap * (1 + plan.facing) + 1, 0) // 2
    fullest = -(-len(scene.places) // plan.rows)
    rows = [min(fullest, left) for left in range(len(scene.places), 0, -fullest)]
    areas: list[Region] = []
    if plan.facing:
        areas += _row(plan, felt, y, rows.pop(0), fullest)
        y += plan.row_height + gap
    canvas.stamp((canvas.width - plan.middle.width) // 2, y, plan.middle)
    y += plan.middle.height + min(spare, 0)  # the seats matter more than its last lines
    canvas.fill(Region(felt.x, y, felt.width, felt.bottom - y), canvas.surface)
    for line in asides:
        canvas.write(0, y, line, align="centre")
        y += 1
    for number, count in enumerate(rows):
        row = _row(plan, felt, y + gap + number * plan.row_height, count, fullest)
        areas += row[::-1] if plan.facing else row  # play goes round the table
    return areas


def _plans(canvas: Canvas, scene: TableScene, felt: Region) -> Iterator[_Plan]:
    """The handsomest first."""
    emblems: tuple[Size | None, ...] = ("large", "small", None)
    large, small, plain = (_middle(canvas, scene, emblem) for emblem in emblems)
    seats = len(scene.places)
    middles: dict[Size, list[Canvas]] = {"huge": [large], "large": [large, small], "small": [small, plain]}
    for size, choices in middles.items():
        picture_width, picture_height = PICTURE_SIZES[size]
        for middle in choices:
            airy = 2 * (picture_height + 4) + middle.height + 3 <= felt.height
            for rows in (2, 1) if airy else (1, 2):
                if -(-seats // rows) * (picture_width + 3) <= felt.width:
                    yield _Plan(size, rows, picture_height + 4, middle)
    figures = [line for line in scene.standings if width_of(line) <= text_width(canvas.width)]
    bare = _middle(canvas, scene._replace(standings=figures), None)
    for lines, middle in ((2, small), (2, plain), (1, plain), (1, bare)):
        yield _Plan(None, -(-seats // 2), lines, middle)


def _row(plan: _Plan, felt: Region, y: int, count: int, fullest: int) -> list[Region]:
    widest = PICTURE_SIZES[plan.card][0] + 10 if plan.card else 30
    width = min(felt.width // fullest, widest)
    left = felt.x + (felt.width - width * (count if plan.card else fullest) + bool(plan.card)) // 2
    return [Region(left + number * width, y, width, plan.row_height) for number in range(count)]


def _fitting(paragraphs: Sequence[Line], width: int, height: int) -> list[Line]:
    lines: list[Line] = []
    for paragraph in paragraphs:
        if len(more := [*lines, *wrapped(paragraph, width)]) <= height:
            lines = more
    return lines


def _middle(table: Canvas, scene: TableScene, emblem: Size | None) -> Canvas:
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


def _verdict(table: Canvas, scene: TableScene, verdict: Span, emblem: Size | None) -> Canvas:
    trophy = emblem if scene.trophy else None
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


def _code(table: Canvas, scene: TableScene, emblem: Size | None) -> Canvas:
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
