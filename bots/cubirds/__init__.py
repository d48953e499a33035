"""The CuBirds bots. NumPy loads only when `hard` or the coach first thinks."""

from cardtable.bots.cubirds import coach
from cardtable.bots.cubirds.hint import Hint
from cardtable.bots.cubirds.levels import Easy, Hard, Normal
from cardtable.bots.cubirds.yardsticks import Aimless, Greedy, Tempo
from cardtable.bots.kinds import Coach, Roster

ROSTER = Roster(
    bots={"easy": Easy, "normal": Normal, "hard": Hard, "random": Aimless, "greedy": Greedy, "tempo": Tempo},
    thinkers=frozenset({"hard"}),
    coach=Coach(coach.hint, coach.judge, Hint),
)
