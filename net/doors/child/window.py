"""What a door must offer, for a visitor's app to run behind it."""

from collections.abc import Callable
from typing import Protocol

from cardtable.net.link import Door
from cardtable.net.protocol.messages import Farewell


class RemoteWindow(Protocol):
    """A visitor's terminal, as their door presents it."""

    @property
    def door(self) -> Door: ...

    @property
    def address(self) -> str: ...

    @property
    def identity(self) -> str | None: ...

    @property
    def size(self) -> tuple[int, int]:
        """Columns and lines, or 0 for what is not known."""

    @property
    def unsent_bytes(self) -> int: ...

    def write(self, data: bytes) -> None: ...

    def ping(self, answered: Callable[[float], None]) -> None:
        """Goes behind all that was written. `answered` gets the loop's time at which the answer arrived."""

    def close(self, status: int, reason: Farewell | None) -> None:
        """There is no reason if the visitor left of their own accord."""
