"""What the waiting room and a live game share: the chat, and being asked to let someone in."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol.messages import SeatRequest, TableView
from cardtable.tui.draft import Draft
from cardtable.tui.screens import routes
from cardtable.tui.screens.page import Page
from cardtable.tui.widgets.chat import Chat
from cardtable.tui.words import N_, _
from cardtable.tui.words.spans import Line, Span, button
from cardtable.tui.words.table import seat_question


class HostedScreen(Page):
    """It shows one game of one table. What the session says of another is for the screen that comes next."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "chat", N_("chat"), id="chat"),
        # No player can have these for anything else, and they work in mid-sentence.
        Binding("ctrl+y", "answer(True)", show=False, id="allow"),
        Binding("ctrl+n", "answer(False)", show=False, id="refuse"),
    ]

    def __init__(self, session: Session, table: TableView, draft: Draft) -> None:
        super().__init__(session)
        self.session, self.table = session, table
        self.chat = None if session.solo else Chat(session, draft)

    @property
    def question(self) -> SeatRequest | None:
        request = self.table.seat_request
        return request if request and self.table.you in request.waiting_for else None

    def main_widget(self) -> Widget:
        """Which has the keys when the chat does not."""
        raise NotImplementedError

    def question_bar(self) -> tuple[Line, Line] | None:
        """For the title bar. It takes no key from the game, which goes on."""
        if not (request := self.question):
            return None
        answers = [*button("^Y", _("allow") + " ", "allow"), *button("^N", _("refuse"), "refuse")]
        return [Span(f" {seat_question(request, self.table)} ", surface="alert", bold=True)], answers

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, TableView) and news.game_id == self.table.game_id:
            asked, self.table = self.question, news
            if self.question and not asked and self.app.settings.bell:
                self.app.bell()
        if self.chat:
            self.chat.hear(news)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"chat": bool(self.chat), "answer": bool(self.question)}.get(action, True)

    def action_chat(self) -> None:
        if self.chat:
            self.chat.open()

    def action_answer(self, allow: bool) -> None:
        if request := self.question:
            self.session.answer_seat_request(request, allow)

    def on_chat_closed(self) -> None:
        self.set_focus(self.main_widget())

    def on_chat_muting(self) -> None:
        self.post_message(routes.OpenMutes())
