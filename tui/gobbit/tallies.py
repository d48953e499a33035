"""How everyone did in a round."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from cardtable.net.protocol.messages import SeatTally
from cardtable.tui.widgets.canvas import Canvas
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.widgets.spans import Line, Span, padded
from cardtable.tui.words import _, pgettext

NAME_WIDTH = 17
COLUMN_WIDTH = 9
WIDTH = NAME_WIDTH + 6 * COLUMN_WIDTH + 5


def tally_lines(
    scores: Sequence[int], tallies: Sequence[SeatTally], name_of: Callable[[int], str]
) -> list[Line]:
    def row(first: str, cells: Sequence[object]) -> str:
        return padded(first, NAME_WIDTH) + "".join(f"{cell:>{COLUMN_WIDTH}}" for cell in cells)

    def time(ms: int | None) -> str:
        return "–" if ms is None else _("{n} ms").format(n=ms)

    heads = [
        pgettext("8 letters", "Score"),
        pgettext("8 letters", "Median"),
        pgettext("8 letters", "Best"),
        pgettext("8 letters", "Catches"),
        pgettext("8 letters", "Escapes"),
        pgettext("8 letters", "Errors"),
    ]
    lines: list[Line] = [[Span(row("", heads), "dim")]]
    for seat in sorted(range(len(tallies)), key=lambda seat: -scores[seat]):
        tally = tallies[seat]
        cells = (
            scores[seat],
            time(tally.median_ms),
            time(tally.best_ms),
            tally.catches,
            tally.escapes,
            tally.errors,
        )
        lines.append([Span(row(name_of(seat), cells), "accent" if scores[seat] == max(scores) else "text")])
    return lines


class Tallies(Painted[Sequence[Line]]):
    surface = "panel"

    def paint(self, canvas: Canvas, model: Sequence[Line]) -> None:
        canvas.frame(Region(0, 0, canvas.width, canvas.height), self.surface, "accent")
        for y, line in enumerate(model, 1):
            canvas.write(2, y, line, canvas.width - 4)
