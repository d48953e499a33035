"""A table before the deal: its code, who is seated, and the creator's say in it."""

from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal, Vertical
from textual.widget import Widget

from cardtable.net.client import Session
from cardtable.net.protocol.messages import SeatView, TableView
from cardtable.rules import GAMES
from cardtable.tui.draft import Draft
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import Choose
from cardtable.tui.screens.table.hosted import HostedScreen
from cardtable.tui.widgets.bars import Prompt, TitleBar
from cardtable.tui.widgets.footer import PINNED, Footer
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.paint.banner import Banner
from cardtable.tui.widgets.text import StyledText, set_title
from cardtable.tui.words import N_, _, listed
from cardtable.tui.words.games import WORDS, title_of
from cardtable.tui.words.spans import Line, Span, shortened
from cardtable.tui.words.table import rejoin_advice, seat_note, title_line, trouble, why_asked

WIDEST = 110


class WaitingScreen(HostedScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "settings", show=False, id="settings"),
        Binding("question_mark", "rules", N_("rules"), id="rules", group=PINNED),
        Binding("q", "leave", N_("leave"), id="leave", group=PINNED),
        Binding("escape", "leave", show=False),
    ]

    def __init__(self, session: Session, table: TableView, draft: Draft) -> None:
        super().__init__(session, table, draft)
        self._title, self._banner, self._prompt = TitleBar(), Banner(), Prompt()
        self._columns, self._card = Horizontal(id="columns"), Vertical(id="card", classes="framed")
        self._code, self._hint = StyledText(id="code", surface="card"), StyledText(id="code-hint")
        self._seats, self._notes = StyledText(id="seats"), StyledText(id="notes")
        self._menu = Menu(classes="framed")
        self._seat_width = 0

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._banner
        with self._columns:
            with self._card:
                yield from (Center(self._code), self._hint, self._seats, self._notes)
            yield Vertical(self._menu, *[self.chat] if self.chat else [])
        yield self._prompt
        yield Footer()

    def main_widget(self) -> Widget:
        return self._menu

    def fit(self, width: int, height: int) -> None:
        self._banner.display = height >= 36
        self._banner.styles.height = 13 if height < 48 else 22
        margin = max(1, (width - WIDEST) // 2)
        self._columns.styles.margin = (0, margin, height >= 36, margin)
        self._seat_width = (width - 2 * margin - 1) // 2 - 4
        self.redraw()

    def draw(self) -> None:
        table, setup = self.table, self.table.setup
        facts = [
            *WORDS[setup.game].summary(setup),
            *[_("private")] * setup.private,
            *[_("hints")] * setup.hints,
        ]
        facts += [_("{n} s a move").format(n=setup.turn_seconds)] * bool(setup.turn_seconds)
        self._title.show(
            *self.question_bar() or (title_line(_("Table {code}").format(code=table.code), facts),)
        )
        self._banner.show("")
        set_title(self._card, title_of(setup.game))
        self._code.show([[Span(" ".join(table.code), bold=True)]])
        self._hint.show([[Span(_("Tell your friends this code"), "dim")]])
        self._seats.show([self._seat_line(number, seat) for number, seat in enumerate(table.seats)])
        watching = _("Watching: {names}").format(names=shortened(listed(table.watchers), 36))
        notes = (watching * bool(table.watchers), rejoin_advice(self.session))
        self._notes.show([[Span(note, "dim")] for note in notes if note])
        self._menu.show(self._items(), _("Before the deal"))
        if self.chat:
            self.chat.redraw()
        self._prompt.show([[Span(self._advice())]], trouble(self.session) or self.notice)

    def action_settings(self) -> None:
        self.post_message(routes.OpenSettings())

    def action_rules(self) -> None:
        self.post_message(routes.OpenRules(self.table.setup.game))

    def action_leave(self) -> None:
        self.session.leave_table()

    @property
    def _is_creator(self) -> bool:
        return self.table.you is not None and self.table.you == self.table.creator

    def _advice(self) -> str:
        if request := self.question:
            return why_asked(request, self.table)
        if self._is_creator:
            return _("Start when your friends are here, or play with bots.")
        creator = None if self.table.creator is None else self.table.seats[self.table.creator]
        return _("Waiting for {name} to start the game.").format(name=creator.name if creator else "…")

    def _seat_line(self, number: int, seat: SeatView | None) -> Line:
        place = Span(f"{number + 1}  ", "dim")
        if seat is None:
            return [place, Span(_("free seat"), "dim")]
        yours, star = number == self.table.you, " ★" * (number == self.table.creator)
        note = _("you") if yours else seat_note(seat)
        room = self._seat_width - cell_len(place.text + star + note)
        name = Span(shortened(seat.name, room - 1), "accent" if yours else "text", bold=True)
        return [place, name, Span(star, "accent"), Span(" " * (room - cell_len(name.text)) + note, "dim")]

    def _items(self) -> list[Item]:
        table, session = self.table, self.session
        free = table.seats.count(None)
        taken = len(table.seats) - free
        items = []
        if table.you is None and free:
            items.append(Item(_("Take a seat"), session.take_seat))
        if self._is_creator:
            if taken in GAMES[table.setup.game].seats:
                items.append(Item(_("Start with {n} players").format(n=taken), session.start_game))
            if free:
                items.append(Item(_("Fill with bots and start"), partial(session.start_game, fill=True)))
                items.append(Item(_("Add a bot"), partial(session.add_bot, table.setup.level), key="add"))
            if taken > 1:
                items.append(Item(_("Remove a player"), self._remove, key="remove"))
        chat = Item(_("Chat"), self.action_chat, key="chat" if self._is_creator else "")
        return [*items, chat, Item(_("Leave the table"), self.action_leave, key="leave")]

    def _remove(self) -> None:
        others = [
            Item(seat.name, partial(self.session.clear_seat, number), seat_note(seat))
            for number, seat in enumerate(self.table.seats)
            if seat and number != self.table.you
        ]
        self.app.push_screen(Choose(_("Remove a player"), "", others))
