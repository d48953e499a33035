"""The score: a place for each species in each collection, and what it lacks to win. A hint goes under it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size
from textual.message import Message

from cardtable.net.protocol.messages import SeatView
from cardtable.rules.cubirds.cards import BIRDS, Species
from cardtable.rules.cubirds.view import View
from cardtable.rules.cubirds.winning import TRIPLE, birds_to_win
from cardtable.tui.cubirds.cards import Advice
from cardtable.tui.look import MINIATURE_WIDTH, Look
from cardtable.tui.widgets.paint.canvas import DASHED, Canvas, Painted
from cardtable.tui.words import _, cards, level_name, pgettext
from cardtable.tui.words.cubirds import score
from cardtable.tui.words.cubirds.names import card_name, chips, short_name
from cardtable.tui.words.spans import Line, Span, fitting, shortened, wrapped
from cardtable.tui.words.table import seat_note

TALLEST_PLAQUE = 11
NAME_APART_FROM = 3  # lines for a player; in fewer, the name shares a line with the birds
LABELLED_FROM = 4  # lines for a player, to name each species in each collection, and not once over them all
CARDS_FROM = 6  # lines for a player, to have a card for each species, on two shelves
SHELF = len(BIRDS) // 2
TALLEST_CARD = 4
NAME_WIDTH, HAND_WIDTH = 8, 4  # beside the birds
HELD = "●"


class Slot(NamedTuple):
    species: Species
    name: str
    short_name: str
    held: int
    wanted: int  # so many more would win


class Plaque(NamedTuple):
    name: str
    note: str
    absent: bool
    yours: bool
    to_play: bool
    hand: int
    slots: tuple[Slot, ...]
    standing: tuple[str, ...]  # wordings, the longest first

    @property
    def near_win(self) -> bool:
        return any(slot.wanted for slot in self.slots)

    @property
    def news_ink(self) -> str:
        return "good" if self.yours else "bad"


def columns(size: Size) -> tuple[int, int]:
    """Where a plaque of that size has its first species, and how far apart they are."""
    if size.height >= NAME_APART_FROM:
        return 1, size.width // len(BIRDS)
    return NAME_WIDTH, max(TRIPLE, (size.width - NAME_WIDTH - HAND_WIDTH) // len(BIRDS))


def paint_heads(canvas: Canvas, y: int, plaque: Size) -> None:
    """The species, over their columns."""
    left, pitch = columns(plaque)
    for place, species in enumerate(BIRDS):
        canvas.write(left + place * pitch, y, Span(short_name(species), surface=species, bold=True))
    if left == NAME_WIDTH:
        canvas.write(1, y, Span(pgettext("6 letters", "Score"), "dim"))
    if _has_hand_column(plaque):
        canvas.write(0, y, Span(pgettext("4 letters", "hand"), "dim"), align="right")


def _has_hand_column(plaque: Size) -> bool:
    left, pitch = columns(plaque)
    return plaque.height < NAME_APART_FROM and left + len(BIRDS) * pitch + HAND_WIDTH <= plaque.width


@lru_cache(16)
def plaque_image(look: Look, size: Size, plaque: Plaque) -> Canvas:
    canvas = Canvas(look, *size, "panel")
    if size.height < NAME_APART_FROM:
        _paint_name(canvas, plaque, NAME_WIDTH - (columns(size)[1] > TRIPLE))
        _paint_strip(canvas, plaque, 0)
        if _has_hand_column(size):
            canvas.write(0, 0, f"{plaque.hand} ", align="right")
        _paint_standing(canvas, plaque, 1, plaque.note * plaque.absent)
        return canvas
    head = Canvas(look, size.width, 1, "table")
    _paint_head(head, plaque)
    canvas.stamp(0, 0, head)
    if size.height < CARDS_FROM:
        _paint_strip(canvas, plaque, 1)
        _paint_standing(canvas, plaque, 2 + (size.height >= LABELLED_FROM))
        return canvas
    card = Size(size.width // SHELF, min((size.height - 2) // 2, TALLEST_CARD))
    for place, slot in enumerate(plaque.slots):
        corner = (1 + place % SHELF * card.width, 1 + place // SHELF * card.height)
        canvas.stamp(*corner, _slot_image(look, card, slot, plaque.news_ink))
    _paint_standing(canvas, plaque, 1 + 2 * card.height)
    return canvas


def _paint_name(canvas: Canvas, plaque: Plaque, end: int) -> int:
    """Returns the column after it."""
    canvas.write(0, 0, Span("▶" if plaque.to_play else " ", "accent", bold=True))
    if not plaque.near_win:
        name = Span(shortened(plaque.name, end - 1), "accent" if plaque.yours else "text", bold=True)
    else:
        flagged = shortened(plaque.name, end - 2) + "!"
        name = Span(flagged, surface="select" if plaque.yours else "alert", bold=True)
    return canvas.write(1, 0, name)


def _paint_head(canvas: Canvas, plaque: Plaque) -> None:
    """The name, then a warning or else a note, and the size of the hand."""
    warnings = (_("one flock from winning"), _("about to win")) if plaque.near_win else ()
    # That someone is away, or about to win, matters more than the end of their name.
    pressing = plaque.note if plaque.absent else "".join(warnings[-1:])
    kept = cell_len(pressing) + bool(pressing)
    room = canvas.width - 2 - cell_len(plaque.name) - plaque.near_win - kept
    hand = fitting(room, _("{n} in hand").format(n=plaque.hand), cards(plaque.hand))
    end = canvas.width - cell_len(hand) - 1
    x = _paint_name(canvas, plaque, max(end - kept, NAME_WIDTH)) + 1
    remarks = [Span(warning, plaque.news_ink, bold=True) for warning in warnings]
    remarks.insert(0 if plaque.absent else len(remarks), Span(plaque.note, "dim"))
    for remark in remarks:
        if remark.text and x + cell_len(remark.text) <= end:
            x = canvas.write(x, 0, remark) + 1
            if not plaque.absent:
                break
    canvas.write(0, 0, Span(hand, "dim"), align="right")


def _paint_strip(canvas: Canvas, plaque: Plaque, y: int) -> None:
    left, pitch = columns(Size(canvas.width, canvas.height))
    for place, slot in enumerate(plaque.slots):
        x, pips = left + place * pitch, _pips(slot, plaque.news_ink)
        if canvas.height < LABELLED_FROM:
            canvas.write(x, y, pips or [Span("·", "dim")])
        elif slot.held:
            canvas.fill(Region(x, y, TRIPLE, 1), "card")
            canvas.write(x, y, Span(_on_a_card(slot), surface="card", bold=True))
            canvas.write(x, y + 1, Span(slot.short_name, surface=slot.species, bold=True))
        else:
            canvas.write(x, y, pips or [Span("·", "dim")], TRIPLE, "centre")
            canvas.write(x, y + 1, Span(slot.short_name, plaque.news_ink if slot.wanted else "dim"))


def _on_a_card(slot: Slot) -> str:
    return "".join(span.text for span in _pips(slot, "ink"))


def _pips(slot: Slot, news_ink: str) -> Line:
    held = HELD * slot.held if slot.held <= TRIPLE else f"×{slot.held}"
    pips = Span(held, surface=slot.species, bold=True), Span(score.WANTED * slot.wanted, news_ink, bold=True)
    return [span for span in pips if span.text]


@lru_cache(64)
def _slot_image(look: Look, size: Size, slot: Slot, news_ink: str) -> Canvas:
    """A card and the gap after it. A species that the collection lacks has only its outline."""
    canvas, width, label = Canvas(look, *size, "panel"), size.width - 1, size.height - 1
    name = fitting(size.width, slot.name, shortened(slot.name, width))
    band = max(width, cell_len(name))  # a long name may take the gap too
    if not slot.held:
        if size.height > 2:
            canvas.frame(
                Region(0, 0, width, size.height), "panel", news_ink if slot.wanted else "frame", DASHED
            )
        canvas.fill(Region(0, label, width, 1), "panel")
        canvas.write(0, label, Span(name, news_ink if slot.wanted else "dim"), band, "centre")
        canvas.write(0, label // 2, _pips(slot, news_ink), width, "centre")
        return canvas
    canvas.fill(Region(0, 0, width, label), "card")
    if label > 1 and not look.line_art:
        left = max(0, width - MINIATURE_WIDTH - 2) // 2
        canvas.picture(0, 0, look.miniature(slot.species, "card", "panel", left, width, label))
        canvas.write(0, label - 2, Span(score.WANTED * slot.wanted, news_ink, bold=True), width, "right")
        canvas.write(0, label - 1, Span(f"×{slot.held}", surface="card", bold=True), width, "right")
    else:
        canvas.write(0, label - 1, Span(_on_a_card(slot), surface="card", bold=True), width, "centre")
    canvas.fill(Region(0, label, band, 1), slot.species)
    canvas.write(0, label, Span(name, surface=slot.species, bold=True), band, "centre")
    return canvas


def _paint_standing(canvas: Canvas, plaque: Plaque, top: int, note: str = "") -> None:
    """How near it is to winning, in the longest words that fit."""
    room, lines = canvas.width - 1, canvas.height - top
    ink, bold = (plaque.news_ink, True) if plaque.near_win else ("dim", False)
    wordings = [
        *(f"{note} · {text}" for text in plaque.standing if note),
        *[note] * (bool(note) and not bold),
    ]
    # Only a warning is worth more than a line.
    most = min(lines, 2 if bold else 1)
    for text in (*wordings, *plaque.standing):
        if len(said := wrapped([Span(text, ink, bold=bold)], room)) <= most:
            for y, line in enumerate(said, top):
                canvas.write(1, y, line)
            return


class CollectionsModel(NamedTuple):
    view: View
    seats: Sequence[SeatView]
    you: int | None
    advice: Advice | None


class Collections(Painted[CollectionsModel]):
    surface = "panel"

    class Clicked(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self._places: list[Region] = []

    def on_mouse_down(self) -> None:
        self.post_message(self.Clicked())

    def place_of(self, seat: int) -> Region:
        """On the screen."""
        return self.on_screen(self._places[seat]) if self._places else self.region

    def paint(self, canvas: Canvas, model: CollectionsModel) -> None:
        note = model.advice.lines(canvas.width - 2, canvas.height) if model.advice else []
        room = canvas.height - len(note)
        bottom = self._paint_plaques(canvas, model, room)
        if note:
            top = max(0, room - 2 if room - 2 >= bottom else room)
            paper = Canvas(canvas.look, canvas.width, canvas.height - top, "card")
            for y, line in enumerate(note, max(0, paper.height - len(note)) // 2):
                paper.write(1, y, line)
            canvas.stamp(0, top, paper)
        elif model.view.discard:
            lines = chips(model.view.discard, canvas.width - 1, canvas.height)
            if bottom + len(lines) + 2 <= canvas.height:
                for y, line in enumerate([[Span(_("In the discards"), "dim")], *lines], bottom + 1):
                    canvas.write(1, y, line)

    def _paint_plaques(self, canvas: Canvas, model: CollectionsModel, room: int) -> int:
        """Returns the line after the last."""
        players = len(model.seats)
        headed = room // players < LABELLED_FROM
        size = Size(canvas.width, min((room - headed) // players, TALLEST_PLAQUE))
        if size.height < 1:
            self._places = []
            return 0
        # Under the rows, a spare line keeps the species' names apart from those on the cards.
        top = headed + (headed and self.app.narrow and 1 + players * size.height < room)
        if headed:
            paint_heads(canvas, top - 1, size)
        self._places = [size.region.translate((0, top + n * size.height)) for n in range(players)]
        for number, place in enumerate(self._places):
            canvas.stamp(0, place.y, plaque_image(canvas.look, size, _plaque(model, number)))
        return self._places[-1].bottom


def _plaque(model: CollectionsModel, number: int) -> Plaque:
    view, seat, yours = model.view, model.seats[number], number == model.you
    playing, collection = view.phase != "over", view.collections[number]
    wanted = _birds_to_win(tuple(collection.items())) if playing else {}
    return Plaque(
        name=seat.name,
        note=_("you") if yours else level_name(seat.bot) if seat.bot else seat_note(seat),
        absent=seat.away or seat.conceded,
        yours=yours,
        to_play=playing and view.turn == number,
        hand=view.hand_sizes[number],
        slots=tuple(
            Slot(bird, card_name(bird), short_name(bird), collection.get(bird, 0), wanted.get(bird, 0))
            for bird in BIRDS
        ),
        standing=tuple(score.to_win(collection) if wanted else score.progress(collection)),
    )


@lru_cache(16)
def _birds_to_win(collection: tuple[tuple[Species, int], ...]) -> dict[Species, int]:
    """A collection seldom changes, and the table is painted at every move."""
    return birds_to_win(dict(collection))
