"""The player's hand: a card for each species that they hold."""

from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.geometry import Region, Size
from textual.message import Message

from cardtable.rules.cubirds.cards import BIRDS, Counts, Species, flock_worth
from cardtable.rules.cubirds.moves import Draw
from cardtable.tui.cubirds.cards import Card, Marks, paint_card, sign, spread
from cardtable.tui.cubirds.layout import LABELLED_HAND
from cardtable.tui.widgets.paint.canvas import Canvas, Painted
from cardtable.tui.words import _
from cardtable.tui.words.cubirds.names import card_name
from cardtable.tui.words.spans import Span, wrapped

ROOMY_CARD = Size(11, 7)  # for a few species, where many would take two lines


class HandModel(NamedTuple):
    hand: Counts
    watching: bool
    card: Size
    chosen: Species | None
    marks: Marks


class Hand(Painted[HandModel]):
    surface = "panel"

    @dataclass
    class Clicked(Message):
        species: Species

    def __init__(self) -> None:
        super().__init__()
        self._places: dict[Species, Region] = {}

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for species, place in self._places.items():
            if place.grow((0, 1, 0, 0)).contains(event.x, event.y):
                self.post_message(self.Clicked(species))

    def place_of(self, species: Species) -> Region:
        """On the screen."""
        return self.on_screen(self._places[species]) if species in self._places else self.region

    def paint(self, canvas: Canvas, model: HandModel) -> None:
        cards = [_card(species, held, species == model.chosen) for species, held in model.hand.items()]
        self._places = dict(zip(model.hand, _places(cards, model.card, canvas), strict=True))
        for card, place in zip(cards, self._places.values(), strict=True):
            paint_card(canvas, place, card)
        if model.chosen in self._places:
            _point_at(canvas, self._places[model.chosen])
        for order, (mark, move) in enumerate(model.marks):
            if not isinstance(move, Draw) and move.species in self._places:
                corner = self._places[move.species]
                top = corner.y + (corner.height >= LABELLED_HAND)  # clear of its name, or its label
                canvas.write(corner.x + order, top, sign(mark))
        if not cards:
            why = _("You are watching: every hand is hidden.") if model.watching else _("No cards in hand.")
            lines = wrapped([Span(why, "dim")], canvas.width)
            for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
                canvas.write(0, y, line, align="centre")


def _card(species: Species, held: int, chosen: bool) -> Card:
    bird, stars = BIRDS[species], "★" * flock_worth(species, held)
    badges = (_("{stars} flock").format(stars=stars), stars) if stars else ()
    needs = (_("flock at {n}"), _("flock: {n}"), "{n}=★") if not stars else (_("big at {n}"), "{n}★★")
    goal = bird.big_flock if stars else bird.small_flock
    goals = tuple(need.format(n=goal) for need in needs) if held < goal else ("",)
    return Card(species, card_name(species), f"×{held}", goals, badges, chosen, ("●" * held).ljust(goal, "○"))


def _places(cards: list[Card], size: Size, canvas: Canvas) -> list[Region]:
    """Centred, on two lines if the hand has them and needs them."""
    tall = canvas.height >= 2 * size.height
    crowded = tall and len(cards) * (size.width + 1) > canvas.width
    if tall and not crowded and size.height < ROOMY_CARD.height:
        size = Size(ROOMY_CARD.width, min(ROOMY_CARD.height, canvas.height))
    half = (len(cards) + 1) // 2
    lines = [cards[:half], cards[half:]] if crowded else [cards] * bool(cards)
    top, places = (canvas.height - len(lines) * size.height + 1) // 2, []
    for number, line in enumerate(lines):
        areas = spread(line, size, canvas.width)
        corner = ((canvas.width - areas[-1].right + 1) // 2, top + number * size.height)
        places += [area.translate(corner) for area in areas]
    return places


def _point_at(canvas: Canvas, card: Region) -> None:
    """From the gaps beside it, so that the card keeps its own colour."""
    for x, edge, arrow in ((card.x - 1, "▐", "▶"), (card.right, "▌", "◀")):
        if 0 <= x < canvas.width:
            canvas.fill(Region(x, card.y, 1, card.height), canvas.surface, edge, "accent")
            canvas.write(x, card.y + card.height // 2, Span(arrow, "accent", bold=True))
