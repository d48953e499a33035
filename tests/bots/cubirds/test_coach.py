from itertools import islice

import pytest

from cardtable.bots.cubirds.coach import hint, judge
from cardtable.rules.cubirds import CUBIRDS, Flock, Lay, view_of
from cardtable.rules.cubirds.cards import Species
from tests.bots.cubirds.positions import decisions, position

ABOUT_TO_WIN = position("OOOR W", collections="FTDPMW FTDPMW", phase="flock")


def test_the_hint_is_the_move_that_hard_plays_and_is_never_blamed():
    phases = set()
    for number, (state, history, move, _) in enumerate(islice(decisions(["hard"] * 2, "all", 0, 1.0), 16)):
        view = view_of(state, state.turn)
        assert CUBIRDS.read_move(hint(view, history, number, 1.0).move) == move
        judged = judge(view, history, move, number + 100, 1.0)
        assert judged.best_chance == judged.played_chance
        assert CUBIRDS.read_move(judged.best_move) == move
        phases.add(state.phase)
    assert phases == {"lay", "draw", "flock"}


def test_a_winning_move_is_certain():
    judged = judge(view_of(ABOUT_TO_WIN, 0), [], Flock(Species.OWL), 0, 1.0)
    assert (judged.played_chance, judged.best_chance) == (1, 1)


@pytest.mark.parametrize("effort", [0.0, 1.0])
def test_breaking_up_a_winning_flock_is_costly(effort):
    state = position("OOOR WWMMDDPP", collections="FTDPMW FTDPMW", lay="all")
    judged = judge(view_of(state, 0), [], Lay(Species.OWL, 0, "left"), 0, effort)
    assert judged.played_chance < 0.6 < judged.best_chance == 1
    assert judged.best_move["lay"] == "robin"


def test_chances_follow_the_collections():
    def chance(collections):
        state = position("ORWMDP ORWMDP", collections=collections)
        return judge(view_of(state, 0), [], Lay(Species.DUCK, 0, "right"), 0, 1.0).best_chance

    assert chance("W FTTDDPW") < 0.35 < chance("W W") < 0.7 < chance("FTTDDPW W")
