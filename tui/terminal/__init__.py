"""A terminal as the app's driver sees it, whether it is this process's own or across an ssh link."""

from collections.abc import Callable
from typing import Protocol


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
