"""The player's hand: a card for each species that they hold."""

from dataclasses import dataclass
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Region
from textual.message import Message

from cardtable.rules.cubirds.cards import BIRDS, Species, flock_worth
from cardtable.rules.cubirds.view import View
from cardtable.tui.cubirds.cards import card_width, paint_card
from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.words import _
from cardtable.tui.words.spans import Span, fitting


class StackModel(NamedTuple):
    held: int
    height: int  # of the card
    chosen: bool


class HandCard(Painted[StackModel]):
    surface = "panel"

    @dataclass
    class Clicked(Message):
        species: Species

    def __init__(self, species: Species) -> None:
        super().__init__()
        self.species = species

    def on_mouse_down(self) -> None:
        self.post_message(self.Clicked(self.species))

    def paint(self, canvas: Canvas, model: StackModel) -> None:
        top = (canvas.height - model.height + 1) // 2
        area = Region(0, top - (model.chosen and top > 0), card_width(model.height), model.height)
        self._paint_stack(canvas, area, self.species, model.held, model.chosen)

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


class Hand(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self._cards = [HandCard(species) for species in BIRDS]
        self._empty = StyledText()
        self._shown: tuple[object, ...] = ()

    def compose(self) -> ComposeResult:
        yield from self._cards
        yield self._empty

    def show(self, view: View, chosen: Species | None, card_height: int, width: int) -> None:
        """The cards have a column between them if that width allows."""
        if (view.hand, chosen, card_height, width) == self._shown and view.hand:
            return
        self._shown = view.hand, chosen, card_height, width
        step = min(card_width(card_height) + 1, width // max(len(view.hand), 1))
        for card in self._cards:
            card.display = card.species in view.hand
            if card.display:
                card.styles.width = step
                card.show(StackModel(view.hand[card.species], card_height, card.species == chosen))
        self._empty.display = not view.hand
        if not view.hand:
            why = (
                _("You are watching: every hand is hidden.") if view.seat is None else _("No cards in hand.")
            )
            self._empty.show([[Span(why, "dim")]])
