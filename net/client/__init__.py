"""The player's end of a line to a host. Nothing here needs POSIX, or a screen."""

from cardtable.net.client.lan import connect
from cardtable.net.client.line import ConnectError
from cardtable.net.client.route import DEFAULT_PORT
from cardtable.net.client.session import Session, SessionEndedError

__all__ = ["DEFAULT_PORT", "ConnectError", "Session", "SessionEndedError", "connect"]
