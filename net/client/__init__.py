"""The player's end of a line to a host. Nothing here needs POSIX, or a screen."""

from importlib import import_module
from typing import TYPE_CHECKING

from cardtable.net.client.session import Session, SessionEndedError

__all__ = ["DEFAULT_PORT", "ConnectError", "Session", "SessionEndedError", "connect"]

if TYPE_CHECKING:
    from cardtable.net.client.lan import DEFAULT_PORT, connect
    from cardtable.net.client.line import ConnectError
else:

    def __getattr__(name: str) -> object:
        """What dials a host loads when it is first wanted, since solo play does without."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("cardtable.net.client.lan"), name)
