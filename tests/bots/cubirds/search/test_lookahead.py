import pytest

from cardtable.bots.cubirds.search.lookahead import Lookahead
from cardtable.rules.cubirds import view_of
from tests.bots.cubirds.positions import decisions


@pytest.mark.parametrize("lay", ["one", "all"])
def test_another_round_expects_the_same_and_settles_more(lay):
    gaps, spreads = [], []
    for state, history, move, _ in list(decisions(["normal"] * 2, lay, seed=4))[2:20:3]:
        lookahead = Lookahead(view_of(state, state.turn), history, 0)
        near, far = (lookahead.play_out([move], 150, end).chances for end in ("weighed", "another round"))
        gaps.append(far.mean() - near.mean())
        spreads.append(far.std() - near.std())
    assert abs(sum(gaps)) / len(gaps) < 0.03
    assert sum(spreads) / len(spreads) > 0.02
