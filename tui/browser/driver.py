"""The driver for a page, which also reports touches: `CSI 7448 ; NUMBER [; COLUMN ; LINE] x`.

Where there is something to slap, it puts `CSI 7448 ; MILLISECONDS y` before each input: see `SinceAnswer`.
"""

import re

from textual import events
from textual.geometry import Offset

from cardtable.tui.browser.sized_text import with_sizes
from cardtable.tui.terminal.driver import TerminalDriver
from cardtable.tui.terminal.keyboard import Stroke

BACK = 0  # the number of the browser's own button

_TOUCH = re.compile(r"\x1b\[7448;(\d+)(?:;(\d+);(\d+))?x")
_SINCE_ANSWER = re.compile(r"\x1b\[7448;(\d+)y")


class Touch(events.InputEvent):
    """Of a button, by its number, or of a place in the scene with that number."""

    def __init__(self, number: int, place: Offset | None = None) -> None:
        super().__init__()
        self.number, self.place = number, place


class SinceAnswer(events.InputEvent):
    """How long after its last cursor answer the page sent the input that comes with this."""

    def __init__(self, ms: int) -> None:
        super().__init__()
        self.ms = ms


def typed_for(number: int) -> str:
    return f"\x1b[7448;{number}x"


class PageDriver(TerminalDriver):
    def spelled(self, output: str) -> str:
        return with_sizes(output)

    def event_for(self, stroke: Stroke) -> events.Event | None:
        if not stroke.pasted and (since := _SINCE_ANSWER.fullmatch(stroke.text)):
            return SinceAnswer(int(since[1]))
        if stroke.pasted or not (touch := _TOUCH.fullmatch(stroke.text)):
            return super().event_for(stroke)
        return Touch(int(touch[1]), Offset(int(touch[2]) - 1, int(touch[3]) - 1) if touch[2] else None)
