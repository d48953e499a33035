"""A table before the deal: its code, who is seated, and the creator's say in it."""

from collections.abc import Iterable
from functools import partial

import msgspec
from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.widget import Widget

from cardtable.net.protocol.intents import AddBot, ClearSeat, LeaveTable, StartGame, TakeSeat
from cardtable.net.protocol.messages import SeatView, TableView
from cardtable.rules import GAMES
from cardtable.tui.games import TITLES, kit
from cardtable.tui.pages.dialogs import Choose
from cardtable.tui.pages.home import rules_of
from cardtable.tui.pages.page import Page
from cardtable.tui.pages.settings import SettingsDialog
from cardtable.tui.play.chat import ChatDialog, chat_lines
from cardtable.tui.play.seats import rejoin_code, seat_note, trouble
from cardtable.tui.widgets.banner import Banner
from cardtable.tui.widgets.bars import Action, Header, Prompt
from cardtable.tui.widgets.canvas import Canvas
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.widgets.prose import Journal, titled_frame
from cardtable.tui.widgets.spans import Span, shortened, wrapped
from cardtable.tui.words import _, listed


class Seats(Painted[tuple[TableView, str | None]]):
    surface = "panel"

    def paint(self, canvas: Canvas, model: tuple[TableView, str | None]) -> None:
        table, rejoin = model
        titled_frame(canvas, TITLES[table.setup.game])
        canvas.fill(Region((canvas.width - 21) // 2, 1, 21, 3), "card")
        canvas.frame(Region((canvas.width - 21) // 2, 1, 21, 3), "card", "faint")
        canvas.write(0, 2, Span(" ".join(table.code), surface="card", bold=True), align="centre")
        canvas.write(1, 4, Span(_("Tell your friends this code"), "dim"), canvas.width - 2, "centre")
        for number, seat in enumerate(table.seats):
            self._paint_seat(canvas, 6 + number, table, number, seat)
        notes = [_("Watching: {names}").format(names=shortened(listed(table.watchers), 36))] * bool(
            table.watchers
        )
        notes += [_("If your link drops, the code {code} gets your seat back.").format(code=rejoin)] * bool(
            rejoin
        )
        lines = [line for note in notes for line in wrapped([Span(note, "dim")], canvas.width - 4)]
        for y, line in enumerate(lines, canvas.height - 1 - len(lines)):
            canvas.write(2, y, line)

    @staticmethod
    def _paint_seat(canvas: Canvas, y: int, table: TableView, number: int, seat: SeatView | None) -> None:
        x = canvas.write(2, y, Span(f"{number + 1}  ", "dim"))
        if seat is None:
            canvas.write(x, y, Span(_("free seat"), "dim"))
            return
        note = _("you") if number == table.you else seat_note(seat)
        name = shortened(seat.name, canvas.width - x - len(note) - 6)
        star = Span(" ★" * (number == table.creator), "accent")
        end = canvas.write(x, y, [Span(name, "accent" if number == table.you else "text", bold=True), star])
        canvas.write(end, y, Span(note, "dim"), canvas.width - end - 2, "right")


class WaitingPage(Page):
    def __init__(self, table: TableView) -> None:
        super().__init__()
        self._table = table
        self._header, self._banner, self._prompt = Header(), Banner(), Prompt()
        self._seats, self._menu, self._chat = Seats(), Menu(), Journal(surface="panel")
        self._columns = Horizontal(self._seats, Vertical(self._menu, self._chat), classes="columns")

    def body(self) -> Iterable[Widget]:
        return self._header, self._banner, self._columns, self._prompt

    def fit(self, width: int, height: int) -> None:
        self._banner.display = height >= 36
        self._banner.styles.height = 13 if height < 48 else 22
        margin = max(1, (width - 110) // 2)
        self._columns.styles.margin = (0, margin, height >= 36, margin)

    def actions(self) -> list[Action]:
        return [
            *self._menu.actions(),
            self.bound("chat", self._talk, _("chat")),
            self.bound("settings", lambda: self.open(SettingsDialog())),
            self.bound(
                "rules", lambda: self.open(rules_of(self._table.setup.game, self)), _("rules"), pinned=True
            ),
            self.bound("leave", self._leave, _("leave"), "escape", pinned=True),
        ]

    def draw(self) -> None:
        table = self._table = self.session.table or self._table
        setup = table.setup
        facts = [
            *kit(setup.game).options_summary(msgspec.convert(setup.options, GAMES[setup.game].options_type))
        ]
        facts += [_("private")] * setup.private + [_("hints")] * setup.hints
        facts += [_("{n} s a move").format(n=setup.turn_seconds)] * bool(setup.turn_seconds)
        title = Span(_("Table {code}").format(code=table.code), "accent", bold=True)
        self._header.show(([title, *(Span(f" · {fact}", "dim") for fact in facts)], []))
        self._banner.show("")
        self._seats.show((table, rejoin_code(self.session)))
        self._menu.heading = _("Before the deal")
        self._menu.show(self._items(table))
        self._chat.show((_("Chat"), chat_lines(self.session) or [[Span(_("Nothing said yet."), "dim")]]))
        creator = None if table.creator is None else table.seats[table.creator]
        if table.you is not None and table.you == table.creator:
            line = _("Start when your friends are here, or play with bots.")
        else:
            line = _("Waiting for {name} to start the game.").format(name=creator.name if creator else "…")
        self._prompt.show(trouble(self.session) or self.notice or [[Span(line)]])

    def _items(self, table: TableView) -> list[Item]:
        send, free = self.session.send, table.seats.count(None)
        items = []
        if table.you is None and free:
            items.append(Item(_("Take a seat"), partial(send, TakeSeat())))
        if table.you is not None and table.you == table.creator:
            taken = len(table.seats) - free
            if taken > 1:
                items.append(
                    Item(_("Start with {n} players").format(n=taken), partial(send, StartGame(False)))
                )
            if free:
                items.append(Item(_("Fill with bots and start"), partial(send, StartGame(True))))
                items.append(Item(_("Add a bot"), partial(send, AddBot(table.setup.level))))
            if taken > 1:
                items.append(Item(_("Remove a player"), self._remove))
        return [*items, Item(_("Chat"), self._talk), Item(_("Leave the table"), self._leave)]

    def _remove(self) -> None:
        others = [
            Item(seat.name, partial(self.session.send, ClearSeat(number)), seat_note(seat), loose=True)
            for number, seat in enumerate(self._table.seats)
            if seat and number != self._table.you
        ]
        self.open(Choose(_("Remove a player"), "", others))

    def _talk(self) -> None:
        self.open(ChatDialog())

    def _leave(self) -> None:
        self.session.send(LeaveTable())
