"""A Textual driver for a Terminal. It leans on Textual's internals."""

import asyncio
from typing import Any, Literal

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from cardtable.net.clock import Alarm
from cardtable.tui.terminal import ASK_CURSOR, ENTER, LEAVE, SHOW_CURSOR, Terminal
from cardtable.tui.terminal.key_events import KeyEvents
from cardtable.tui.terminal.keyboard import Stroke, StrokeParser
from cardtable.tui.terminal.shown import shown_by

_FOCUS_REPORTS = {"\x1b[I": events.AppFocus, "\x1b[O": events.AppBlur}

_shift_mouse_event = events.MouseEvent._apply_offset

_SAMPLE = "─▀●"  # characters whose width Unicode leaves open
_LINE = 1  # from 0; the app parks its cursor elsewhere
# Concealed, and erased in the same write.
WIDTH_QUERY = f"\x1b[{_LINE + 1};1H\x1b[0;8m{_SAMPLE}{ASK_CURSOR}\x1b[0m\x1b[1K\x1b[H"


class DisplayChanged(Message):
    """The terminal can show less than its environment promised: no more than this `Charset`."""

    def __init__(self, charset: Literal["narrow", "ascii"]) -> None:
        super().__init__()
        self.charset = charset


def is_width_answer(answer: events.CursorPosition) -> bool:
    return answer.y == _LINE and len(_SAMPLE) <= answer.x <= len(_SAMPLE.encode())


def change_shown_by(answer: events.CursorPosition) -> DisplayChanged | None:
    if not is_width_answer(answer) or answer.x == len(_SAMPLE):
        return None
    # Past two cells each, it is drawing their bytes: it does not read UTF-8.
    return DisplayChanged("narrow" if answer.x <= 2 * len(_SAMPLE) else "ascii")


def _shift_keeping_time(self: events.MouseEvent, x: int, y: int) -> events.MouseEvent:
    shifted = _shift_mouse_event(self, x, y)
    shifted.time = self.time
    return shifted


# A widget gets a copy of each mouse event, which Textual would stamp with the time of copying.
events.MouseEvent._apply_offset = _shift_keeping_time  # type: ignore[method-assign]


class TerminalDriver(Driver):
    """No threads and no polling. Each event's `time` is when its bytes arrived."""

    terminal: Terminal

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.keyboard = StrokeParser()
        self.cursor_shown = False
        self._events = KeyEvents()
        self._width_owed = False
        self._wait = Alarm(asyncio.get_running_loop())
        self._attached = False

    def start_application_mode(self) -> None:
        self.terminal.attach(self._typed, self._resized, self._app.exit)
        self._attached = True
        self.write(ENTER)
        self._send_size()

    def ask_widths(self) -> None:
        self._width_owed = True
        self.keyboard.expect_answer()
        self.write(WIDTH_QUERY)
        shown_by(self._app.console).lines.pop(_LINE, None)

    def write(self, data: str) -> None:
        if self._attached:
            self.terminal.write(self.spelled(data).encode(errors="replace"))

    def spelled(self, output: str) -> str:
        return output

    def event_for(self, stroke: Stroke) -> events.Event | None:
        return self._events.of(stroke)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def disable_input(self) -> None:
        self._wait.cancel()

    def stop_application_mode(self) -> None:
        self.write(LEAVE)
        self._attached = False
        self.terminal.detach()

    def _resized(self) -> None:
        if self._attached:
            self._send_size()
            if self.cursor_shown:
                self.write(SHOW_CURSOR)
            shown_by(self._app.console).forget()  # it may also be back from the background, or a new page
            self._app.call_later(lambda: self._app.screen.refresh())

    def _send_size(self) -> None:
        self._size = self.terminal.size
        self.send_message(events.Resize(Size(*self._size), Size(*self._size)))

    def _typed(self, data: bytes, time: float) -> None:
        self._deliver(self.keyboard.feed(data, time))
        if (patience := self.keyboard.patience) is None:
            self._wait.cancel()
        else:
            self._wait.set(patience, lambda: self._deliver(self.keyboard.give_up()))

    def _deliver(self, strokes: list[Stroke]) -> None:
        for stroke in strokes:
            if report := _FOCUS_REPORTS.get(stroke.text):
                self.send_message(report())
                continue
            event = self.event_for(stroke)
            if event and not (isinstance(event, events.CursorPosition) and self._took_width(event)):
                event.time = stroke.time
                self.process_message(event)

    def _took_width(self, answer: events.CursorPosition) -> bool:
        """That answer is known by its place, so the stopwatch gets neither it nor one too few."""
        if not self._width_owed or (self.keyboard.answers_owed and not is_width_answer(answer)):
            return False
        self._width_owed = False
        if change := change_shown_by(answer):
            self.send_message(change)
        return True


def driver_for(terminal: Terminal, kind: type[TerminalDriver] = TerminalDriver) -> type[Driver]:
    return type(kind.__name__, (kind,), {"terminal": terminal})
