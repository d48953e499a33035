"""A player's pile and the cemetery: one cell each in the ring."""

from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region
from textual.message import Message

from cardtable.rules.gobbit.cards import Back, Face
from cardtable.rules.gobbit.events import Slapped
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.tui.look import PICTURE_SIZES, Size
from cardtable.tui.widgets.paint.canvas import DASHED, DOUBLE, THIN, Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words import _, cards
from cardtable.tui.words.gobbit import names, narration
from cardtable.tui.words.spans import Line, Span, fitting, shortened, wrapped

GOBBLE_SECONDS = 0.45
NOTES_WIDTH = 14  # at the least, beside a card


@dataclass
class PileSlapped(Message):
    place: Hit  # in the ring, where 0 is the player's own


def card_area(canvas: Canvas) -> tuple[Region, Size]:
    """The largest card that leaves room for the notes, and its size of picture."""
    for size, (width, height) in PICTURE_SIZES.items():
        width, height = max(width + 2, 11), height + 2
        if size == "small" or (width + NOTES_WIDTH + 1 <= canvas.width and height <= canvas.height):
            break
    left = max(0, (canvas.width - width - NOTES_WIDTH - 8) // 2) + (canvas.width > width + NOTES_WIDTH + 1)
    return Region(left, (canvas.height - height) // 2, width, height), size


def _picture(
    canvas: Canvas, area: Region, name: str, size: Size, surface: str, tints: tuple[str, ...] = ()
) -> None:
    x = area.x + (area.width - PICTURE_SIZES[size][0] + 1) // 2
    canvas.picture(x, area.y + 1, canvas.look.picture(name, size, surface, tints))


def _stamp(canvas: Canvas, area: Region, text: str, surface: str) -> None:
    y = area.y + area.height // 2
    canvas.fill(Region(area.x, y, area.width, 1), surface)
    canvas.write(area.x, y, Span(text, surface=surface, bold=True), area.width, "centre")


def _write_notes(canvas: Canvas, card: Region, notes: list[Line]) -> None:
    """The second begins with the pile's key, which sticks to the card like a tab."""
    top = card.y + max(0, (card.height - 6) // 2)
    for place, line in enumerate(notes[:6]):
        is_tab = place == 1 and line and line[0].surface == "select"
        canvas.write(card.right + (-1 if is_tab else 1), top + place, line)


def _paint_face_down(canvas: Canvas, area: Region) -> None:
    """Dark and plain, so that it does not catch the eye as an animal does."""
    canvas.fill(area, "panel")
    canvas.frame(area, "panel", "frame")
    for y in range(1, area.height - 1):
        lattice = ("◆ ◇ " if y % 2 else "◇ ◆ ") * area.width
        canvas.write(area.x + 2, area.y + y, Span(lattice[: area.width - 4], "frame", "panel"))


def paint_face(canvas: Canvas, area: Region, size: Size, face: Face, new: bool) -> None:
    canvas.card(area, face.colours[0], lines=DOUBLE if new else THIN)
    halves = area.split_vertical(area.width // 2 + 1) if len(face.colours) > 1 else (area,)
    for y in (area.y, area.bottom - 1):
        canvas.recolour(Region(halves[-1].x, y, halves[-1].width, 1), face.colours[-1])
    _picture(canvas, area, face.animal, size, "card", face.colours)
    name = names.animal_name(face.animal)
    start = area.x + (area.width - len(name) + 1) // 2
    for colour, half in zip(face.colours, halves, strict=True):
        part = name[max(0, half.x - start) : half.right - start]
        canvas.write(max(start, half.x), area.y, Span(part, surface=colour, bold=True))
        shape = names.SHAPES[colour]
        label = fitting(
            half.width - 2,
            f" {shape} {names.colour_name(colour)} ",
            f"{shape} {names.colour_name(colour)}",
            f" {shape} ",
        )
        canvas.write(half.x, area.bottom - 1, Span(label, surface=colour, bold=True), half.width, "centre")


class PileModel(NamedTuple):
    name: str
    yours: bool
    key: str  # empty for a spectator
    face: Face | None
    new: bool
    draw_size: int
    discard_size: int
    haunting: bool
    to_flip: bool
    score: int
    link: str  # their lag, or that they are a bot or away
    link_is_bad: bool
    frozen: bool
    slaps: tuple[Slapped, ...]  # theirs, in the latest scramble
    went_to: str  # where that scramble sent their pile
    under_your_hand: bool


class Pile(Painted[PileModel]):
    def __init__(self, place: int) -> None:
        super().__init__()
        self._place = place
        self._gobbled: Face | None = None

    def on_mouse_down(self) -> None:
        self.post_message(PileSlapped(self._place))

    def show_gobble(self, face: Face) -> None:
        self._gobbled = face
        self.play(GOBBLE_SECONDS)

    def paint(self, canvas: Canvas, model: PileModel) -> None:
        area, size = card_area(canvas)
        if model.face:
            paint_face(canvas, area, size, model.face, model.new)
        elif self.progress is not None and self._gobbled:
            self._paint_jaws(canvas, area, size, self._gobbled, self.progress)
        elif model.draw_size:
            _paint_face_down(canvas, area)
        else:
            canvas.frame(area, self.surface, "frame", DASHED)
            if model.haunting:
                _picture(canvas, area, "ghost", size, self.surface)
        if model.under_your_hand:
            _stamp(canvas, area, _("SLAP!"), "select")
        elif model.went_to and not model.face and self.progress is None:
            _stamp(canvas, area, shortened(model.went_to, area.width), "back")
        _write_notes(canvas, area, self._notes(model, canvas.width - area.right - 2))

    def _paint_jaws(self, canvas: Canvas, area: Region, size: Size, face: Face, progress: float) -> None:
        paint_face(canvas, area, size, face, new=False)
        bite = min(round(progress * area.height / 2), area.height // 2 - 1)
        for top, teeth_y, tooth in (
            (area.y, area.y + bite, "▼"),
            (area.bottom - bite, area.bottom - bite - 1, "▲"),
        ):
            canvas.fill(Region(area.x, top, area.width, bite), self.surface)
            canvas.fill(Region(area.x, teeth_y, area.width, 1), "alert", tooth)

    @staticmethod
    def _notes(model: PileModel, width: int) -> list[Line]:
        marker = [Span("▶ ", "accent", bold=True)] * model.to_flip
        name = Span(
            shortened(model.name, width - 2 * model.to_flip), "accent" if model.yours else "text", bold=True
        )
        cap = [Span(f" {model.key} ", surface="select", bold=True), Span(" ")] if model.key else []
        if model.frozen:
            state = Span(_("frozen"), "bad", bold=True)
        else:
            state = Span(_("new"), "good") if model.new else Span(_("you") * model.yours, "accent")
        held = cards(model.draw_size + model.discard_size)
        if model.discard_size:  # what a slap on this pile is worth
            held = fitting(width, f"{held} ({model.discard_size}↑)", f"{held} {model.discard_size}↑")
        if not model.draw_size + model.discard_size:
            held = _("poltergeist") if model.haunting else _("no cards")
        score = fitting(width - len(model.link), f"★{model.score}  ", f"★{model.score} ")
        link = Span(shortened(model.link, width - len(score)), "bad" if model.link_is_bad else "dim")
        notes: list[Line] = [
            [*marker, name],
            [*cap, state],
            [Span(held, "dim")],
            [Span(score, "accent"), link],
        ]
        for slap in model.slaps[:2]:
            ink = "bad" if slap.verdict.error else "good" if slap.cards or slap.hit == "cemetery" else "text"
            time, deed = narration.milliseconds(slap.ms), narration.deed(slap)
            if len(model.slaps) == 1:
                notes += [[Span(time, ink, bold=True)], [Span(deed, ink)]]
            else:
                notes.append([Span(fitting(width, f"{time} {deed}", f"{slap.ms} {deed}", time), ink)])
        return notes


class CemeteryModel(NamedTuple):
    size: int
    rule: Back | None
    key: str
    call_is_due: bool
    under_your_hand: bool


class Cemetery(Painted[CemeteryModel]):
    def on_mouse_down(self) -> None:
        self.post_message(PileSlapped(CEMETERY))

    def paint(self, canvas: Canvas, model: CemeteryModel) -> None:
        area, size = card_area(canvas)
        cap = [Span(f" {model.key} ", surface="select", bold=True)] if model.key else []
        if model.call_is_due:
            shout = Region(area.x, area.y, canvas.width - 2 * area.x - 1, area.height)
            canvas.fill(shout, "alert")
            canvas.frame(shout, "alert", lines=DOUBLE)
            y = shout.y + shout.height // 2
            canvas.write(
                shout.x, y - 1, Span(_("G O B B ' I T !"), surface="alert", bold=True), shout.width, "centre"
            )
            canvas.write(
                shout.x,
                y,
                [Span(" " + _("SLAP!") + " ", surface="select")] if model.under_your_hand else cap,
                shout.width,
                "centre",
            )
            return
        if model.size:
            canvas.fill(area, "back")
            canvas.frame(area, "back")
            _picture(canvas, area, model.rule or "back", size, "back")
        else:
            canvas.frame(area, self.surface, "frame", DASHED)
        if model.under_your_hand:
            _stamp(canvas, area, _("SLAP!"), "select")
        notes: list[Line] = [[Span(_("Cemetery"), bold=True)], cap, [Span(cards(model.size), "dim")]]
        if model.rule:
            rule = Span(_("Rule: {name}").format(name=names.rule_name(model.rule)), "accent", bold=True)
            notes += wrapped([rule], canvas.width - area.right - 1)
        _write_notes(canvas, area, notes)
