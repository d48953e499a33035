"""The score: each player's birds, and how far they are toward both wins. A hint's note goes under them."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size
from textual.message import Message

from cardtable.net.protocol.messages import SeatView
from cardtable.rules.cubirds.view import View
from cardtable.rules.cubirds.winning import winning_species
from cardtable.tui.cubirds.advice import Advice
from cardtable.tui.cubirds.cards import stack
from cardtable.tui.cubirds.plaque import Plaque, paint_heads, plaque_image
from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words import _, level_name
from cardtable.tui.words.cubirds.chips import chips, most_first
from cardtable.tui.words.spans import Span
from cardtable.tui.words.table import seat_note

TALLEST_PLAQUE = 14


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
        players = len(model.seats)
        note = model.advice.lines(canvas.width - 2, canvas.height) if model.advice else []
        room = canvas.height - len(note)
        size = Size(canvas.width, min((room - 1) // players, TALLEST_PLAQUE))
        self._places = [size.region.translate((0, 1 + n * size.height)) for n in range(players)]
        if size.height > 0:
            paint_heads(canvas)
            for number, place in enumerate(self._places):
                canvas.stamp(0, place.y, plaque_image(canvas.look, size, _plaque(model, number)))
            bottom = self._places[-1].bottom
        else:
            self._places, bottom = [], 0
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


def _plaque(model: CollectionsModel, number: int) -> Plaque:
    view, seat, yours = model.view, model.seats[number], number == model.you
    playing, collection = view.phase != "over", view.collections[number]
    return Plaque(
        name=seat.name,
        note=_("you") if yours else level_name(seat.bot) if seat.bot else seat_note(seat),
        absent=seat.away or seat.conceded,
        yours=yours,
        to_play=playing and view.turn == number,
        warning=_("one flock from winning") if playing and winning_species(collection) else "",
        hand=view.hand_sizes[number],
        birds=tuple(collection.items()),
        most_species=max(map(len, view.collections)),
        cards=tuple(stack(species, count) for species, count in most_first(collection)),
    )
