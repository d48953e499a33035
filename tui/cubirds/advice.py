"""A move that is recommended, by a hint or a review, and the note that says why."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.rules.cubirds.moves import Lay, Move
from cardtable.tui.words.cubirds.names import describe
from cardtable.tui.words.spans import Line, Span, wrapped

BETTER, PLAYED = "✓", "✗"

Marks = Sequence[tuple[str, Move]]  # each move with its sign


class Advice(NamedTuple):
    better: Move
    played: Move | None
    reason: Line

    @property
    def marks(self) -> Marks:
        return ((BETTER, self.better), *([(PLAYED, self.played)] if self.played else []))

    def lines(self, width: int, height: int) -> list[Line]:
        """The note, for the face of a card. Short of room it leaves the moves to their marks on the table."""
        lines: list[Line] = []
        for mark, move in reversed(self.marks):  # the reason follows the move that it is for
            words = wrapped([Span(describe(move), bold=mark == BETTER)], width - 2)
            lines += [[Span(" ") if y else sign(mark), Span(" "), *line] for y, line in enumerate(words)]
        # The table's inks would not show on a card.
        reason = [span._replace(ink=None) if span.surface is None else span for span in self.reason]
        why = wrapped(reason, width) if reason else []
        if len(lines) + len(why) > height and isinstance(self.better, Lay):
            lines = []
        lines += why
        return lines if len(lines) <= height else [*lines[: height - 1], [Span("…")]]


def sign(mark: str) -> Span:
    return Span(mark, surface="select" if mark == BETTER else "alert", bold=True)
