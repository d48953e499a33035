"""What every screen at a table shares: the chat, being asked, being called, and calling friends."""

import time
from collections.abc import Callable
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widget import Widget

from cardtable.net.client import Session
from cardtable.net.client.news import News, Position
from cardtable.net.protocol.messages import TableView
from cardtable.tui.draft import Draft
from cardtable.tui.games import kit
from cardtable.tui.screens import routes
from cardtable.tui.screens.page import Page
from cardtable.tui.screens.table.dialogs import ScoreDialog
from cardtable.tui.screens.table.invite import InviteScreen
from cardtable.tui.screens.table.seats import SeatsDialog
from cardtable.tui.widgets.chat import Chat
from cardtable.tui.words import N_, _, evening
from cardtable.tui.words.lobby import invitation_sides
from cardtable.tui.words.spans import Line, Span, button
from cardtable.tui.words.table import MINUTE


class HostedScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "chat", N_("chat"), id="chat"),
        Binding("g", "next_game", N_("next game"), id="next_game"),
        # No player can have these for anything else, and they work in mid-sentence.
        Binding("ctrl+y", "answer(True)", show=False, id="allow"),
        Binding("ctrl+n", "answer(False)", show=False, id="refuse"),
    ]

    shows_invitations = False  # a question from the table comes first

    def __init__(self, session: Session, table: TableView, draft: Draft) -> None:
        super().__init__(session)
        self.session, self.table, self.draft = session, table, draft
        self.chat = None if session.solo else Chat(session, draft, at_leisure=table.status != "playing")
        self._ticker: Timer | None = None

    def follows(self, table: TableView) -> bool:
        """Whether that is still this screen's to show, and not for the one that comes next."""
        raise NotImplementedError

    def main_widget(self) -> Widget:
        """Which has the keys when the chat does not."""
        raise NotImplementedError

    def leave(self, go: Callable[[], object]) -> None:
        go()

    def keep_time(self, ends: float | None) -> None:
        """Draws again when a clock that runs until then next changes."""
        if self._ticker:
            self._ticker.stop()
        if ends and (left := ends - time.monotonic()) > 0:
            step = 1 if left < evening.SECONDS_SHOWN_FROM + MINUTE else MINUTE
            self._ticker = self.set_timer(left % step + 0.01, self.redraw)

    def question_bar(self) -> tuple[Line, Line] | None:
        """For the title bar. It takes no key from the game, which goes on."""
        if not self.app.narrow and (question := evening.question(self.table)):
            return [Span(f" {question} ", surface="alert", bold=True)], _answers()
        return invitation_sides(self.invitation, self.app.size.width) if self.invitation else None

    def question_prompt(self) -> list[Line]:
        """In a narrow window, whose title bar has no room for it."""
        if not (self.app.narrow and (question := evening.question(self.table))):
            return []
        rest_of_line = "\u00a0" * (self.app.size.width - 2 - cell_len(question))
        return [[Span(question + rest_of_line, surface="alert", bold=True), *_answers()]]

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, TableView) and self.follows(news):
            asked, self.table = evening.question(self.table), news
            if evening.question(news) and not asked and self.app.settings.bell:
                self.app.bell()
        if isinstance(news, TableView | Position):
            self._call()
        if self.chat:
            self.chat.hear(news)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "chat" | "invite":
                return not self.session.solo
            case "answer":
                return bool(evening.question(self.table))
            case "next_game":
                return bool(self.table.setup.turn_days and self.session.next_slow_game)
        return super().check_action(action, parameters)

    def action_chat(self) -> None:
        if self.chat:
            self.chat.open()

    def action_invite(self) -> None:
        self.app.push_screen(InviteScreen(self.session, self.table))

    def action_seats(self) -> None:
        self.app.push_screen(SeatsDialog(self.session, self.table))

    def action_score(self) -> None:
        self.app.push_screen(ScoreDialog(self.table))

    def action_next_game(self) -> None:
        if game := self.session.next_slow_game:
            self.session.go_to_slow_game(game)

    def action_leave(self) -> None:
        self.leave(self.session.leave_table)

    def action_answer(self, allow: bool) -> None:
        if (request := self.table.seat_request) and self.table.you in request.waiting_for:
            self.session.answer_seat_request(request, allow)
        elif take_back := self.table.take_back:
            self.session.answer_take_back(take_back, allow)

    def on_mount(self) -> None:
        self._call()

    def on_chat_closed(self) -> None:
        self.set_focus(self.main_widget())

    def on_chat_muting(self) -> None:
        self.post_message(routes.OpenMutes())

    def _call(self) -> None:
        self.app.want_attention(evening.call(self.session, kit(self.table.setup.game).takes_turns))


def _answers() -> Line:
    return [*button("^Y", _("allow") + " ", "allow"), *button("^N", _("refuse"), "refuse")]
