"""Everyone who is connected, and the tables that they can sit at."""

from cardtable.net.lobby.lobby import Lobby
from cardtable.net.lobby.people.visitor import Visitor

__all__ = ["Lobby", "Visitor"]
