from collections import Counter
from itertools import permutations
from math import factorial

import pytest

from cardtable.arena.contest import Contest
from cardtable.arena.standings import tally
from cardtable.arena.workers import play


def orders(bots, games, seed=1):
    contest = Contest("gobbit", {}, ("easy",) * bots, games, seed)
    return [contest.seating(number) for number in range(games)]


def spread(counts, keys):
    return max(counts[key] for key in keys) - min(counts[key] for key in keys)


@pytest.mark.parametrize("bots", range(2, 7))
@pytest.mark.parametrize("games", [1, 7, 100, 720, 2000])
def test_no_order_is_used_twice_more_than_another(bots, games):
    assert spread(Counter(orders(bots, games)), list(permutations(range(bots)))) == bool(
        games % factorial(bots)
    )


@pytest.mark.parametrize("bots", range(2, 9))
@pytest.mark.parametrize("games", [13, 100, 1001])
def test_a_run_of_any_length_shares_out_the_seats_and_the_neighbours(bots, games):
    played = orders(bots, games)
    assert len(set(played)) == min(games, factorial(bots))
    seats = Counter(place for order in played for place in enumerate(order))
    assert spread(seats, [(seat, bot) for seat in range(bots) for bot in range(bots)]) <= 1
    follows = Counter((order[seat - 1], order[seat]) for order in played for seat in range(bots))
    assert spread(follows, list(permutations(range(bots), 2))) <= 3 * bots


def test_the_odd_games_favour_no_place_in_the_list():
    after_the_first = Counter(orders(4, 1, seed)[0][1] for seed in range(300))
    assert spread(after_the_first, [1, 2, 3]) < 40


def test_identical_bots_come_out_level_beside_a_weak_one():
    """With the order kept, the one that follows `random` wins about twice as often as another."""
    contest = Contest("cubirds", {"lay": "all"}, ("tempo", "random", "tempo", "tempo"), 360, 1)
    first, _, *others = tally(contest, play(contest, 1)).win_share
    assert [first, *others] == pytest.approx([1 / 3] * 3, abs=0.06)
