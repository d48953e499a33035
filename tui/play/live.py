"""A game at a table, as the host tells it."""

import math
import time
from collections.abc import Sequence
from functools import partial

from cardtable.net.protocol import intents
from cardtable.net.protocol.codec import checker
from cardtable.net.protocol.messages import Lags, Message, TableView, Update
from cardtable.rules import GAMES
from cardtable.tui.games import kit
from cardtable.tui.pages.dialogs import Choose
from cardtable.tui.play.chat import ChatDialog
from cardtable.tui.play.feed import Feed, Frame
from cardtable.tui.play.result import ResultDialog
from cardtable.tui.play.seats import rejoin_code, trouble
from cardtable.tui.session import Session
from cardtable.tui.widgets.bars import Action, Notice
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.spans import Line, Press, Span, button, shortened
from cardtable.tui.words import _, listed, ngettext

RESULT_DELAY_SECONDS = 1.2  # to see the last move, and so that a late slap presses nothing


class LiveFeed(Feed):
    def __init__(self, session: Session, table: TableView) -> None:
        self.game, self.solo, self.has_chat = table.setup.game, session.solo, not session.solo
        self._session = session
        self._take_table(table)
        game = GAMES[self.game]
        self._views = checker(game.view_type)  # type: ignore[arg-type]
        self._events = checker(list[game.event_types])  # type: ignore[name-defined]
        self._deadline: float | None = None
        self._paused = table.paused
        self._ticking = self._ended = self._your_turn = False

    def attend(self) -> None:
        """A solo game holds still while anything covers it."""
        covered = not self.page.is_active or self.page.cramped
        if self.solo and covered != self._paused and self._is_current():
            self._paused = covered
            self._session.send(intents.Pause(covered))

    def send(self, intent: intents.GameIntent) -> None:
        self.attend()  # it may come from a dialog that has only just closed, and had paused the game
        self._session.send(intent)

    def hear(self, message: Message) -> None:
        if isinstance(message, TableView):
            self._take_table(message)
        elif isinstance(message, Update):
            self._take_update(message)
        elif isinstance(message, Lags):
            self.lags = message
            if self._session.door == "ssh" and self.you is not None:
                self.terminal_round_trip_ms = message.round_trips_ms[self.you] or 0

    def actions(self) -> list[Action]:
        if self._ended:
            return [Action(("enter",), self._show_result, _("result"), _("Enter"))]
        if self._can_take_over():
            return [Action(("enter",), self._take_over, _("take a bot's seat"), _("Enter"))]
        return []

    def menu_actions(self) -> list[Action]:
        if self.solo:
            return [] if self._ended else [self.page.bound("pause", self._pause, _("pause"))]
        return [self.page.bound("chat", lambda: self.page.open(ChatDialog()), _("chat"))]

    def facts(self, options: Sequence[str]) -> Sequence[str]:
        if self.solo:
            return options
        code, watchers = rejoin_code(self._session), len(self._table.watchers)
        rejoin = [_("rejoin {code}").format(code=code)] if code else []
        watching = [ngettext("{n} watching", "{n} watching", watchers).format(n=watchers)] if watchers else []
        return [*rejoin, self._table.code, *options, *watching]

    def seconds_left(self) -> int | None:
        return None if self._deadline is None else max(0, math.ceil(self._deadline - time.monotonic()))

    def trouble(self) -> Notice | None:
        return trouble(self._session)

    def prompt(self) -> Sequence[Line] | None:
        away = [seat.name for seat in self.seats if seat.away and not seat.covered]
        nobody = all(seat.away or seat.bot for seat in self.seats)
        if self._table.status == "playing" and away and (self._table.paused or nobody):
            return [
                [
                    Span(
                        _("Waiting for {names} to come back…").format(names=shortened(listed(away), 40)),
                        "accent",
                    )
                ]
            ]
        if self._ended and self.page.frame and (outcome := self.page.frame.outcome):
            verdict = Span(self.page.verdict(outcome) + "  ", "accent", bold=True)
            return [[verdict, *button(_("Enter"), _("result"), self._show_result)]]
        return None

    def leave(self, then: Press | None = None) -> None:
        """Asks first, if a game is in progress."""
        go = then or partial(self._session.send, intents.LeaveTable())
        if self._table.status != "playing" or self.you is None:
            go()
            return
        if self.solo:
            text = _("The game is saved. You can continue it from the menu.")
        else:
            text = _("A bot will play for you. Your seat stays yours, if you come back.")
        self.page.open(LeaveDialog(_("Leave this game?"), text, [Item(_("Stay")), Item(_("Leave"), go)]))

    def _is_current(self) -> bool:
        return self._session.table is not None and self._session.table.game_id == self._table.game_id

    def _take_table(self, table: TableView) -> None:
        self._table, self.you, self.hints = table, table.you, table.setup.hints
        self.seats = [seat for seat in table.seats if seat]

    def _take_update(self, update: Update) -> None:
        page, view = self.page, self._views(update.view)
        self._deadline = None if update.clock_ms is None else time.monotonic() + update.clock_ms / 1000
        if self._deadline and not self._ticking:
            self._ticking = True
            page.set_interval(0.5, page.redraw)
        events = self._events(update.events)
        page.present(Frame(update.position, view, events, update.recap, update.outcome, update.race))
        your_turn = view.turn == self.you and not update.outcome
        if your_turn and not self._your_turn and page.cardtable.settings.bell and kit(self.game).takes_turns:
            page.app.bell()
        self._your_turn = your_turn
        if update.outcome and not self._ended:
            page.set_timer(RESULT_DELAY_SECONDS, self._show_result)

    def _show_result(self) -> None:
        self._ended = True
        if self.page.is_active:
            self.page.open(ResultDialog(self.page))

    def _can_take_over(self) -> bool:
        return self.you is None and not self._table.setup.private and any(seat.bot for seat in self.seats)

    def _take_over(self) -> None:
        bot = next(seat.name for seat in self.seats if seat.bot)
        take = Item(_("Take {name}'s seat").format(name=bot), partial(self._session.send, intents.TakeSeat()))
        self.page.open(Choose(_("Join this game?"), "", [Item(_("Keep watching")), take]))

    def _pause(self) -> None:
        self.page.open(_PauseDialog(_("Paused"), "", [Item(_("Back to the game"))]))


class LeaveDialog(Choose):
    pass


class _PauseDialog(Choose):
    DEFAULT_CLASSES = "opaque"  # or a pause would be time to study the cards

    def actions(self) -> list[Action]:
        return [*super().actions(), self.bound("pause", self.close)]
