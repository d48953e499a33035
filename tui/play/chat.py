"""Table talk, and muting it."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.widget import Widget

from cardtable.net.protocol.intents import Say
from cardtable.net.text import MAX_CHAT_CHARS
from cardtable.tui.pages.dialogs import Ask, MenuDialog
from cardtable.tui.session import Session
from cardtable.tui.widgets.bars import Action
from cardtable.tui.widgets.field import Field
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.prose import Journal
from cardtable.tui.widgets.spans import Line, Span
from cardtable.tui.words import _


def said_line(name: str, text: str) -> Line:
    return [Span(f"{name}: ", "accent", bold=True), Span(text)]


def chat_lines(session: Session) -> list[Line]:
    return [said_line(said.name, said.text) for said in session.chat if session.hears(said)]


class ChatDialog(Ask):
    box_classes = "chat"

    def __init__(self) -> None:
        super().__init__(_("Chat"), "", Field(MAX_CHAT_CHARS))
        self._journal = Journal(surface="panel")

    def contents(self) -> Iterable[Widget]:
        return self._journal, *super().contents()

    def actions(self) -> list[Action]:
        greetings = [_("Hello!"), _("Well played!"), _("Thanks!")]
        quick = [
            Action((f"f{number}",), partial(self.submit, text), text, f"F{number}")
            for number, text in enumerate(greetings, 1)
        ]
        return [
            *super().actions(),
            Action(("tab",), lambda: self.open(MuteDialog()), _("mute"), _("Tab")),
            *quick,
        ]

    def draw(self) -> None:
        super().draw()
        empty = _("Chat is muted.") if self.session.all_muted else _("Nothing said yet.")
        self._journal.show(("", chat_lines(self.session) or [[Span(empty, "dim")]]))

    def submit(self, text: str) -> None:
        if text.strip():
            self.session.send(Say(text))
        self.close()


class MuteDialog(MenuDialog):
    def heading(self) -> str:
        return _("Mute")

    def items(self) -> Sequence[Item]:
        session = self.session
        here = [seat.name for seat in session.table.seats if seat and not seat.bot] if session.table else []
        names = dict.fromkeys((*here, *(said.name for said in session.chat), *session.muted))
        return [
            Item(_("Everyone"), self._toggle_all, _("muted") * session.all_muted),
            *(
                Item(name, partial(self._toggle, name), _("muted") * (name in session.muted), loose=True)
                for name in names
                if name != session.name
            ),
        ]

    def _toggle_all(self) -> None:
        self.session.all_muted = not self.session.all_muted

    def _toggle(self, name: str) -> None:
        self.session.muted ^= {name}
