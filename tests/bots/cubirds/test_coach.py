from itertools import islice

import pytest

from bench.reasons import audit
from cardtable.bots.cubirds.coach import hint, judge
from cardtable.bots.cubirds.hint import Contrast
from cardtable.rules.cubirds import CUBIRDS, Flock, Lay, view_of
from cardtable.rules.cubirds.cards import Species
from tests.bots.cubirds.positions import decisions, position

ABOUT_TO_WIN = position("OOOR W", collections="FTDPMW FTDPMW", phase="flock")


def test_a_hinted_move_is_never_called_a_clear_mistake():
    phases = set()
    for number, (state, history, *_) in enumerate(islice(decisions(["normal"] * 2, "all", 0), 12)):
        view = view_of(state, state.turn)
        move = CUBIRDS.read_move(hint(view, history, number, 0.0).move)
        judged = judge(view, history, move, number + 100, 0.0)
        assert judged.best_chance - judged.played_chance < 0.05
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
    assert judged.reason.contrast == Contrast(
        "wins", {"lay": "owl", "row": 0, "side": "left"}, Species.OWL, 3
    )


def test_a_review_sets_the_better_move_against_the_one_played():
    blamed = 0
    for number, (state, history, move, _) in enumerate(islice(decisions(["random"] * 2, "all", 1), 14)):
        judged = judge(view_of(state, state.turn), history, move, number, 0.0)
        assert (judged.reason is None) == (CUBIRDS.read_move(judged.best_move) == move)
        if judged.reason:
            blamed += 1
            assert judged.reason.move == judged.best_move
            assert CUBIRDS.read_move(judged.reason.contrast.other) == move
            assert audit(judged.reason, state, history, 48).true
    assert blamed >= 4


def test_chances_follow_the_collections():
    def chance(collections):
        state = position("ORWMDP ORWMDP", collections=collections)
        return judge(view_of(state, 0), [], Lay(Species.DUCK, 0, "right"), 0, 1.0).best_chance

    assert chance("W FTTDDPW") < 0.35 < chance("W W") < 0.7 < chance("FTTDDPW W")
