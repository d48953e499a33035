"""Gobb'It's bots. `reflex.py` has the interface."""

from cardtable.bots.gobbit.human import EASY, HARD, NORMAL, HumanLike
from cardtable.bots.gobbit.random_bot import RandomBot
from cardtable.bots.gobbit.reflex import Reflex, SlapBot
from cardtable.bots.kinds import Roster

__all__ = ["ROSTER", "Reflex", "SlapBot"]

ROSTER = Roster(
    {
        "easy": lambda seed, _effort: HumanLike(EASY, seed),
        "normal": lambda seed, _effort: HumanLike(NORMAL, seed),
        "hard": lambda seed, _effort: HumanLike(HARD, seed),
        "random": lambda seed, _effort: RandomBot(seed),
    }
)
