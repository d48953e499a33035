"""The quicker hand wins, whatever its line."""

from itertools import product
from math import inf, nan

import pytest

from cardtable.net.race.lag import REFUNDED_MS, Lag
from tests.net.race.arranged import Arranged, showing


def two_snakes(*round_trips):
    return Arranged(showing("snake:red", "snake:red", "chameleon:red"), [*round_trips, 0])


def photo_finish(table):
    return [(slap.seat, slap.ms) for slap in table.next_move().slaps]


@pytest.mark.parametrize(("quick", "slow"), list(product([0, 100, 300, REFUNDED_MS], repeat=2)))
def test_the_quicker_hand_wins_on_any_two_lines(quick, slow):
    table = two_snakes(quick, slow)
    table.slap(0, 2, after=400)
    table.slap(1, 2, after=401)
    assert photo_finish(table) == [(0, 400), (1, 401)]


def test_a_round_trip_past_the_refund_costs_only_the_excess():
    table = two_snakes(600, 0)
    table.slap(0, 2, after=400)
    assert photo_finish(table) == [(0, 500)]


@pytest.mark.parametrize("round_trip", [0, 100, 300])
def test_understating_a_reaction_gains_30_ms_at_most(round_trip):
    table = two_snakes(round_trip, 0)
    table.slap(0, 2, after=400, claim=101)
    assert photo_finish(table) == [(0, 370)]


@pytest.mark.parametrize("claim", [None, -1, -inf, inf, nan, 1e300, 701])
def test_a_missing_or_impossible_reaction_is_worked_out_from_the_round_trip(claim):
    table = two_snakes(300, 0)
    table.slap(0, 2, after=400, claim=claim)
    assert photo_finish(table) == [(0, 400)]


@pytest.mark.parametrize(("defence", "first"), [(419, 2), (421, 0)])
def test_a_defence_wins_a_near_tie_and_shows_its_true_time(defence, first):
    table = two_snakes(0, 0)
    table.slap(0, 2, after=400)
    table.slap(2, 2, after=defence)
    finish = photo_finish(table)
    assert finish[0][0] == first
    assert dict(finish) == {0: 400, 2: defence}


def test_the_table_waits_out_its_longest_line_and_no_more():
    table = two_snakes(0, 300)
    table.slap(0, 2, after=400)
    table.next_move()
    assert table.now == 400 + 300 + 330


def test_a_frozen_line_holds_a_scramble_up_for_half_a_second_at_most():
    table = two_snakes(0, 0)
    table.slap(0, 2, after=400)
    table.at(500, lambda: table.race.set_link(1, Lag(20_000)))
    table.next_move()
    assert table.now == 400 + 300 + 500


def test_a_player_who_drops_mid_scramble_is_not_waited_for_and_their_slap_stands():
    table = two_snakes(0, 300)
    table.slap(1, 2, after=200)
    table.slap(0, 2, after=400)
    table.at(510, lambda: table.race.set_link(1, None))
    assert table.next_slaps() == [(1, 2), (0, 2)]
    assert table.now == 200 + 300 + 30


def test_a_slap_that_a_stalled_line_held_back_cannot_rewrite_the_past():
    table = two_snakes(0, 0)
    table.slap(0, 2, after=400)
    table.slap(1, 2, after=2000, claim=300)
    table.run(until=2900)
    assert table.verdicts() == [(0, "eat")]


@pytest.mark.parametrize(
    ("trusted", "held", "span", "credited"),
    [(True, 120, 500, 400), (False, 120, 500, 490), (True, 650, 500, 520), (True, 120, nan, 490)],
)
def test_a_busy_hosts_own_delay_is_refunded_only_on_its_own_apps_word(trusted, held, span, credited):
    table = two_snakes(100, 0)
    table.slap(0, 2, after=400 + held, claim=400, span_ms=span, trusted=trusted)
    assert photo_finish(table) == [(0, credited)]


def test_a_terminal_that_holds_its_answer_back_gains_30_ms_at_most():
    table = two_snakes(100, 0)
    table.slap(0, 2, after=400 + 120, claim=150, span_ms=500, trusted=True)
    assert photo_finish(table) == [(0, 370)]


def test_a_client_that_also_delays_its_pings_gains_half_a_second_at_most():
    table = two_snakes(0, 0)
    table.race.set_link(0, Lag(5000))
    table.slap(0, 2, after=900, claim=101)
    assert photo_finish(table) == [(0, 400)]
