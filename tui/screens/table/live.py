"""A game at a table, as the host tells it."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widget import Widget

from cardtable.net.client import Session
from cardtable.net.client.news import Hinted, News, Position
from cardtable.net.protocol.intents import GameIntent
from cardtable.net.protocol.messages import Refused, Said, TableView
from cardtable.tui.draft import Draft
from cardtable.tui.games import kit
from cardtable.tui.screens.dialogs import Choose
from cardtable.tui.screens.table.dialogs import LeaveDialog, PauseDialog, ResultDialog
from cardtable.tui.screens.table.game import GameScreen
from cardtable.tui.screens.table.hosted import HostedScreen
from cardtable.tui.screens.table.journal import Note
from cardtable.tui.widgets.board import Company
from cardtable.tui.widgets.menu import Item
from cardtable.tui.words import N_, _, ngettext, notices
from cardtable.tui.words import table as words
from cardtable.tui.words.spans import Line, Span, button

RESULT_DELAY_SECONDS = 1.2  # to see the last move, and so that a late slap presses nothing
HURRY_SECONDS = 5


class LiveScreen(GameScreen, HostedScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "result", N_("result"), id="result"),
        Binding("enter", "take_over", N_("take a bot's seat")),
        Binding("p", "pause", N_("pause"), id="pause"),
    ]

    def __init__(self, session: Session, table: TableView, draft: Draft) -> None:
        super().__init__(session, table, draft)
        self._draft = draft
        self._first = session.position and replace(session.position, events=list(session.events), recap=True)
        self._paused = table.paused
        self._superseded = self._ended = self._result_is_due = self._your_turn = False
        self._ticker: Timer | None = None
        self.set_up(table.setup)

    def company(self) -> Company:
        session, you, lags = self.session, self.table.you, self.session.lags
        # Only over ssh does the link lie between the app and its terminal.
        trip = lags.round_trips_ms[you] if lags and you is not None and session.door == "ssh" else None
        seats = [seat for seat in self.table.seats if seat]
        return Company(
            seats, you, you is not None, True, session.solo, self.table.setup.hints, lags, trip or 0
        )

    def main_widget(self) -> Widget:
        return self.query_one("#log") if self.reading else self.board

    def beside_the_log(self) -> ComposeResult:
        return [self.chat] if self.chat else []

    def on_mount(self) -> None:
        if self._first:
            self._take(self._first)

    def hear(self, news: News) -> None:
        asked = self.question
        super().hear(news)
        match news:
            case TableView():
                self._superseded |= news.game_id != self.table.game_id
                if not asked:
                    self._explain_question()
            case Position() if not self._superseded:
                self._take(news)
            case Hinted(hint):
                self.board.show_hint(hint)
            case Said():
                self.journal.add([news])
            case Refused("out_of_time"):
                self.journal.add([Note(notices.refusal(news.reason))])

    def act(self, intent: GameIntent) -> None:
        self._hold_still_if_covered()  # it may come from a dialog that has only just closed
        self.session.act(intent)

    def draw(self) -> None:
        super().draw()
        if self.chat:
            self.chat.redraw()

    def facts(self, options: Sequence[str]) -> Sequence[str]:
        if self.session.solo:
            return options
        code, watchers = words.rejoin_code(self.session), len(self.table.watchers)
        rejoin = [_("rejoin {code}").format(code=code)] if code else []
        watching = [ngettext("{n} watching", "{n} watching", watchers).format(n=watchers)] if watchers else []
        return [*rejoin, self.table.code, *options, *watching]

    def title_sides(self, position: Position[object, object]) -> tuple[Line, Line]:
        left, right = self.question_bar() or super().title_sides(position)
        if position.deadline is None:
            return left, right
        seconds = max(0, math.ceil(position.deadline - time.monotonic()))
        clock = Span(
            " " + _("{n} s").format(n=seconds) + " ",
            surface="alert" if seconds <= HURRY_SECONDS else "select",
        )
        return left, [*right, Span("  "), clock]

    def prompt(self, position: Position[object, object]) -> Sequence[Line]:
        request = self.table.seat_request
        if request and request.yours:
            return [[Span(_("Asking the players whether you may sit down…"), "accent")]]
        if waiting := words.awaited(self.table):
            return [[Span(waiting, "accent")]]
        if self._ended:
            return [[*super().prompt(position)[0], Span("  "), *button(_("Enter"), _("result"), "result")]]
        return super().prompt(position)

    def alert(self) -> str | None:
        return words.trouble(self.session) or self.notice

    def word(self, happening: object) -> Line | None:
        if isinstance(happening, Said):
            return words.said_line(happening) if self.session.chat.hears(happening) else None
        return super().word(happening)

    def menu_text(self) -> str:
        return words.rejoin_advice(self.session)

    def leave(self, go: Callable[[], object]) -> None:
        """Asks first, if a game is in progress."""
        if self.table.status != "playing" or self.table.you is None:
            go()
        else:
            self.app.push_screen(LeaveDialog(self.session.solo, go))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        table = self.table
        match action:
            case "result":
                return self._ended
            case "pause":
                return self.session.solo and not self._ended
            case "take_over":
                has_bots = any(seat and seat.bot for seat in table.seats) and not table.seat_request
                return (
                    table.you is None and table.status == "playing" and has_bots and not table.setup.private
                )
        return super().check_action(action, parameters)

    def action_leave(self) -> None:
        self.leave(self.session.leave_table)

    def action_pause(self) -> None:
        self.app.push_screen(PauseDialog())

    def action_result(self) -> None:
        self._result_is_due = False
        if position := self.board.position:
            self.app.push_screen(ResultDialog(self.session, self.table, position, self.board.viewer))

    def action_take_over(self) -> None:
        bot = next(seat.name for seat in self.table.seats if seat and seat.bot)
        take = Item(_("Take {name}'s seat").format(name=bot), self.session.take_seat)
        self.app.push_screen(Choose(_("Join this game?"), "", [Item(_("Keep watching")), take]))

    def action_read_log(self, on: bool) -> None:
        super().action_read_log(on)
        self._hold_still_if_covered()

    def on_chat_reading(self) -> None:
        self.action_read_log(True)
        self.action_chat()

    def on_chat_closed(self) -> None:
        if self._result_is_due:
            self.call_later(self.action_result)

    def on_screen_suspend(self) -> None:
        self._hold_still_if_covered()

    def on_screen_resume(self) -> None:
        self.journal.reword()  # someone may have been muted
        self._hold_still_if_covered()

    def on_resize(self) -> None:
        self._hold_still_if_covered()

    def _take(self, position: Position[object, object]) -> None:
        self.present(position)
        if position.recap:
            self._explain_question()
        if position.deadline and not self._ticker:
            self._ticker = self.set_interval(0.5, self.redraw)
        your_turn = position.turn == self.table.you and not position.outcome
        if your_turn and not self._your_turn and self.app.settings.bell and kit(self.setup.game).takes_turns:
            self.app.bell()
        self._your_turn = your_turn
        if position.outcome and not self._ended:
            self.set_timer(RESULT_DELAY_SECONDS, self._end)

    def _explain_question(self) -> None:
        if request := self.question:
            self.journal.add([Note(words.why_asked(request, self.table))])

    def _end(self) -> None:
        """The result waits for a sentence to be finished."""
        if not self._ended:
            self._ended, self._result_is_due = True, self._draft.typing
            if self.is_active and not (self._result_is_due or self.reading):
                self.action_result()
            self.redraw()

    def _hold_still_if_covered(self) -> None:
        """Only a solo game does."""
        covered = not self.is_active or self.app.cramped or self.reading
        table = self.session.table
        if self.session.solo and covered != self._paused and table and table.game_id == self.table.game_id:
            self._paused = covered
            self.session.pause(covered)
