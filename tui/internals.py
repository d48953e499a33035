"""Everything that leans on Textual's internals. Its version is pinned for this file's sake."""

import asyncio
import logging
import sys
from typing import TYPE_CHECKING, Any, NoReturn

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message
from textual.worker import WorkerFailed

from cardtable.net.clock import Alarm
from cardtable.tui.terminal import ENTER, LEAVE, Terminal
from cardtable.tui.terminal.keyboard import Keyboard, Stroke

if TYPE_CHECKING:
    from rich.console import RenderableType

log = logging.getLogger("cardtable.app")
log.addHandler(logging.NullHandler())  # or Python would print a crash's traceback to the player

_ASK_CURSOR = "\x1b[6n"

# Textual reads these from the environment on import. They write files, press keys or print.
vars(constants).update(DEBUG=False, LOG_FILE=None, PRESS="", SCREENSHOT_DELAY=-1, SHOW_RETURN=False)

_shift_mouse_event = events.MouseEvent._apply_offset


def _shift_keeping_time(self: events.MouseEvent, x: int, y: int) -> events.MouseEvent:
    shifted = _shift_mouse_event(self, x, y)
    shifted.time = self.time
    return shifted


# A widget gets a copy of each mouse event, which Textual would stamp with the time of copying.
events.MouseEvent._apply_offset = _shift_keeping_time  # type: ignore[method-assign]


class GuardedApp(App[str | None]):
    """An app that a stranger may drive: it reaches nothing on the machine, and shows nothing in a crash.

    Its return value is a line to print once the terminal is restored.
    """

    ENABLE_COMMAND_PALETTE = False

    def crash_line(self) -> str:
        return "cardtable stopped on a fault of its own."

    def ask_cursor(self) -> None:
        """The terminal answers with a CursorPosition event, once it has shown all that came before."""
        if isinstance(self._driver, TerminalDriver):
            self._driver.keyboard.expect_answer()
        if self._driver:
            self._driver.write(_ASK_CURSOR)
            self._driver.flush()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from cardtable.tui.terminal.local import LocalTerminal

        return driver_for(LocalTerminal())

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        pass

    def action_screenshot(self, filename: str | None = None, path: str | None = None) -> None:
        pass

    def action_suspend_process(self) -> None:
        pass

    def save_screenshot(self, *args: object, **kwargs: object) -> NoReturn:
        raise PermissionError("the app saves no screenshots")

    def _deliver_binary(self, *args: object, **kwargs: object) -> NoReturn:
        raise PermissionError("the app delivers no files")

    async def _init_devtools(self) -> None:
        self.devtools = self._devtools_redirector = None

    def panic(self, *renderables: "RenderableType") -> None:
        self._return_code, self._return_value = 1, self.crash_line()
        self._close_messages_no_wait()

    def _handle_exception(self, error: Exception) -> None:
        if self._exception is None:
            self._exception = error  # which `run_test` raises
            self._exception_event.set()
            log.error("the app crashed", exc_info=error.error if isinstance(error, WorkerFailed) else error)
        self.panic()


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
