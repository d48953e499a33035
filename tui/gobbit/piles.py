"""A player's pile: their card, and the words that go with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region
from textual.message import Message

from cardtable.net.protocol.messages import SeatView
from cardtable.rules.gobbit import GOBBIT
from cardtable.rules.gobbit.cards import Face
from cardtable.rules.gobbit.moves import Hit
from cardtable.tui.gobbit.cards import paint_empty_place, paint_face, paint_face_down, paint_jaws, paint_stamp
from cardtable.tui.gobbit.places import Spot
from cardtable.tui.look import Size
from cardtable.tui.widgets.paint.canvas import Align, Canvas, Painted, Sprite
from cardtable.tui.words import _, cards, level_name
from cardtable.tui.words.gobbit.narration import milliseconds
from cardtable.tui.words.spans import Line, Span, fitting, shortened, width_of
from cardtable.tui.words.table import seat_note, strength

GOBBLE_SECONDS = 0.3
ROOMY = 20  # columns, in which one line holds the facts


class Tag(NamedTuple):
    name: str
    key: str  # empty for a spectator
    yours: bool
    to_flip: bool
    frozen: bool


class Finish(NamedTuple):
    """One slap of the latest scramble."""

    ms: int | None
    caption: str
    ink: str | None


class Facts(NamedTuple):
    sitter: SeatView
    draw_size: int
    discard_size: int
    haunting: bool
    score: int
    lag_ms: int | None
    lag_is_bad: bool
    extra_ms: int  # that the referee allows an unsteady line
    finishes: tuple[Finish, ...]


def key_cap(key: str) -> Line:
    return [Span(f" {key} ", surface="select", bold=True)] if key else []


def tag_lines(tag: Tag, width: int, height: int, card_on_right: bool) -> list[Line]:
    marker, cap = [Span("▶ ", "accent", bold=True)] * tag.to_flip, key_cap(tag.key)
    state = [Span(_("frozen"), "bad", bold=True)] if tag.frozen else [Span(_("you"), "accent")] * tag.yours

    def name(room: int) -> Line:
        text = shortened(tag.name, room - width_of(marker))
        return [*marker, Span(text, "accent" if tag.yours else "text", bold=True)]

    if height > 1:
        parts = [cap, state] if width_of(_spaced([cap, state])) <= width else [state if tag.frozen else cap]
        return [name(width), _spaced(parts[::-1] if card_on_right else parts)]
    room = width - width_of(cap) - bool(cap)
    if tag.frozen:
        return [_spaced([cap, state]) if width_of(state) <= room else state]
    return [_spaced([cap, name(room)])]


def facts_lines(facts: Facts, width: int, height: int) -> list[Line]:
    """The photo finish has lines of its own if there are enough, and otherwise borrows the last."""
    kept = 2 if height > 3 else int(height > 1 and width >= ROOMY)
    wordings = [_packed(bits, width) for bits in _wordings(facts, width >= ROOMY)]
    lines = next((lines for lines in wordings if _fit(lines, width, height - kept)), wordings[-1])
    lines = [_cut(line, width) for line in lines[: height - kept]]
    finish = _finish_lines(facts.finishes, width, kept or 1)
    return [*lines[: height - len(finish)], *finish]


def _wordings(facts: Facts, roomy: bool) -> Iterator[list[Span]]:
    """The fullest first."""
    held, sitter = facts.draw_size + facts.discard_size, facts.sitter
    count = cards(held) if held else _("poltergeist") if facts.haunting else _("no cards")
    face_up = f" {facts.discard_size}↑" if facts.discard_size else ""  # what a slap on this pile is worth
    score = Span(f"★{facts.score}", "accent")
    notes = [Span(note, "bad" if sitter.away else "dim") for note in [seat_note(sitter, GOBBIT.name)] if note]
    brief = notes
    if sitter.bot:
        brief = [Span(strength(GOBBIT.name, sitter.rung) if sitter.rung else level_name(sitter.bot), "dim")]
    lag, needed = [], brief
    if facts.lag_ms is not None and not (sitter.bot or sitter.away or sitter.conceded):
        if facts.extra_ms:
            lag = [Span(f"⇄ {facts.lag_ms}+{milliseconds(facts.extra_ms)}", "bad")]
            needed = [Span(f"⇄+{facts.extra_ms}", "bad"), *brief]
        else:
            lag = [Span(f"⇄ {milliseconds(facts.lag_ms)}", "bad" if facts.lag_is_bad else "dim")]
            needed = [*brief, *lag] if facts.lag_is_bad else brief
    fullest = f"{count} ({face_up.strip()})" if face_up and roomy else count + face_up
    yield [Span(fullest, "dim"), score, *notes, *lag]
    for remarks in ([*brief, *lag], needed):
        for text in (count + face_up, count, f"×{held}{face_up}", f"×{held}"):
            yield [Span(text, "dim"), score, *remarks]
    yield [Span(f"×{held}", "dim"), *([score] if sitter.bot else needed[:1])]


def _finish_lines(finishes: Sequence[Finish], width: int, height: int) -> list[Line]:
    lines: list[Line] = []
    for ms, caption, ink in finishes[:height]:
        time = milliseconds(ms)
        both = f"{time} {caption}".strip()
        if len(finishes) == 1 and height > 1 and len(both) > width:
            return [[Span(shortened(text, width), ink, bold=True)] for text in (time, caption) if text]
        text = fitting(width, both, f"{ms} {caption}", time) if time else caption
        lines.append([Span(shortened(text, width), ink, bold=True)])
    return lines


def _spaced(parts: Sequence[Line]) -> Line:
    return [span for part in parts if part for span in (Span(" "), *part)][1:]


def _packed(bits: Sequence[Span], width: int) -> list[Line]:
    lines: list[Line] = []
    for bit in bits:
        if lines and width_of(longer := _spaced([lines[-1], [bit]])) <= width:
            lines[-1] = longer
        else:
            lines.append([bit])
    return lines


def _fit(lines: Sequence[Line], width: int, height: int) -> bool:
    return len(lines) <= height and all(width_of(line) <= width for line in lines)


def _cut(line: Line, width: int) -> Line:
    """Only a line of one span can be too long."""
    return [span._replace(text=shortened(span.text, width)) for span in line]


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
            paint_face(canvas, area, self._card_size, model.face, model.new)
        elif self.progress is not None and self._gobbled:
            paint_face(canvas, area, self._card_size, self._gobbled, new=False)
            paint_jaws(canvas, area, self.progress)
        elif model.facts.draw_size:
            paint_face_down(canvas, area)
        else:
            paint_empty_place(canvas, area, self._card_size, model.facts.haunting)
        if model.under_your_hand:
            paint_stamp(canvas, area, _("SLAP!"), "select")
        elif model.went_to and not model.face and self.progress is None:
            paint_stamp(canvas, area, model.went_to, "back")

    def _write(self, canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
        """Words lean towards their card."""
        card = self._spot.card
        align: Align = "right" if area.right <= card.x else "left" if area.x >= card.right else "centre"
        for y, line in enumerate(lines, area.y):
            canvas.write(area.x, y, line, area.width, align)
