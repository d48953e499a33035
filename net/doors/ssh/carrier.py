"""What a session needs of its SSH connection."""

from collections.abc import Callable
from typing import Protocol

from cardtable.net.doors.ssh.login import Login


class Carrier(Protocol):
    """The connection that a session travels on, perhaps with others."""

    address: str
    login: Login

    @property
    def arrived(self) -> float:
        """When the bytes that are being handled reached this machine."""

    @property
    def unsent_bytes(self) -> int: ...

    def ping(self, answered: Callable[[float], None]) -> None: ...

    def sessions_changed(self) -> None: ...
