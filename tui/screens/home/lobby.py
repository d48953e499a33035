"""A host's lobby: its tables, who is here, and the ways to a seat."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from cardtable.net.client import Session
from cardtable.net.protocol.messages import TableSummary
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import Ask
from cardtable.tui.screens.home.home import HomeScreen
from cardtable.tui.widgets.bars import Prompt
from cardtable.tui.widgets.footer import PINNED, Footer
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.paint.banner import Banner
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.widgets.text_box import TextBox
from cardtable.tui.words import N_, _, notices
from cardtable.tui.words.games import WORDS, title_of
from cardtable.tui.words.spans import Span
from cardtable.tui.words.table import trouble

MAX_CODE_CHARS = 16


class LobbyScreen(HomeScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,left,tab", "switch('tables')", N_("tables"), key_display="←→", priority=True),
        Binding("right,left,tab", "switch('menu')", N_("menu"), key_display="←→", priority=True),
        Binding("q", "leave", N_("leave"), id="leave", group=PINNED),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._banner, self._prompt = Banner(), Prompt()
        self._menu, self._tables = Menu(id="menu", classes="framed"), Menu(id="tables", classes="framed")
        self._people = StyledText(id="people", classes="framed")
        self._no_tables = StyledText(id="no-tables", classes="framed")
        self._columns = Horizontal(id="columns")

    def compose(self) -> ComposeResult:
        yield self._banner
        with self._columns:
            yield Vertical(self._menu, self._people, id="left")
            yield self._tables
            yield self._no_tables
        yield self._prompt
        yield Footer()

    def fit(self, width: int, height: int) -> None:
        self._banner.styles.height = 5 if height < 32 or self.app.narrow else 13 if height < 48 else 22
        margin = max(1, (width - 124) // 2)
        self._columns.styles.margin = (0, margin, height >= 32, margin)

    def draw(self) -> None:
        lobby = self.session.lobby
        self._banner.show(_("Welcome, {name}").format(name=self.session.name))
        self._menu.show(self._items(), _("Lobby"))
        names = ", ".join(name.replace(" ", "\u00a0") for name in lobby.people)
        self._people.show([[Span(names)]], _("Here ({n})").format(n=lobby.people_count))
        heading = _("Tables ({n})").format(n=lobby.table_count)
        self._tables.show([self._table_item(table) for table in lobby.tables], heading)
        nothing = _("No table is open yet. Quick play opens one, and friends will find it here.")
        self._no_tables.show([[Span(nothing, "dim")]], heading)
        self._tables.display, self._no_tables.display = bool(lobby.tables), not lobby.tables
        if not lobby.tables:
            self.set_focus(self._menu)
        current = (self._tables if self.focused is self._tables else self._menu).current
        self._prompt.show([[Span(current.note if current else "")]], trouble(self.session) or self.notice)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "switch":
            return bool(self._tables.items) and not (self.focused and (self.focused.id,) == parameters)
        return True

    def action_switch(self, to: str) -> None:
        self.set_focus(self.get_widget_by_id(to))

    def action_leave(self) -> None:
        self.post_message(routes.LeaveHost())

    def on_descendant_focus(self) -> None:
        self.redraw()

    def _items(self) -> list[Item]:
        quick = [
            Item(
                _("Quick play: {game}").format(game=title_of(game)),
                partial(self.session.quick_play, game),
                note=WORDS[game].blurb(),
            )
            for game in self.session.games
        ]
        new_table = partial(self.post_route, routes.OpenNewTable)
        return [
            *quick,
            *[Item(_("Open a table"), new_table, note=_("Choose the game, seats and bots."))] * bool(quick),
            Item(_("Enter a code"), self._ask_code, note=_("Of a friend's table, or to get your seat back.")),
            *self.common_items(),
            Item(_("Leave"), self.action_leave),
        ]

    def _table_item(self, table: TableSummary) -> Item:
        code_width = max(len(other.code) for other in self.session.lobby.tables)
        label = f"{table.code:<{code_width}}  {title_of(table.game)}  {', '.join(table.names)}"
        if table.game not in self.session.games:
            why = notices.refusal("unknown_game", table.game)
            return Item(label, partial(self.tell, why), note=why, key=table.code)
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
        return Item(label, partial(self.session.enter_code, table.code), state, note, table.code)

    def _ask_code(self) -> None:
        text = _("Type a table's code, or your rejoin code.")
        self.app.push_screen(Ask(_("Enter a code"), text, TextBox(MAX_CODE_CHARS), self.session.enter_code))
