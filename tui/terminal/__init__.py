"""A terminal as the app's driver sees it, whether it is this process's own or across an ssh link."""

from collections.abc import Callable
from typing import Protocol

_CLEAR = "\x1b[0m\x1b[H\x1b[2J"
# The alternate screen, no cursor, no wrapping, clicks and drags in SGR form, and marked pastes.
ENTER = f"\x1b[?1049h{_CLEAR}\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h"
# Clearing first leaves a terminal with no alternate screen tidy too.
LEAVE = f"\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?7h{_CLEAR}\x1b[?1049l\x1b[?25h"


class Terminal(Protocol):
    @property
    def size(self) -> tuple[int, int]:
        """Columns and lines."""

    def attach(
        self, typed: Callable[[bytes, float], None], resized: Callable[[], None], ended: Callable[[], None]
    ) -> None:
        """Start reporting. `typed` gets raw bytes, and the `time.monotonic()` at which they arrived."""

    def write(self, data: bytes) -> None: ...

    def detach(self) -> None: ...
