"""The games and their records: pure, with no I/O and no clock."""

from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.game import AnyGame
from cardtable.rules.gobbit import GOBBIT

GAMES: dict[str, AnyGame] = {
    CUBIRDS.name: CUBIRDS,
    GOBBIT.name: GOBBIT,
}
