"""Every collection in one grid, players by species, with the progress toward both wins."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtable.net.protocol.messages import SeatView
from cardtable.rules.cubirds.cards import BIRDS, Species
from cardtable.rules.cubirds.view import View
from cardtable.rules.cubirds.winning import SPECIES_TO_WIN, TRIPLE, triple_progress, winning_species
from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words import _, level_name, pgettext
from cardtable.tui.words.cubirds.names import bird_name
from cardtable.tui.words.spans import Span, fitting, shortened
from cardtable.tui.words.table import seat_note

FLOCK_SECONDS = 0.8
HAND_WIDTH = 5
GOAL_WIDTH = 8


class CollectionsModel(NamedTuple):
    view: View
    seats: Sequence[SeatView]
    you: int | None


class _Columns(NamedTuple):
    names: int  # the width of the first
    cell: int

    @property
    def birds(self) -> int:
        return self.names + HAND_WIDTH

    @property
    def goals(self) -> int:
        return self.birds + self.cell * len(BIRDS)

    def of(self, species: Species) -> int:
        return self.birds + self.cell * list(BIRDS).index(species)


class Collections(Painted[CollectionsModel]):
    _arrival: tuple[int, Species] | None = None

    def show_flock(self, seat: int, species: Species) -> None:
        self._arrival = seat, species
        self.play(FLOCK_SECONDS)

    def paint(self, canvas: Canvas, model: CollectionsModel) -> None:
        view, room = model.view, canvas.width - HAND_WIDTH - 2 * GOAL_WIDTH - 1
        cell = max(5, min(13, (room - 26) // len(BIRDS)))
        columns = _Columns(room - cell * len(BIRDS), cell)
        roomy = canvas.height > len(model.seats) + 1
        top = (canvas.height - len(model.seats) - 1 - roomy + 1) // 2
        self._paint_heads(canvas, top, columns)
        for number in range(len(model.seats)):
            self._paint_player(canvas, top + 1 + number, columns, model, number)
        if roomy:
            y = top + 1 + len(model.seats)
            canvas.write(3, y, Span(_("In the discards"), "dim"))
            for species in BIRDS:
                count = Span(str(view.discard.get(species, 0)), "dim")
                canvas.write(columns.of(species), y, count, cell - 1, "centre")
        if self.progress is not None and self._arrival:
            seat, species = self._arrival
            x = round(columns.of(species) + (1 - self.progress) ** 2 * (columns.goals - columns.of(species)))
            wings = "▲ ▼ ▲" if int(self.progress * 10) % 2 else "▼ ▲ ▼"
            canvas.write(x, top + 1 + seat, Span(wings, surface=species, bold=True))

    @staticmethod
    def _paint_heads(canvas: Canvas, y: int, columns: _Columns) -> None:
        canvas.write(3, y, Span(_("Collections"), "dim"), columns.names - 3)
        canvas.write(columns.names, y, Span(pgettext("4 letters", "Hand"), "dim"), HAND_WIDTH - 1, "right")
        for species in BIRDS:
            width = columns.cell - 1
            canvas.fill(Region(columns.of(species), y, width, 1), species)
            canvas.write(
                columns.of(species), y, Span(bird_name(species, width), surface=species), width, "centre"
            )
        for place, goal in enumerate((pgettext("7 letters", "Species"), "3 + 3")):
            canvas.write(columns.goals + place * GOAL_WIDTH, y, Span(goal, "dim"), GOAL_WIDTH - 1, "centre")

    @staticmethod
    def _paint_player(
        canvas: Canvas, y: int, columns: _Columns, model: CollectionsModel, number: int
    ) -> None:
        view, seat = model.view, model.seats[number]
        collection, yours = view.collections[number], number == model.you
        close = winning_species(collection) if view.phase != "over" else []
        if view.turn == number and view.phase != "over":
            canvas.write(1, y, Span("▶", "accent", bold=True))
        room = columns.names - 3 - 2 * bool(close)
        note = _("you") if yours else level_name(seat.bot) if seat.bot else seat_note(seat)
        # That someone is away matters more than the end of their name.
        name = shortened(seat.name, room - len(note) - 1 if seat.away else room)
        x = canvas.write(3, y, Span(name, "accent" if yours else "text", bold=True))
        if close:
            x = canvas.write(x, y, [Span(" "), Span("!", surface="alert", bold=True)])
        warning = _("one flock from winning")
        remark = fitting(columns.names - x - 1, *[warning] * bool(close), note, "")
        canvas.write(x + 1, y, Span(remark, "bad" if remark == warning else "dim"))
        canvas.write(columns.names, y, str(view.hand_sizes[number]), HAND_WIDTH - 2, "right")
        for species in BIRDS:
            count, width = collection.get(species, 0), columns.cell - 1
            pips = Span(
                "●" * count if count <= TRIPLE else f"●×{count}",
                "good" if count >= TRIPLE else "text",
                bold=True,
            )
            canvas.write(columns.of(species), y, pips if count else Span("·", "frame"), width, "centre")
        goals = ((len(collection), SPECIES_TO_WIN), (triple_progress(collection), 2 * TRIPLE))
        for place, (have, need) in enumerate(goals):
            ink = "good" if have >= need else "bad" if close and have >= need - 2 + (place == 0) else "text"
            canvas.write(
                columns.goals + place * GOAL_WIDTH, y, Span(f"{have}/{need}", ink), GOAL_WIDTH - 1, "centre"
            )
