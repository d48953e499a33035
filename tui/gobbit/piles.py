"""A player's pile: their card, and the words that go with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region
from textual.message import Message

from cardtable.rules.gobbit.cards import Face
from cardtable.rules.gobbit.moves import Hit
from cardtable.tui.gobbit import cards
from cardtable.tui.gobbit.places import Spot
from cardtable.tui.gobbit.plates import Facts, Tag, facts_lines, tag_lines
from cardtable.tui.look import Size
from cardtable.tui.widgets.paint.canvas import Align, Canvas, Sprite
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words import _
from cardtable.tui.words.spans import Line

GOBBLE_SECONDS = 0.3


@dataclass
class PileSlapped(Message):
    place: Hit  # in the ring, where 0 is the player's own


class PileModel(NamedTuple):
    tag: Tag
    facts: Facts
    face: Face | None
    new: bool
    went_to: str  # where the latest scramble sent their pile
    under_your_hand: bool


class Pile(Painted[PileModel]):
    def __init__(self, place: int) -> None:
        super().__init__()
        self._place = place
        self._spot = Spot(Region(), Region(), Region())
        self._card_size: Size = "small"
        self._gobbled: Face | None = None
        self._passing: Sequence[Sprite] = ()

    @property
    def card_on_screen(self) -> Region:
        return self.on_screen(self._spot.card)

    @property
    def overhead(self) -> Sequence[Sprite]:
        """What travels passes under a card that is face up, for someone may need to read it."""
        model, area = self.model, self._spot.card
        if not (self._passing and model and model.face):
            return self._passing
        card = Canvas(self.app.look, area.width, area.height, self.surface)
        self._paint_card(card, area.reset_offset, model)
        return [*self._passing, Sprite(self.card_on_screen, card)]

    @overhead.setter
    def overhead(self, sprites: Sequence[Sprite]) -> None:
        self._passing = sprites

    def take_spot(self, spot: Spot, size: Size) -> None:
        spot = spot.moved(-spot.whole.offset)
        if (spot, size) != (self._spot, self._card_size):
            self._spot, self._card_size = spot, size
            self.restyle()

    def on_mouse_down(self) -> None:
        self.post_message(PileSlapped(self._place))

    def show_gobble(self, face: Face) -> None:
        self._gobbled = face
        self.play(GOBBLE_SECONDS)

    def paint(self, canvas: Canvas, model: PileModel) -> None:
        card, tag, facts = self._spot
        if card:
            self._paint_card(canvas, card, model)
            self._write(canvas, tag, tag_lines(model.tag, *tag.size, card_on_right=tag.right <= card.x))
            self._write(canvas, facts, facts_lines(model.facts, *facts.size))

    def _paint_card(self, canvas: Canvas, area: Region, model: PileModel) -> None:
        if model.face:
            cards.paint_face(canvas, area, self._card_size, model.face, model.new)
        elif self.progress is not None and self._gobbled:
            cards.paint_face(canvas, area, self._card_size, self._gobbled, new=False)
            cards.paint_jaws(canvas, area, self.progress)
        elif model.facts.draw_size:
            cards.paint_face_down(canvas, area)
        else:
            cards.paint_empty_place(canvas, area, self._card_size, model.facts.haunting)
        if model.under_your_hand:
            cards.paint_stamp(canvas, area, _("SLAP!"), "select")
        elif model.went_to and not model.face and self.progress is None:
            cards.paint_stamp(canvas, area, model.went_to, "back")

    def _write(self, canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
        """Words lean towards their card."""
        card = self._spot.card
        align: Align = "right" if area.right <= card.x else "left" if area.x >= card.right else "centre"
        for y, line in enumerate(lines, area.y):
            canvas.write(area.x, y, line, area.width, align)
