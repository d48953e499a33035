"""A record, stepped forward and back on the real table."""

from collections.abc import Sequence
from functools import partial

from textual.timer import Timer

from cardtable.net.protocol.messages import SeatView
from cardtable.net.text import MAX_NAME_CHARS, plain
from cardtable.rules.record import Record, game_of, replay
from cardtable.tui.games import kit
from cardtable.tui.play.feed import Feed, Frame
from cardtable.tui.play.screen import LOG_KEPT
from cardtable.tui.widgets.bars import Action
from cardtable.tui.widgets.spans import Line, Span
from cardtable.tui.words import _

STEP_SECONDS = 1.0
LEAP = 10


class ReplayFeed(Feed):
    def __init__(self, record: Record, at: int = 0) -> None:
        """Raises RecordError if the record does not play."""
        self._steps = list(replay(record))
        self._rules = game_of(record)
        self.game = record.game
        self.seats = [SeatView(plain(name)[:MAX_NAME_CHARS] or "?") for name in record.players]
        self._at = at
        self._player: Timer | None = None

    def start(self) -> None:
        self._go(self._at)

    def actions(self) -> list[Action]:
        at, last = self._at, len(self._steps) - 1
        return [
            Action(("left",), partial(self._jump, at - 1), _("back"), "←"),
            Action(("right", "enter"), partial(self._jump, at + 1), _("next"), "→"),
            Action(("space",), self._toggle, _("pause") if self._player else _("play"), _("Space")),
            Action(("up", "pageup"), partial(self._jump, at - LEAP), f"-{LEAP}", "↑"),
            Action(("down", "pagedown"), partial(self._jump, at + LEAP), f"+{LEAP}", "↓"),
            Action(("home",), partial(self._jump, 0)),
            Action(("end",), partial(self._jump, last)),
            self.page.escape(self.leave, _("close")),
        ]

    def facts(self, options: Sequence[str]) -> Sequence[str]:
        return [_("replay"), *options]

    def prompt(self) -> Sequence[Line]:
        state = self._steps[self._at].state
        if outcome := self._rules.outcome(state):
            news = self.page.verdict(outcome)
        else:
            news = _("{name} to play").format(name=self.page.name_of(self._rules.to_move(state)))
        count = _("Move {n} of {total}").format(n=self._at, total=len(self._steps) - 1)
        return [[Span(count, "accent", bold=True), Span(f" · {news}")]]

    def _jump(self, to: int) -> None:
        if self._player:
            self._toggle()
        self._go(to)

    def _toggle(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None
        else:
            self._player = self.page.set_interval(STEP_SECONDS, self._tick)

    def _tick(self) -> None:
        if self._at + 2 >= len(self._steps):
            self._toggle()
        self._go(self._at + 1)

    def _go(self, to: int) -> None:
        to = max(0, min(to, len(self._steps) - 1))
        onward, self._at = to == self._at + 1, to
        steps = self._steps[to if onward else max(0, to - LOG_KEPT) : to + 1]
        state = self._steps[to].state
        # The hand on show is that of whoever is to play.
        view = self._rules.view(state, self._rules.to_move(state) if kit(self.game).takes_turns else None)
        events = [event for step in steps for event in step.events]
        self.page.present(Frame(to, view, events, not onward, self._rules.outcome(state)))
