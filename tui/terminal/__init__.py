"""A terminal as the app's driver sees it, whether it is this process's own or across an ssh link."""

import sys
import time
from collections.abc import Callable
from typing import Protocol

# The clock of every event's `time`. Textual's is perf_counter on Windows, where monotonic is coarse.
now = time.perf_counter if sys.platform == "win32" else time.monotonic

ASK_CURSOR = "\x1b[6n"
SHOW_CURSOR, HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"
_CLEAR = "\x1b[0m\x1b[H\x1b[2J"
SAVE_TITLE, RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"
_REPORTS = (1000, 1002, 1004, 1006, 2004)  # clicks, drags, focus, clicks in SGR form, and marked pastes
_REPORT, _STOP_REPORTING = ("".join(f"\x1b[?{mode}{switch}" for mode in _REPORTS) for switch in "hl")
# The alternate screen, no cursor and no wrapping.
ENTER = f"\x1b[?1049h{SAVE_TITLE}{_CLEAR}{HIDE_CURSOR}\x1b[?7l{_REPORT}"
# Clearing first leaves a terminal with no alternate screen tidy too.
LEAVE = f"{_STOP_REPORTING}{RESTORE_TITLE}\x1b[?7h{_CLEAR}\x1b[?1049l{SHOW_CURSOR}"


class Terminal(Protocol):
    @property
    def size(self) -> tuple[int, int]:
        """Columns and lines."""

    def attach(
        self, typed: Callable[[bytes, float], None], resized: Callable[[], None], ended: Callable[[], None]
    ) -> None:
        """Start reporting. `typed` gets raw bytes, and the `now()` at which they arrived.

        `resized` with no change of size means that the screen has been wiped.
        """

    def write(self, data: bytes) -> None: ...

    def detach(self) -> None: ...
