"""Where the parts of the table go in a window, and how large its cards are."""

from typing import NamedTuple

from textual.geometry import Region, Size

from cardtable.rules.cubirds.cards import BIRDS
from cardtable.rules.cubirds.state import ROWS

WIDE_FROM = 80  # columns; with fewer, the collections go under the rows and the hand takes two lines
SCORE_WIDTHS = (32, 36, 48)  # each a whole number of columns for four cards
LEAST_SCORE_LINES = 6  # for five players, or for a hint
LEAST_UNDER, TALLEST_UNDER = 2, 4  # lines for one player: their birds, and what they lack
LABELLED_HAND = 4  # lines that a card needs, to say how many make a flock
USUAL_ROW = 4  # cards that a row must hold before they shrink


class _Scale(NamedTuple):
    card: Size
    pitch: int  # lines from one row to the next
    least_hand: int  # lines: a hand is not starved for the sake of the rows


# The largest first.
_SCALES = (
    _Scale(Size(30, 16), 17, 10),
    _Scale(Size(18, 10), 11, 10),
    _Scale(Size(16, 9), 10, 7),
    _Scale(Size(16, 8), 9, 7),
    _Scale(Size(11, 6), 7, 6),
    _Scale(Size(11, 5), 6, 6),
    _Scale(Size(9, 4), 4, 3),
    _Scale(Size(9, 3), 3, 3),
)
_HAND_CARDS = (
    Size(30, 17),
    Size(18, 11),
    Size(16, 10),
    Size(16, 9),
    Size(11, 7),
    Size(11, 6),
    Size(9, 4),
    Size(9, 3),
)


class Layout(NamedTuple):
    rows: tuple[Region, ...]
    collections: Region
    hand: Region
    row_card: Size
    hand_card: Size
    spare: int  # lines that it leaves at the bottom


def end_width(card: Size) -> int:
    """Of the place at a row's end where a bird is laid."""
    return max(3, card.width * 2 // 5)


def lay_out(width: int, height: int, players: int, fill: bool) -> Layout:
    """`fill`: nothing else has a use for the lines that it could spare."""
    wide = width >= WIDE_FROM
    beside = max(each for each in SCORE_WIDTHS if each <= width * 2 // 5) if wide else 0
    under, hand_lines = (0, 1) if wide else (max(LEAST_SCORE_LINES, 1 + LEAST_UNDER * players), 2)
    if ROWS * _SCALES[-1].pitch + under + hand_lines * _SCALES[-1].least_hand > height and not wide:
        under = LEAST_SCORE_LINES

    def suits(scale: _Scale) -> bool:
        across = USUAL_ROW * (scale.card.width + 1) + 2 * end_width(scale.card)
        hand = scale.least_hand if wide else hand_lines * max(scale.least_hand, LABELLED_HAND)
        down = ROWS * scale.pitch + under + hand
        return down <= height and (across <= width - beside or scale.pitch <= 4)

    scale = next(filter(suits, _SCALES), _SCALES[-1])
    spare = height - ROWS * scale.pitch - under
    holds = (card for card in _HAND_CARDS if (card.width - 1) * len(BIRDS) <= width * hand_lines)
    tallest = spare if wide else min(spare // hand_lines, max(scale.card.height, LABELLED_HAND))
    hand_card = next((card for card in holds if card.height <= tallest), _HAND_CARDS[-1])
    hand = hand_card.height * hand_lines
    spare = max(0, spare - hand)

    def take(most: int) -> int:
        nonlocal spare
        spare -= (taken := min(most, spare))
        return taken

    hand += take(2 if hand_card.height >= 6 and wide else 0)
    if not wide:  # whole lines for each player, and one is kept for the log, whose sentences wrap here
        each = min(max((under + spare - 2) // players, 1 + (under + spare > 2 * players)), TALLEST_UNDER)
        under += take(max(0, 1 + each * players - under))
        under += take(spare > 1)
    margin = take(spare if fill else 0)
    bottom = ROWS * scale.pitch + margin
    first = Region(0, margin // 2, width - beside, scale.pitch)
    rows = tuple(first.translate((0, number * scale.pitch)) for number in range(ROWS))
    collections = Region(width - beside, 0, beside, bottom) if wide else Region(0, bottom, width, under)
    return Layout(rows, collections, Region(0, bottom + under, width, hand), scale.card, hand_card, spare)
