"""Each game in lines. One that is not listed is still played, by numbered moves."""

from typing import Any

from cardtable.tui.plain.games.cubirds import PlainCuBirds
from cardtable.tui.plain.games.game import PlainGame
from cardtable.tui.plain.games.gobbit import PlainGobbit

_GAMES: dict[str, type[PlainGame[Any, Any]]] = {
    "cubirds": PlainCuBirds,
    "gobbit": PlainGobbit,
}


def plain_game(name: str) -> type[PlainGame[Any, Any]]:
    return _GAMES.get(name, PlainGame)
