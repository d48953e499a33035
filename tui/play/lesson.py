"""A tutorial: prepared records played on the real table, with the player making their own seat's moves."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from textual.timer import Timer

from cardtable.net.protocol.intents import GameIntent, SetAutoFlip
from cardtable.net.protocol.messages import RaceView, SeatView
from cardtable.rules.game import convert
from cardtable.rules.record import Record, game_of, replay
from cardtable.tui.pages.new_table import NewTableDialog
from cardtable.tui.play.feed import Feed, Frame
from cardtable.tui.widgets.bars import Action
from cardtable.tui.widgets.spans import Line, Span, button
from cardtable.tui.words import _

WATCH_SECONDS = 1.3
EASING_SECONDS = 0.5  # added to the clock after each miss, so that anyone gets through


class Step(NamedTuple):
    text: str
    watch: int = 0  # moves of the record that play by themselves first
    yours: bool = False  # then the player makes the next; otherwise they press Enter
    seconds: float | None = None  # to make it in, or the step starts again
    next_record: bool = False


class Lesson(NamedTuple):
    records: Path  # a JSON list of them
    steps: Sequence[Step]
    # Given the view, what the player did and the record's move: the move to play, or why not.
    attempt: Callable[[Any, GameIntent, Any], Any]


class LessonFeed(Feed):
    you = 0
    has_coach = True

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._records = iter(convert(json.loads(lesson.records.read_text(encoding="utf-8")), list[Record]))
        self._load()
        self._number = self._first_move = self._beat = self._misses = 0
        self._timer: Timer | None = None

    @property
    def step(self) -> Step:
        return self._lesson.steps[self._number]

    @property
    def watching(self) -> bool:
        return self._at < self._first_move + self.step.watch

    @property
    def takes_moves(self) -> bool:
        return self.step.yours

    def start(self) -> None:
        self._begin()

    def attend(self) -> None:
        if self._timer:
            (self._timer.resume if self.page.is_active else self._timer.pause)()

    def send(self, intent: GameIntent) -> None:
        if isinstance(intent, SetAutoFlip):
            return
        if self.watching or not self.step.yours:
            self.page.tell(_("Not yet: watch the table.") if self.watching else _("Press Enter to go on."))
            return
        state = self._moves[self._at].state
        move = self._lesson.attempt(self._rules.view(state, self.you), intent, self._moves[self._at + 1].move)
        if isinstance(move, str):
            self.page.tell(move)
        else:
            self._at += 1
            self._present(self._rules.apply(state, move)[1])
            self._go_on()

    def actions(self) -> list[Action]:
        if self.step.yours or self.watching:
            return []
        return [Action(("enter",), self._go_on, self._onward_label(), _("Enter"))]

    def facts(self, options: Sequence[str]) -> Sequence[str]:
        return [_("tutorial"), *options]

    def prompt(self) -> Sequence[Line] | None:
        return [button(_("Enter"), self._onward_label(), self._go_on)] if self.actions() else None

    def coaching(self) -> Line:
        return [Span(f"{self._number + 1}/{len(self._lesson.steps)}  ", "faint"), Span(self.step.text)]

    def _onward_label(self) -> str:
        return _("finish") if self._number + 1 == len(self._lesson.steps) else _("go on")

    def _load(self) -> None:
        record = next(self._records)
        self.game, self._rules = record.game, game_of(record)
        self.seats = [SeatView(name) for name in record.players]
        self._moves, self._at = list(replay(record)), 0

    def _go_on(self) -> None:
        self._after(None)
        if self._number + 1 == len(self._lesson.steps):
            self.leave()
            self.page.open(NewTableDialog(self.game))
            return
        self._number += 1
        if self.step.next_record:
            self._load()
        self._first_move = self._at
        self._begin()

    def _begin(self) -> None:
        if self._at == 0:
            self._present((), recap=True)
        self._wait()
        self.page.redraw()

    def _wait(self) -> None:
        if self.watching:
            self._after(WATCH_SECONDS, self._play_by_itself)
        elif self.step.seconds:
            self._after(self.step.seconds + self._misses * EASING_SECONDS, self._too_slow)

    def _play_by_itself(self) -> None:
        self._at += 1
        self._present(self._moves[self._at].events)
        self._wait()

    def _too_slow(self) -> None:
        self._misses += 1
        self._at = self._first_move
        self._present((), recap=True)
        self.page.tell(_("Too slow! Once more."))
        self._wait()

    def _after(self, seconds: float | None, then: Callable[[], None] | None = None) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.page.set_timer(seconds, then) if seconds else None

    def _present(self, events: Sequence[Any], recap: bool = False) -> None:
        state = self._moves[self._at].state
        self._beat += 1
        self.page.notice = None
        self.seats = [SeatView(self.page.session.name), *self.seats[1:]]
        view, outcome = self._rules.view(state, self.you), self._rules.outcome(state)
        self.page.present(Frame(self._at, view, events, recap, outcome, RaceView(self._beat)))
