import pytest
from msgspec.structs import replace

from cardtable.bots.gobbit import Reflex
from cardtable.net.protocol.messages import SeatTally
from cardtable.net.race.race import Race
from cardtable.rules.gobbit.events import Slapped
from cardtable.rules.gobbit.judge import right_slaps
from cardtable.rules.gobbit.moves import CEMETERY, Flip, Options
from tests.net.race.arranged import Arranged, showing


class Steady:
    def __init__(self, ms):
        self.ms = ms

    def react(self, view):
        return [Reflex(slap, self.ms) for slap in right_slaps(view, view.seat)]


def last_meal(**options):
    """Seat 0 wins the round by eating seat 1's only card."""
    cards = showing("snake:red", "chameleon:red", ghosts=[1], options=Options(**options))
    table = Arranged(cards)
    table.slap(0, 1, after=400)
    table.next_move()
    return table


def test_a_bot_gets_no_edge_from_sitting_in_the_host():
    table = Arranged(showing("snake:red", "chameleon:red"), [300, None])
    table.race.seat_bot(1, Steady(500), 0)
    table.slap(0, 1, after=450)
    assert [(slap.seat, slap.ms) for slap in table.next_move().slaps] == [(0, 450), (1, 500)]


def test_a_chance_that_a_bot_noticed_stays_planned_across_a_flip():
    table = Arranged(showing(None, "snake:red", "chameleon:red", next_flips=["snake:blue"]), [None] * 3)
    table.race.seat_bot(1, Steady(1200), 0)
    assert table.next_move() == Flip(0)
    assert [(slap.seat, slap.ms) for slap in table.next_move().slaps] == [(1, 1200)]


def test_a_bot_that_gives_its_seat_back_leaves_no_slap_behind():
    table = Arranged(showing("snake:red", "chameleon:red"))
    table.race.seat_bot(0, Steady(500), 0)
    table.at(200, lambda: table.race.seat_bot(0, None, 200))
    assert table.next_move() == Flip(0)


def test_a_pause_gives_bots_no_head_start_and_leaves_three_seconds_before_a_flip():
    table = Arranged(showing("snake:red", "chameleon:red", None), [None] * 3)
    table.race.seat_bot(0, Steady(500), 0)
    table.now = 60_000
    table.race.show(table.state, (), table.now)
    assert table.next_move().slaps[0].ms == 500
    assert table.next_move() == Flip(0)
    assert table.now == 63_000


@pytest.mark.parametrize(
    ("pace", "level", "flips_at"),
    [("normal", "hard", 1000), ("normal", "easy", 1300), ("slow", "hard", 1300), ("fast", "hard", 800)],
)
def test_the_pace(pace, level, flips_at):
    table = Arranged(showing(None, None), [None, None])
    table.race.set_pace(pace)
    table.race.seat_bot(0, level, 0)
    table.next_move()
    assert table.now == pytest.approx(flips_at)


def test_the_tallies_stay_up_for_seven_seconds_whatever_is_pressed():
    table = last_meal()
    assert table.race.view().tallies == (SeatTally(400, 400, 1, 0, 0), SeatTally(None, None, 0, 0, 0))
    table.flip(0, after=200, beat=2)
    table.slap(1, CEMETERY, after=300, beat=2)
    table.slap(1, 1, after=900, beat=1)
    assert table.next_move() == Flip(0)
    assert table.now == table.sent[2] + 7030
    assert table.race.view().tallies is None


@pytest.mark.parametrize(
    ("target", "tally"), [(99, SeatTally(400, 400, 1, 0, 0)), (1, SeatTally(500, 400, 2, 0, 0))]
)
def test_a_round_ends_with_its_own_tallies_and_a_game_with_those_of_all_its_rounds(target, tally):
    last = last_meal(target=target)
    earlier = [replace(event, ms=600) if isinstance(event, Slapped) else event for event in last.events]
    assert Race(last.state, 0, seed=1, history=[*earlier, *last.events]).view().tallies[0] == tally


def test_the_tallies_survive_a_restart():
    table = last_meal()
    restarted = Race(table.state, 0, seed=1, history=table.events)
    assert restarted.show(table.state, (), 0).tallies == table.race.view().tallies


def test_nothing_is_due_once_the_game_is_over():
    table = last_meal(target=1)
    table.slap(1, CEMETERY, after=300, beat=2)
    table.run(until=60_000)
    assert (len(table.moves), table.race.due()) == (1, None)
