"""Computer players: a seat's view in, a move out."""

from cardtable.bots import cubirds, gobbit
from cardtable.bots.kinds import Roster

ROSTERS: dict[str, Roster] = {
    "cubirds": cubirds.ROSTER,
    "gobbit": gobbit.ROSTER,
}
