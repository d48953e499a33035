"""A host's lobby: its tables, who is here, and the ways to a seat."""

from collections.abc import Iterable
from functools import partial

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from cardtable.net.protocol.intents import EnterCode, QuickPlay
from cardtable.net.protocol.messages import LobbyView, TableSummary
from cardtable.tui.games import TITLES
from cardtable.tui.pages.dialogs import Ask
from cardtable.tui.pages.home import HomePage, blurb
from cardtable.tui.pages.new_table import NewTableDialog
from cardtable.tui.pages.settings import NameDialog
from cardtable.tui.play.seats import trouble
from cardtable.tui.widgets.banner import Banner
from cardtable.tui.widgets.bars import Action, Prompt
from cardtable.tui.widgets.canvas import Canvas
from cardtable.tui.widgets.field import Field
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.widgets.prose import titled_frame
from cardtable.tui.widgets.spans import Span, shortened, wrapped
from cardtable.tui.words import _

MAX_CODE_CHARS = 16


class People(Painted[LobbyView]):
    surface = "panel"

    def paint(self, canvas: Canvas, model: LobbyView) -> None:
        titled_frame(canvas, _("Here ({n})").format(n=model.people_count))
        width, room = canvas.width - 4, canvas.height - 2
        names = ", ".join(shortened(name, width - 1).replace(" ", "\u00a0") for name in model.people)
        lines = wrapped([Span(names)], width)
        if len(lines) > room:
            lines[room - 1 :] = [[Span("…", "dim")]]
        for y, line in enumerate(lines, 1):
            canvas.write(2, y, line, width)


class LobbyPage(HomePage):
    def __init__(self) -> None:
        super().__init__()
        self._banner, self._prompt = Banner(), Prompt()
        self._menu, self._tables = Menu(), Menu(classes="tables")
        self._people = People()
        self._tables.active = False
        self._own = self.session
        self._columns = Horizontal(
            Vertical(self._menu, self._people, classes="left"), self._tables, classes="columns"
        )

    def body(self) -> Iterable[Widget]:
        return self._banner, self._columns, self._prompt

    def greet(self) -> None:
        if self._own.link.welcome.returning:
            self.offer_lessons()
        else:
            self.open(NameDialog(self._own.name, self.offer_lessons))

    def fit(self, width: int, height: int) -> None:
        self._banner.styles.height = 5 if height < 32 else 13 if height < 48 else 22
        margin = max(1, (width - 124) // 2)
        self._columns.styles.margin = (0, margin, height >= 32, margin)

    def quit(self) -> None:
        self.cardtable.leave_host()

    def actions(self) -> list[Action]:
        here = self._tables if self._tables.active else self._menu
        label = _("menu") if self._tables.active else _("tables")
        switch = [Action(("left", "right", "tab"), self._switch, label, "←→")] if self._tables.model else []
        return [*switch, *here.actions(), *self.common_actions(_("leave"))]

    def draw(self) -> None:
        lobby = self._own.lobby
        if not lobby.tables and self._tables.active:
            self._switch()
        self._banner.show(_("Welcome, {name}").format(name=self._own.name))
        self._menu.heading = _("Lobby")
        self._menu.show(self._items())
        self._tables.heading = _("Tables ({n})").format(n=lobby.table_count)
        self._tables.when_empty = _(
            "No table is open yet. Quick play opens one, and friends will find it here."
        )
        self._show_tables([self._table_item(table) for table in lobby.tables])
        self._people.show(lobby)
        current = (self._tables if self._tables.active else self._menu).current
        self._prompt.show(trouble(self._own) or self.notice or [[Span(current.note if current else "")]])

    def _show_tables(self, items: list[Item]) -> None:
        """The cursor stays on its table while others come and go."""
        if was := self._tables.current:
            codes = [item.label.split()[0] for item in items]
            self._tables.cursor = codes.index(code) if (code := was.label.split()[0]) in codes else 0
        self._tables.show(items)

    def _items(self) -> list[Item]:
        quick = [
            Item(
                _("Quick play: {game}").format(game=title),
                partial(self._own.send, QuickPlay(game)),
                note=blurb(game),
            )
            for game, title in TITLES.items()
        ]
        return [
            *quick,
            Item(
                _("Open a table"),
                lambda: self.open(NewTableDialog()),
                note=_("Choose the game, seats and bots."),
            ),
            Item(_("Enter a code"), self._ask_code, note=_("Of a friend's table, or to get your seat back.")),
            *self.common_items(),
            Item(_("Leave"), self.quit),
        ]

    def _table_item(self, table: TableSummary) -> Item:
        code_width = max(len(other.code) for other in self._own.lobby.tables)
        taken = len(table.names) + table.bots
        if table.yours:
            state, note = _("your seat"), _("Go back to your seat.")
        elif table.status == "waiting" and taken < table.seats:
            state, note = (
                _("join {taken}/{seats}").format(taken=taken, seats=table.seats),
                _("Take a free seat."),
            )
        elif table.status == "playing" and table.bots:
            state, note = _("watch"), _("Watch this game. You can then take over a bot's seat.")
        else:
            state, note = _("watch"), _("Watch this game.")
        label = f"{table.code:<{code_width}}  {TITLES.get(table.game, table.game)}  {', '.join(table.names)}"
        return Item(label, partial(self._own.send, EnterCode(table.code)), state, note=note, loose=True)

    def _switch(self) -> None:
        self._menu.active, self._tables.active = self._tables.active, self._menu.active

    def _ask_code(self) -> None:
        text = _("Type a table's code, or your rejoin code.")
        self.open(
            Ask(_("Enter a code"), text, Field(MAX_CODE_CHARS), lambda code: self._own.send(EnterCode(code)))
        )
