"""Everything that leans on Textual's internals. Its version is pinned for this file's sake."""

import asyncio
import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from rich.color import ColorSystem
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual import constants, events, strip
from textual._compositor import Compositor, CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.worker import WorkerFailed

from cardtable.net.clock import Alarm
from cardtable.tui.terminal import ENTER, LEAVE, Terminal
from cardtable.tui.terminal.keyboard import Keyboard, Stroke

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


def _styled(style: Style | None, text: str, color_system: ColorSystem) -> str:
    codes = Strip.render_ansi(style, color_system) if style else ""
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


# Textual's own keeps a style's codes at the first colour depth that it met, and writes links.
Strip.render_style = staticmethod(_styled)  # type: ignore[method-assign]


class _Forgetful(dict[object, object]):
    def __setitem__(self, key: object, value: object) -> None:
        pass


# Each Strip makes itself seven caches, which seldom hit here and cost an SSH visitor megabytes.
_no_cache = _Forgetful()
vars(strip)["FIFOCache"] = lambda size: _no_cache

_parse_rules = Stylesheet._parse_rules
_parsed: LRUCache[object, list[RuleSet]] = LRUCache(256)


def _parse_rules_once(self: Stylesheet, *source: Any, **options: Any) -> list[RuleSet]:
    key = (source, *options.items(), *self._variables.items())
    if key not in _parsed:
        _parsed[key] = _parse_rules(self, *source, **options)
    return _parsed[key]


# Textual parses its CSS for each app. This way an SSH visitor inherits what the forkserver parsed.
Stylesheet._parse_rules = _parse_rules_once  # type: ignore[method-assign]

Patch = tuple[int, int, list[Segment]]  # a column and a line of a widget, and what starts there


class Patchable:
    """A widget that can give just the cells of a region. Textual alone would redo whole lines."""

    def patches(self, region: Region, size: Size) -> Iterable[Patch] | None:
        """None if it has nothing painted at that size."""
        raise NotImplementedError


class _PatchUpdate(CompositorUpdate):
    def __init__(self, patches: list[Patch]) -> None:
        self._patches = patches

    def render_segments(self, console: Console) -> str:
        depth = console._color_system or ColorSystem.TRUECOLOR
        parts = []
        for x, y, segments in self._patches:
            parts.append(f"\x1b[{y + 1};{x + 1}H")
            parts += [_styled(style, text, depth) for text, style, _ in segments]
        return "".join(parts)


_render_partial_update = Compositor.render_partial_update


def _render_patches(self: Compositor) -> CompositorUpdate | None:
    """Falls back on Textual unless each dirty region is all in one Patchable, with nothing over it."""
    placed = [
        (widget, whole, whole.intersection(clip)) for widget, (whole, clip) in self.visible_widgets.items()
    ]
    patches: list[Patch] = []
    for dirty in self._dirty_regions:
        left, top, width, height = dirty
        right, bottom = left + width, top + height
        found = None
        for widget, whole, shown in placed:  # front to back
            x, y, columns, lines = shown
            if y < bottom and top < y + lines and x < right and left < x + columns:
                if isinstance(widget, Patchable) and shown.contains_region(dirty):
                    found = widget.patches(Region(left - whole.x, top - whole.y, width, height), whole.size)
                break
        if found is None:
            return _render_partial_update(self)
        patches += [(x + whole.x, y + whole.y, segments) for x, y, segments in found]
    self._dirty_regions.clear()
    return _PatchUpdate(patches) if patches else None


Compositor.render_partial_update = _render_patches  # type: ignore[method-assign, assignment]


class GuardedApp(App[str | None]):
    """An app that a stranger may drive: it reaches nothing on the machine, and shows nothing in a crash.

    Its return value is a line to print once the terminal is restored.
    """

    ENABLE_COMMAND_PALETTE = False

    def crash_line(self) -> str:
        return "cardtable stopped on a fault of its own."

    @contextmanager
    def painting_now(self, screen: Screen[Any], widgets: Iterable[Widget]) -> Iterator[None]:
        """Paints these widgets at once. What the block writes follows them, in the same write."""
        driver, pieces = self._driver, list[str]()
        assert driver
        vars(driver)["write"] = pieces.append
        try:
            screen._compositor.update_widgets(set(widgets))
            screen._compositor_refresh()
            yield
        finally:
            del vars(driver)["write"]
            driver.write("".join(pieces))
            driver.flush()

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

    def _set_pointer_shape(self, shape: str) -> None:
        """The Linux console and older terminals would print the request."""

    async def _init_devtools(self) -> None:
        self.devtools = self._devtools_redirector = None

    def panic(self, *renderables: RenderableType) -> None:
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
