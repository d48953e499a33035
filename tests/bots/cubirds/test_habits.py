import pytest

from cardtable.bots.cubirds.habits import casual_chances
from cardtable.bots.cubirds.memory import rewound
from cardtable.rules.cubirds import Lay, view_of
from cardtable.rules.cubirds.events import Laid
from tests.bots.cubirds.positions import decisions


@pytest.mark.parametrize("lay", ["one", "all"])
def test_the_rows_before_each_lay_follow_from_the_events(lay):
    game = list(decisions(["normal", "random"], lay, seed=1))
    state, history, *_ = game[-1]
    found = [rows for event, rows in rewound(view_of(state, 0), history) if isinstance(event, Laid)]
    assert found[::-1] == [before.rows for before, _, move, _ in game[:-1] if isinstance(move, Lay)]


@pytest.mark.parametrize("seed", range(4))
def test_casual_rivals_are_told_from_careful_ones(seed):
    def chances(rival):
        *_, (state, history, _, _) = decisions([rival] * 4, "all", seed)
        return casual_chances(view_of(state, state.turn), history)[1:]

    assert min(chances("greedy")) > 0.9 and max(chances("normal")) < 0.2
