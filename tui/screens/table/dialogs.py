"""The boxes over a live game: pausing it, leaving it, and its result."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from cardtable.net.client import Session
from cardtable.net.client.news import Position
from cardtable.net.protocol.messages import TableView
from cardtable.tui.games import kit
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import Choose, MenuDialog
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.paint.podium import Podium
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.words import _, listed
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.games import WORDS
from cardtable.tui.words.spans import shortened
from cardtable.tui.words.table import verdict


class PauseDialog(Choose):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("p", "close", show=False, id="pause")]

    def __init__(self) -> None:
        super().__init__(_("Paused"), "", [Item(_("Back to the game"))])


class LeaveDialog(Choose):
    def __init__(self, solo: bool, go: Callable[[], object]) -> None:
        if solo:
            text = _("The game is saved. You can continue it from the menu.")
        else:
            text = _("A bot will play for you. Your seat stays yours, if you come back.")
        super().__init__(_("Leave this game?"), text, [Item(_("Stay")), Item(_("Leave"), go)])


class ResultDialog(MenuDialog):
    """Who won and why, and what next."""

    DEFAULT_CLASSES = "wide"

    def __init__(
        self, session: Session, table: TableView, end: Position[object, object], viewer: Viewer
    ) -> None:
        super().__init__(session=session)
        self._session, self._table, self._end, self._viewer = session, table, end, viewer
        self._podium, self._standings = Podium(), StyledText(id="standings")

    def heading(self) -> str:
        return _("Game over")

    def contents(self) -> ComposeResult:
        return self._podium, self._standings, self.menu

    def draw(self) -> None:
        if (table := self._session.table) and table.game_id == self._table.game_id:
            self._table = table
        super().draw()
        assert self._end.outcome
        self._podium.show(verdict(self._end.outcome, self._viewer))
        self._standings.show(WORDS[self._table.setup.game].standings(self._end, self._viewer))

    def items(self) -> Sequence[Item]:
        table, items = self._table, []
        game, seats = table.setup.game, [seat for seat in table.seats if seat]
        if table.you is not None:
            keen = listed([seat.name for seat in seats if seat.wants_rematch])
            label = _("Waiting for the others…") if seats[table.you].wants_rematch else _("Rematch")
            ready = _("ready: {names}").format(names=shortened(keen, 30)) if keen else ""
            items.append(Item(label, self._session.rematch, ready))
            if kit(game).review:
                review = (game, table.game_id, self._viewer.names)
                items.append(
                    Item(_("Review my moves"), lambda: self.post_message(routes.OpenReview(*review)))
                )
        return [
            *items,
            Item(_("Watch the replay"), lambda: self.post_message(routes.FetchReplay(table.game_id))),
            Item(_("Leave the table"), self._session.leave_table),
        ]
