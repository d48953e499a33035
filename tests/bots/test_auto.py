from itertools import pairwise

import pytest

from bench.auto import FAIR, STAND_INS, settled_games
from cardtable.bots import ROSTERS
from cardtable.bots.auto import Bout, standing
from cardtable.bots.gobbit.human import SKILLS
from cardtable.bots.kinds import LEVELS

BIRDS, RACE = ROSTERS["cubirds"].ladder, ROSTERS["gobbit"].ladder


def after(ladder, results, ms=None):
    """The rungs that a new player meets, and the one that comes next."""
    bouts, rungs = [], [standing(ladder, [])]
    for won in results:
        bouts.insert(0, Bout((rungs[-1],), won, ms))
        rungs.append(standing(ladder, bouts))
    return rungs


@pytest.mark.parametrize("game", ROSTERS)
def test_a_ladder_holds_the_levels_in_order_and_every_rung_is_a_bot(game):
    roster = ROSTERS[game]
    rungs = [roster.ladder.rung_of(level) for level in LEVELS]
    assert rungs == sorted(rungs) and [roster.ladder.nearest_level(rung) for rung in rungs] == list(LEVELS)
    assert set(roster.ladder.bots) <= set(roster.bots)


def test_with_hints_a_win_counts_for_nothing_and_a_loss_still_does():
    won, lost = (Bout((BIRDS.first,), result, hinted=True) for result in (True, False))
    assert standing(BIRDS, [lost] * 3) < standing(BIRDS, [won] * 9) == BIRDS.first


def test_each_speed_is_a_little_quicker_than_the_last_and_no_more_careless():
    skills = [SKILLS[name] for name in RACE.bots]
    assert tuple(skill.median_ms for skill in skills) == RACE.speeds_ms
    for slower, quicker in pairwise(skills):
        assert 0.93 < quicker.median_ms / slower.median_ms < 1
        assert quicker.misses <= slower.misses and quicker.blunders <= slower.blunders


@pytest.mark.parametrize("ladder", [BIRDS, RACE], ids=["cubirds", "gobbit"])
def test_wins_climb_to_the_top_and_losses_go_down_to_the_bottom(ladder):
    up, down = after(ladder, [True] * 25), after(ladder, [False] * 25)
    assert up == sorted(up) and up[1] > up[0] == ladder.first and up[-1] == ladder.rungs[-1]
    assert down == sorted(down, reverse=True) and down[1] < down[0] and down[-1] == 1


@pytest.mark.parametrize("ms", [450, 600, 900, 1500])
def test_one_game_of_reflexes_is_enough_to_find_a_speed(ms):
    rung = after(RACE, [ms < 1000], round(0.92 * ms))[-1]
    assert RACE.speeds_ms[rung - 1] == pytest.approx(ms, rel=0.11)


def test_a_quick_hand_that_keeps_losing_gets_slower_rivals():
    assert RACE.speeds_ms[after(RACE, [False] * 10, 460)[-1] - 1] >= 650


def test_a_game_against_people_says_nothing_of_the_bots():
    assert standing(BIRDS, [Bout((), True)] * 10) == BIRDS.first


def test_a_loss_at_a_full_table_says_less_than_a_loss_in_a_duel():
    assert standing(BIRDS, [Bout((4, 4, 4, 4), False)] * 3) > standing(BIRDS, [Bout((4,), False)] * 3)


@pytest.mark.parametrize("name", ["900 ms", "tempo, lay all"])
def test_a_stand_in_gets_an_even_game(name):
    wins = [bout.won for bout in settled_games(STAND_INS[name], games=30, seed=1)]
    assert FAIR[0] <= sum(wins) / len(wins) <= FAIR[1]
