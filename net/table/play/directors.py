"""Which director each game has. A game of turns needs no entry."""

from cardtable.net.table.play.director import Director
from cardtable.net.table.play.racing import RaceDirector
from cardtable.net.table.play.turns import TurnDirector

DIRECTORS: dict[str, type[Director]] = {"gobbit": RaceDirector}


def director_of(game: str) -> type[Director]:
    return DIRECTORS.get(game, TurnDirector)
