"""Computer players: a seat's view in, a move out."""

from collections import UserDict
from collections.abc import MutableMapping
from importlib import import_module
from typing import Any

from cardtable.bots.kinds import Roster


class _Rosters(UserDict[str, Any]):
    """An entry may name the module that holds a `ROSTER`, which then loads when it is first wanted."""

    def __getitem__(self, game: str) -> Any:
        if isinstance(module := self.data[game], str):
            self.data[game] = import_module(module).ROSTER
        return self.data[game]


ROSTERS: MutableMapping[str, Roster] = _Rosters(
    cubirds="cardtable.bots.cubirds",
    gobbit="cardtable.bots.gobbit",
)
