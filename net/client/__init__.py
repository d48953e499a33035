"""The app's end of a line to a host. Nothing here needs POSIX."""

from cardtable.net.client.lan import DEFAULT_PORT, connect
from cardtable.net.client.line import ConnectError

__all__ = ["DEFAULT_PORT", "ConnectError", "connect"]
