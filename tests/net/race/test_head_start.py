import pytest

from cardtable.rules.gobbit.moves import Flip
from tests.net.race.arranged import Arranged, showing


@pytest.mark.parametrize("head_start", [150, 1000])
@pytest.mark.parametrize(("later", "first"), [(-30, 1), (30, 0)])
def test_a_slap_ranks_as_if_made_that_much_earlier_and_keeps_its_true_time(head_start, later, first):
    table = Arranged(showing("snake:red", "snake:red", "chameleon:red"), [0, 200, 0])
    table.race.set_head_start(1, head_start)
    table.slap(0, 2, after=400)
    table.slap(1, 2, after=400 + head_start + later)
    slaps = table.next_move().slaps
    assert slaps[0].seat == first
    assert {slap.seat: slap.ms for slap in slaps} == {0: 400, 1: 400 + head_start + later}


def test_the_next_flip_leaves_time_for_a_head_start():
    table = Arranged(showing("chameleon:red", "snake:red", next_flips=["snake:blue"]))
    table.race.set_head_start(1, 1000)
    table.flip(0, after=200)
    table.slap(1, 0, after=1900)
    assert table.next_slaps() == [(1, 0)]


@pytest.mark.parametrize(("asks", "ms"), [(True, 2500), (False, 4500)])
def test_a_pace_for_listening_leaves_time_to_speak_a_flip(asks, ms):
    table = Arranged(showing(None, "snake:red"))
    table.race.set_pace("fast", listening=True)
    if asks:
        table.flip(0, after=200)
    assert table.next_move() == Flip(0) and table.now == pytest.approx(ms, abs=50)


def test_a_slap_still_counts_when_its_seat_loses_its_head_start():
    table = Arranged(showing("snake:red", "chameleon:red"))
    table.race.set_head_start(0, 1000)
    table.slap(0, 1, after=400)
    table.at(500, lambda: table.race.set_head_start(0, 0))
    assert table.next_slaps() == [(0, 1)]
