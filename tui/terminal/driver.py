"""A Textual driver for a Terminal. It leans on Textual's internals."""

import asyncio
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from cardtable.net.clock import Alarm
from cardtable.tui.terminal import ENTER, LEAVE, Terminal
from cardtable.tui.terminal.keyboard import Keyboard, Stroke


class TerminalDriver(Driver):
    """No threads, no polling and no queries. Each event's `time` is when its bytes arrived."""

    terminal: Terminal

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.keyboard = Keyboard()
        self._parser = XTermParser()
        self._wait = Alarm(asyncio.get_running_loop())
        self._attached = False

    def start_application_mode(self) -> None:
        self.terminal.attach(self._typed, self._resized, self._app.exit)
        self._attached = True
        self.write(ENTER)
        self._resized()

    def write(self, data: str) -> None:
        if self._attached:
            self.terminal.write(data.encode(errors="replace"))

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def disable_input(self) -> None:
        self._wait.cancel()

    def stop_application_mode(self) -> None:
        self.write(LEAVE)
        self._attached = False
        self.terminal.detach()

    def _resized(self) -> None:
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
            for event in self._parse(stroke):
                # Anything else was not asked for, such as a window size sent in-band.
                if isinstance(event, events.Key | events.MouseEvent | events.CursorPosition | events.Paste):
                    event.time = stroke.time
                    self.process_message(event)

    def _parse(self, stroke: Stroke) -> list[Message]:
        if stroke.pasted:
            return [events.Paste(stroke.text)]
        if stroke.text == "\x1b":
            return [events.Key("escape", "\x1b")]
        try:
            parsed = list(self._parser.feed(stroke.text))
        except (ValueError, ArithmeticError):  # such as a key code past the end of Unicode
            parsed = []
        # Left as it is, the parser would spell out a sequence that it does not know as keys.
        if not parsed or self._parser.terminal_size:
            self._parser = XTermParser()
        return parsed


def driver_for(terminal: Terminal) -> type[Driver]:
    return type("TerminalDriver", (TerminalDriver,), {"terminal": terminal})
