"""The boxes over a table: pausing, leaving, conceding, the score, and what happened meanwhile."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from cardtable.net.protocol.messages import TableView
from cardtable.tui.screens.dialogs import Choose
from cardtable.tui.widgets.menu import Item
from cardtable.tui.words import _, evening
from cardtable.tui.words.spans import Line, Span, wrapped

SCORE_WIDTH = 38
BOX_WIDTH, AROUND_THE_LINES = 62, 7
MOST_SCORE_LINES = 17


class PauseDialog(Choose):
    """In solo play, which holds still under any dialog."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("p", "close", show=False, id="pause")]

    def __init__(self) -> None:
        super().__init__(_("Paused"), "", [Item(_("Back to the game"))])


class LeaveDialog(Choose):
    def __init__(self, table: TableView, solo: bool, go: Callable[[], object]) -> None:
        text = evening.cost_of_leaving(table, solo)
        super().__init__(_("Leave this game?"), text, [Item(_("Stay")), Item(_("Leave"), go)])


class ConcedeDialog(Choose):
    def __init__(self, table: TableView, concede: Callable[[], object]) -> None:
        choices = [Item(_("Play on")), Item(_("Concede"), concede)]
        super().__init__(_("Concede this game?"), evening.cost_of_conceding(table), choices)


class _Sheet(Choose):
    def __init__(self, heading: str, lines: Sequence[Line]) -> None:
        super().__init__(heading, "", [Item(_("OK"))])
        self._lines = lines

    def paragraphs(self) -> Sequence[Line]:
        return self._lines


class ScoreDialog(_Sheet):
    def __init__(self, table: TableView) -> None:
        lines = evening.score_sheet(table, SCORE_WIDTH, evening.name_at(table, table.you))
        super().__init__(evening.score_heading(table), lines[:MOST_SCORE_LINES])


class MissedDialog(_Sheet):
    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__(_("Since you left"), lines)

    def paragraphs(self) -> Sequence[Line]:
        """The latest that fit."""
        width, height = self.app.size
        lines = [part for line in self._lines for part in wrapped(line, min(width, BOX_WIDTH) - 4)]
        room = height - AROUND_THE_LINES
        if len(lines) <= room:
            return lines
        return [[Span(_("The log has what came before these."), "dim")], *lines[1 - room :]]
