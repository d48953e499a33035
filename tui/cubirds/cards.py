"""The card that the rows, the hand and the collections are made of, and the marks that advice puts on it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from cardtable.rules.cubirds.cards import Species
from cardtable.rules.cubirds.moves import Lay, Move
from cardtable.tui.look import MINIATURE_WIDTH, PICTURE_SIZES, Look, Picture
from cardtable.tui.widgets.paint.canvas import DOUBLE, THIN, Canvas
from cardtable.tui.words.cubirds.names import card_name, describe
from cardtable.tui.words.spans import Line, Span, fitting, wrapped

FRAMED_FROM = Size(8, 6)
BETTER, PLAYED = "✓", "✗"

Marks = Sequence[tuple[str, Move]]  # each move with its sign


class Card(NamedTuple):
    species: Species
    name: str
    number: str = ""
    goals: tuple[str, ...] = ()  # in a hand: wordings of the size of its next flock, the shortest last
    badges: tuple[str, ...] = ()  # wordings of the mark on its face, the shortest last
    lit: bool = False
    pips: str = ""  # the way to a flock, where a line is free for it

    @property
    def least_width(self) -> int:
        """That shows all of it."""
        return max(cell_len(self.name), MINIATURE_WIDTH + len(self.number))


def stack(species: Species, count: int, taken: bool = False) -> Card:
    figure = f"+{count}" if taken else f"×{count}" if count > 1 else ""
    return Card(species, card_name(species), figure, lit=taken)


def spread(cards: Sequence[Card], size: Size, room: int) -> list[Region]:
    """Side by side from column 0. A crowd loses first its margins, then its longest names."""
    room -= len(cards) - 1
    widths = [max(1, min(MINIATURE_WIDTH, room // len(cards)))] * len(cards)
    for place in sorted(range(len(cards)), key=lambda place: cards[place].least_width):
        if sum(widths) - widths[place] + cards[place].least_width <= room:
            widths[place] = cards[place].least_width
    while sum(widths) < room and min(widths) < size.width:
        widths[widths.index(min(widths))] += 1
    lefts = accumulate((width + 1 for width in widths), initial=0)
    return [Region(x, 0, width, size.height) for x, width in zip(lefts, widths, strict=False)]


def paint_card(canvas: Canvas, area: Region, card: Card) -> None:
    canvas.stamp(area.x, area.y, card_image(canvas.look, area.size, card, canvas.surface))


@lru_cache(128)
def card_image(look: Look, size: Size, card: Card, ground: str) -> Canvas:
    canvas = Canvas(look, *size, "lit" if card.lit else "card")
    if size.width >= FRAMED_FROM.width and size.height >= FRAMED_FROM.height:
        _paint_framed(canvas, card)
    elif look.line_art:
        _paint_written(canvas, card)
    else:
        _paint_plain(canvas, card, ground)
    return canvas


def _paint_framed(canvas: Canvas, card: Card) -> None:
    """Its portrait between two bands of its colour."""
    width, height = canvas.width, canvas.height
    canvas.card(Region(0, 0, width, height), card.species, canvas.surface, DOUBLE if card.lit else THIN)
    portrait = _portrait(canvas, card, width, height - 2)
    assert portrait
    badged = bool(card.pips) and height - 2 > len(portrait)  # a hand's card keeps a line for its badge
    top = 1 + (height - 2 - len(portrait) - badged + 1) // 2
    canvas.picture((width - len(portrait[0])) // 2, top, portrait)
    _paint_band(canvas, 0, card, card.name, "")
    inside = width - 2
    captions = [f"{card.number} {goal}".strip() for goal in card.goals[:-1] if badged] or [card.number]
    caption = fitting(inside, *captions, card.number)
    _paint_band(canvas, height - 1, card, *[f" {caption} "] * (0 < len(caption) < width - 3), caption)
    if card.badges:
        canvas.write(
            1, height - 2, Span(fitting(inside, *card.badges), surface="back", bold=True), inside, "centre"
        )
    elif card.goals:  # the words matter more than the pips, and than the portrait's feet
        told = caption != card.number
        canvas.write(
            1, height - 2, Span(fitting(inside, *[card.pips] * told, *card.goals), "faint"), inside, "centre"
        )


def _paint_plain(canvas: Canvas, card: Card, ground: str) -> None:
    """Its portrait over one band, with the figures beside it."""
    width, band = canvas.width, canvas.height - 1
    labelled = bool(card.goals) and band > 2  # a hand's card has a line for its flock
    lines, beside = band - labelled, width >= card.least_width or bool(card.goals)
    figures = _figures(card, labelled) if beside else []
    room = width - max((len(figure.text) for figure in figures), default=0)
    if portrait := _portrait(canvas, card, room, lines):
        canvas.picture((room - len(portrait[0]) + 1) // 2, band - len(portrait), portrait)
    else:
        left = max(0, room - MINIATURE_WIDTH) // 2
        face = canvas.look.miniature(card.species, canvas.surface, ground, left, width, lines)
        canvas.picture(0, labelled, face)
    for y, figure in enumerate(reversed(figures), 1):
        canvas.write(0, band - y, figure, width, "right")
    if labelled:
        canvas.fill(Region(0, 0, width, 1), surface := "back" if card.badges else canvas.surface)
        label = fitting(width, *card.badges or card.goals)
        canvas.write(
            0, 0, Span(label, None if card.badges else "faint", surface, bool(card.badges)), width, "centre"
        )
    _paint_band(canvas, band, card, card.name if beside or not card.number else card.number, card.number)


def _paint_written(canvas: Canvas, card: Card) -> None:
    """With no pixels and no room for line art, words in a frame."""
    width, height = canvas.width, canvas.height
    canvas.card(Region(0, 0, width, height), card.species, canvas.surface, DOUBLE if card.lit else THIN)
    words = [span.text for line in wrapped([Span(card.name)], width) for span in line]
    if card.goals:
        words.append(" ".join((card.number, *card.badges[-1:])))
    for y, text in enumerate(words[: height - 1], int(len(words) <= height - 2)):
        surface = canvas.surface if y else card.species
        canvas.write(0, y, Span(text, surface=surface, bold=True), width, "centre")
    _paint_band(canvas, height - 1, card, *card.goals or [card.number])


def _figures(card: Card, labelled: bool) -> list[Span]:
    """From the top down. They take in what a label would say, if there is none."""
    figures = [Span(card.number, bold=True)] * bool(card.number)
    if labelled or not card.goals:
        return figures
    flock = Span(card.badges[-1], surface="back", bold=True) if card.badges else Span(card.goals[-1], "faint")
    return [*figures, flock]


def _portrait(canvas: Canvas, card: Card, width: int, lines: int) -> Picture | None:
    size = next((size for size, (w, h) in PICTURE_SIZES.items() if w <= width and h <= lines), None)
    return canvas.look.picture(card.species, size, canvas.surface) if size else None


def _paint_band(canvas: Canvas, y: int, card: Card, *wordings: str) -> None:
    canvas.recolour(Region(0, y, canvas.width, 1), card.species)
    text = fitting(canvas.width, *wordings, "")
    canvas.write(0, y, Span(text, surface=card.species, bold=True), canvas.width, "centre")


class Advice(NamedTuple):
    better: Move
    played: Move | None
    reason: Line

    @property
    def marks(self) -> Marks:
        return ((BETTER, self.better), *([(PLAYED, self.played)] if self.played else []))

    def lines(self, width: int, height: int) -> list[Line]:
        """The note, for the face of a card.

        Short of room it leaves a lay to its marks on the table, and then keeps only the reason's first span.
        """
        moves: list[Line] = []
        for mark, move in reversed(self.marks):  # the reason follows the move that it is for
            words = wrapped([Span(describe(move), bold=mark == BETTER)], width - 2)
            moves += [[Span(" ") if y else sign(mark), Span(" "), *line] for y, line in enumerate(words)]
        # The table's inks would not show on a card.
        reason = [span._replace(ink=None) if span.surface is None else span for span in self.reason]
        for why in (wrapped(part, width) if part else [] for part in (reason, reason[:1])):
            lines = why if len(moves) + len(why) > height and isinstance(self.better, Lay) else moves + why
            if len(lines) <= height:
                return lines
        return [*lines[: height - 1], [Span("…")]]


def sign(mark: str) -> Span:
    return Span(mark, surface="select" if mark == BETTER else "alert", bold=True)
