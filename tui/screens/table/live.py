"""The screen of a game in play at a table, with all its keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from cardtable.net.client import Session
from cardtable.net.client.news import Hinted, News, Position
from cardtable.net.protocol.intents import GameIntent, Pause
from cardtable.net.protocol.messages import Refused, Said, TableEvent, TableView
from cardtable.tui import actions
from cardtable.tui.games import kit
from cardtable.tui.screens import routes
from cardtable.tui.screens.page import Page
from cardtable.tui.screens.table import dialogs
from cardtable.tui.screens.table.dialogs import SeatsDialog
from cardtable.tui.screens.table.game import SIDE_PANEL_FROM, GameScreen, Note
from cardtable.tui.screens.table.table_screen import KEYS_EXPLAINED, TableScreen, key_for, unlisted_key_for
from cardtable.tui.screens.table.waiting import ResultScreen
from cardtable.tui.sheets.away import AwaySheet, name_of_sheet
from cardtable.tui.widgets.board import BoardContext
from cardtable.tui.widgets.draft import Draft
from cardtable.tui.widgets.footer import MINOR
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.paint.sky import Sign, SignText
from cardtable.tui.words import N_, _, evening, nights, notices, organising
from cardtable.tui.words import table as words
from cardtable.tui.words.spans import Line, Span, button, width_of

RESULT_DELAY_SECONDS = 1.2  # to see the last move, and so that a late slap presses nothing
CLOCK_COLUMNS = 12
HURRY_SECONDS = 5
LONGEST_SCORE = 42  # columns


class LiveScreen(GameScreen, TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "chat", N_("chat"), id="chat"),
        Binding("g", "next_game", N_("next game"), id="next_game"),
        key_for("ready", priority=True),  # before the board's own use of these keys
        key_for("take_seat"),
        Binding("enter", "result", N_("result"), id="result"),
        key_for("resume"),
        key_for("call_clock"),
        key_for("take_back", MINOR),
        key_for("pause", MINOR),
        Binding("i", "invite", N_("invite"), id="invite", group=MINOR),
        *map(unlisted_key_for, ("take_seat", "call_clock", "take_back", "pause", "allow", "refuse")),
        *KEYS_EXPLAINED,
    ]

    def __init__(self, session: Session, table: TableView, draft: Draft) -> None:
        super().__init__(session, table, draft)
        self._seats = [seat for seat in table.seats if seat]
        self._first = session.position and replace(session.position, events=list(session.events), recap=True)
        self._paused = table.paused
        self._viewed_from = table.you  # the seat whose view the board has: a new seat's follows its TableView
        self._superseded = self._ended = self._result_is_due = self._your_turn = self._called = False
        self._warned_of_the_round = False
        self._sign = Sign()
        self.set_up(table.setup)

    @property
    def over(self) -> bool:
        return bool(self.board.position and self.board.position.outcome)

    def board_context(self) -> BoardContext:
        session, table = self.session, self.table
        return BoardContext(
            self._seats,
            self._viewed_from,
            takes_moves=self._viewed_from is not None
            and not (evening.has_conceded(table) or self._paused_by_player),
            live=True,
            solo=session.solo,
            hints=table.setup.allows_hints(sum(not seat.bot for seat in self._seats)),
            lags=words.lags_at(session, table),
            terminal_round_trip_ms=words.terminal_round_trip_ms(session, table),
        )

    def beside_the_log(self) -> ComposeResult:
        return [self.chat] if self.chat else []

    def under_the_board(self) -> ComposeResult:
        yield self._sign

    def on_mount(self) -> None:
        if self._first:
            self._take_position(self._first)
        if self.draft.typing and not self.app.HAS_KEYS:
            self.call_after_refresh(self.action_chat)

    def hear(self, news: News) -> None:
        if self.session.solo and isinstance(news, Refused) and news.reason == "not_now":
            return  # the end of a pause can cross the end of the game
        super().hear(news)
        match news:
            case TableView():
                self._take_table(news)
            case Position() if not self._superseded:
                self._take_position(news)
            case Hinted(hint):
                self.board.show_hint(hint)
            case Said():
                self.journal.add([news])
            case _ if announced := organising.announcement(news):
                self.journal.add([Note(announced)])
            case TableEvent():
                self.journal.add([Note(evening.table_event(news))])
            case Refused(reason) if reason.endswith(("_denied", "_unanswered")):  # the log has the question
                self.journal.add([Note(notices.refusal(reason))])
            case Refused("out_of_time"):
                told = [notices.refusal(news.reason), *evening.cost_of_running_out(self.table)]
                self.journal.add([Note(" ".join(told))])

    def act(self, intent: GameIntent) -> None:
        self._pause_if_covered()  # it may come from a dialog that has only just closed
        self.session.act(intent)

    def draw(self) -> None:
        super().draw()
        if self.chat:
            self.session.chat.unread *= self.has_class("-strip")  # where the talk is not on screen
            self.chat.redraw()
        sign = None if self.reading else self._sign_text()
        self._sign.hang(sign, self.board_area)
        position = self.board.position
        deadline = position.deadline if position else None
        self.keep_time(self.session.countdown_ends if sign else deadline)

    def slap_areas(self) -> Sequence[Region]:
        return () if self._sign.display else super().slap_areas()

    def facts(self, options: Sequence[str]) -> Sequence[str]:
        table = self.table
        terms = [*[_("rated")] * table.rated, *options]
        if self.session.solo:
            return terms
        code = [table.code] * (not table.setup.daily)  # it would let nobody in
        return [
            *words.rejoin_fact(self.session),
            *nights.round_fact(self.session),
            *code,
            *terms,
            *words.watchers_fact(table),
        ]

    @property
    def beside_announcement(self) -> int:
        setup, position = self.table.setup, self.session.position
        timed = setup.turn_seconds or setup.turn_days or (position and position.deadline)
        return super().beside_announcement + CLOCK_COLUMNS * bool(timed)

    def title_sides(self, position: Position[object, object]) -> tuple[Line, Line]:
        asking = self.question_bar()
        left, right = asking or super().title_sides(position)
        if position.deadline is not None:
            seconds = evening.seconds_until(position.deadline)
            surface = "alert" if seconds <= HURRY_SECONDS else "select"
            right = [*right, Span("  "), Span(f" {evening.time_left(seconds)} ", surface=surface)]
        if self.table.score and not asking:
            room = self.app.size.width - width_of(right) - 4
            name = [] if self.app.narrow else [left[0], Span("  ")]  # the board says which game it is
            score = evening.score_in_brief(self.table, min(room - width_of(name), LONGEST_SCORE))
            left = [*name, Span(score, "text"), *left[1:]]
        return left, right

    def prompt(self, position: Position[object, object]) -> Sequence[Line]:
        if question := self.question_prompt():
            return question
        cap = self.app.cap
        # In a slow game a request may wait for days, and play goes on.
        may_move = self.table.setup.turn_days and self._your_turn and evening.is_playing(self.table)
        if not may_move and (waiting := evening.waiting_for_others(self.table) or words.awaited(self.table)):
            return [[Span(waiting, "accent")]]
        if sign := self._sign_text():
            return [[Span(sign.heading, "accent", bold=True)]]
        prompt = super().prompt(position)
        if self._ended:
            if asked := self.session.table and evening.question(self.session.table):  # about the next game
                prompt = [[Span(asked, "accent", bold=True)]]
            return [[*prompt[0], Span("  "), *button(cap("enter"), _("result"), "result")]]
        if "call_clock" in self.offers:
            slow = _("{name} is taking a long time.").format(name=self.board.viewer.name(position.turn, 14))
            return [[Span(slow + "  "), *button(cap("c"), _(actions.CALL_CLOCK.button), "call_clock")]]
        if self.table.setup.turn_days and evening.is_playing(self.table) and position.turn != self.table.you:
            onward = self.board.viewer.button("leave", _("come back later"))
            if game := self.session.next_slow_game:
                label = _("your move in another game") if game.your_move else _("a question in another game")
                onward = button(cap("g"), label, "next_game")
            return [*([*line, Span("  "), *onward] for line in prompt), onward]
        return prompt

    def alert(self) -> str | None:
        return words.trouble(self.session) or (None if self.question_prompt() else self.notice)

    def word(self, happening: object) -> Line | None:
        if isinstance(happening, Said):
            return words.said_line(happening) if self.session.chat.hears(happening) else None
        return super().word(happening)

    def menu_text(self) -> str:
        night = nights.at_table(self.session)
        sentences = (
            " ".join(evening.terms(self.table)),
            nights.stage(self.session, night) if night else "",
            words.rejoin_advice(self.session),
        )
        return "\n".join(filter(None, sentences))

    def menu_items(self) -> Sequence[Item]:
        session, table, push, items = self.session, self.table, self.app.push_screen, []
        if table.score:
            items.append(Item(_("The evening's score"), lambda: push(dialogs.ScoreDialog(self.table))))
        if not session.solo and actions.can_arrange_seats(table):
            items.append(Item(_("Seats"), lambda: push(SeatsDialog(session))))
        if table.setup.turn_days:
            items.append(
                Item(name_of_sheet(session), partial(self.post_message, routes.OpenSheet(AwaySheet)))
            )
        if call_off := actions.CALL_OFF.offered(table):
            items.append(
                Item(_(actions.CALL_OFF.label), lambda: push(dialogs.CallOffDialog(session, call_off)))
            )
        if concede := actions.CONCEDE.offered(table):
            confirm = partial(dialogs.ConcedeDialog, session, table, concede)
            items.append(Item(_(actions.CONCEDE.label), lambda: push(confirm())))
        return items

    def leave(self, go: Callable[[], object]) -> None:
        """Calls `go`, after a question if that would leave a game that will not wait."""
        if evening.is_in_live_game(self.table):
            self.app.push_screen(dialogs.LeaveDialog(self.table, self.session.solo, go))
        else:
            go()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offers = self.offers
        match action, *parameters:
            case "ask", "ready":
                return "ready" in offers and self.focused is self.board
            case "ask", "resume":
                return "resume" in offers and self._paused_by_player
            case (("ask" | "ask_anyway"), "take_seat") if self.over or self.table.you is not None:
                return False  # Enter has other uses then
            case "ask", name:
                return name in offers
            case ("result",):
                return self._ended
        return super().check_action(action, parameters)

    def action_ask(self, name: str) -> None:
        if name == "pause" and self.session.solo:
            self.app.push_screen(dialogs.PauseDialog())
        elif name == "resume" and not self.app.HAS_KEYS and self.table.paused_by != self.table.you:
            # Its button stands where the finger was slapping a moment ago.
            self.app.push_screen(dialogs.ResumeDialog(self.session, self.table, self.offers[name]))
        elif name == "take_seat" and (take := actions.TAKE_SEAT.offered(self.table)):
            self.app.push_screen(dialogs.JoinDialog(self.session, self.table, take))
        else:
            self.action_ask_anyway(name)

    def action_leave(self) -> None:
        self.leave(self.session.leave_table)

    def action_result(self) -> None:
        fresh, self._result_is_due = self._result_is_due and self.board.sky.open, False
        if self.is_active:
            self.app.push_screen(ResultScreen(self.session, self.table, self.draft, self.board, fresh))

    def action_read_log(self, on: bool) -> None:
        super().action_read_log(on)
        self._pause_if_covered()
        self._show_result_if_due()

    def action_chat(self) -> None:
        """A phone's keyboard hides the board anyway, so the whole talk takes its place."""
        if not self.app.HAS_KEYS and self.has_class("-strip"):
            self.action_read_log(True)
        super().action_chat()

    def on_chat_reading(self) -> None:
        self.action_read_log(True)
        self.action_chat()

    def on_chat_closed(self) -> None:
        if self.reading and not self.app.HAS_KEYS:
            self.action_read_log(False)
        self.set_focus(self.query_one("#log") if self.reading else self.board)
        self.call_later(self._show_result_if_due, True)

    def on_screen_suspend(self) -> None:
        self._pause_if_covered()

    def on_screen_resume(self) -> None:
        self.journal.reword()  # someone may have been muted
        self._pause_if_covered()
        if self.chat and self._ended:
            self.chat.take_draft()
        self._show_result_if_due()

    def on_resize(self) -> None:
        self._pause_if_covered()

    def _take_table(self, table: TableView) -> None:
        """Follows a view of this game. The board keeps as many seats as the game was dealt to."""
        self._superseded |= table.game_id != self.table.game_id
        if self._superseded:
            return
        told = evening.explanations(self.table)
        self.take(table)
        if len(seats := [seat for seat in table.seats if seat]) == len(self._seats):
            self._seats = seats
        self.journal.add(Note(text) for text in evening.explanations(table) if text not in told)

    def _take_position(self, position: Position[object, object]) -> None:
        self._viewed_from = self.table.you
        if position.repeats(self.board.position):  # the log stands, with its notes
            self.board.context = self.board_context()
            self.board.present(position)
        else:
            self.present(position)
            if position.recap:
                self._catch_up(position)
        your_turn = position.turn == self.table.you and not position.outcome
        if your_turn and not self._your_turn and self.app.settings.bell and kit(self.setup.game).takes_turns:
            self.app.bell()
        self._your_turn = your_turn
        was_called, self._called = self._called, evening.clock_is_called(self.table, position)
        if self._called and not was_called:
            self._warn_of_the_clock()
        if not self._warned_of_the_round and (warning := nights.last_minutes(self.session)):
            self._warned_of_the_round = True
            self.journal.add([Note(warning)])
        if position.outcome and not self._ended:
            self.set_timer(RESULT_DELAY_SECONDS, self._end)

    def _warn_of_the_clock(self) -> None:
        """Over whatever the player has open, and by the bell, since they may have looked away."""
        warning = _("Your clock is called: move, or a bot will. The third time in a row concedes.")
        self.journal.add([Note(warning)])
        if isinstance(top := self.app.screen, Page):
            top.tell(warning)
        if self.app.settings.bell or self.app.settings.notify:
            self.app.bell()

    def _catch_up(self, position: Position[object, object]) -> None:
        """Writes the log afresh: the game's terms, its events, then those that the player missed."""
        seen = len(position.events) - position.missed
        self.journal.clear()
        self.journal.add(Note(text, fresh=False) for text in evening.terms(self.table))
        self.journal.add(position.events[:seen])
        if missed := [line for event in position.events[seen:] if (line := self.word(event))]:
            self.journal.add([Note(_("Since you left")), *position.events[seen:]])
            if self.app.size.width < SIDE_PANEL_FROM:  # the log is only a strip
                self.call_later(self.app.push_screen, dialogs.MissedDialog(missed))
        self.journal.add(Note(text) for text in evening.for_you(self.table))

    def _end(self) -> None:
        if not self._ended:
            self._ended = self._result_is_due = True
            self._show_result_if_due()
            self.redraw()

    def _show_result_if_due(self, sentence_ended: bool = False) -> None:
        """Opens the result, once the player has finished typing and has nothing else open."""
        busy = self.reading or not self.is_active or (self.draft.typing and not sentence_ended)
        if self._result_is_due and not busy:
            self.action_result()

    def _pause_if_covered(self) -> None:
        """A solo game is paused while its board cannot be seen."""
        covered = not self.is_active or self.app.cramped or self.reading
        if self.session.solo and covered != self._paused and not self.over:
            table = self.session.table
            if pause := table and table.offered(Pause, on=covered, game_id=self.table.game_id):
                self._paused = covered
                self.session.act(pause)

    @property
    def _paused_by_player(self) -> bool:
        """Whether someone has asked for a pause. Solo play is paused by its dialogs instead."""
        return self.table.paused and self.table.paused_by is not None and not self.session.solo

    def _sign_text(self) -> SignText | None:
        """What hangs over the board during a pause, a ready check or a count-down."""
        table, offers, ends = self.table, self.offers, self.session.countdown_ends
        if table.status != "playing":
            return None
        if self._paused_by_player:
            who = _("{name} asked for a pause.").format(name=evening.name_at(table, table.paused_by))
            lines: list[Line] = [[Span(who)], [Span(_("It holds while everyone agrees."), "dim")]]
            if "resume" in offers:
                lines += [[], self.board.viewer.button("pause", _(actions.RESUME.button))]
            return SignText(_("Paused"), lines, covers=True, binding="pause" * ("resume" in offers))
        if table.countdown_ms is None or ends is None:
            return None
        seconds = max(1, evening.seconds_until(ends))
        if not table.unready:
            return SignText(_("Get ready…"), seconds=seconds)
        lines = [[Span(_("Waiting for {names}…").format(names=evening.names_at(table, table.unready)))]]
        lines.append([Span(_("It starts in {n} s at the latest.").format(n=seconds), "dim")])
        if "ready" in offers:
            lines += [[], button(self.app.cap("space"), _(actions.READY.button), "ready")]
        return SignText(_("Ready?"), lines, binding="ready")
