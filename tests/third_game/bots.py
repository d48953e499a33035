"""Its bots. `hard` thinks in a worker process."""

from cardtable.bots.kinds import Roster


class Shedder:
    def __init__(self, most: int) -> None:
        self._most = most

    def choose(self, view, history):
        moves = [move for move in view.legal_moves() if len(move.cards) <= self._most]
        return max(moves, key=lambda move: len(move.cards))


ROSTER = Roster(
    bots={
        "easy": lambda _seed, _effort: Shedder(1),
        "normal": lambda _seed, _effort: Shedder(2),
        "hard": lambda _seed, _effort: Shedder(4),
    },
    thinkers=frozenset({"hard"}),
)
