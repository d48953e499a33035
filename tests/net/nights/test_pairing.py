"""Seating, points and standings, which need no host."""

import time
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from bench.nights import imagined_night, repeated_pairs
from cardtable.net.club.night import Entrant, Night, NightTable, points, standings
from cardtable.net.club.pairing import table_sizes
from cardtable.net.club.start_times import seconds_until


def test_everyone_is_seated_at_three_to_five_and_four_for_choice():
    assert [table_sizes(n) for n in (2, 3, 5, 6, 7, 8, 9, 11)] == [
        [2], [3], [5], [3, 3], [4, 3], [4, 4], [5, 4], [4, 4, 3]
    ]  # fmt: skip
    for people in range(3, 300):
        sizes = table_sizes(people)
        assert sum(sizes) == people and set(sizes) <= {3, 4, 5} and sum(size != 4 for size in sizes) <= 2


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_a_table_of_any_size_gives_six_points_a_head(size):
    for places in (range(1, size + 1), [1] * size, [1, *[2] * (size - 1)], [*[1] * (size - 1), size]):
        given = [points(list(places), seat) for seat in range(size)]
        assert abs(sum(given) - 6 * size) <= size / 2
    assert [points(range(1, size + 1), seat) for seat in (0, size - 1)] == [12, 0]


def test_ties_go_to_wins_then_to_tougher_rivals_and_else_are_shared():
    def night(*rounds):
        played = tuple(tuple(NightTable("", "", seats, (1, 2, 3)) for seats in tables) for tables in rounds)
        entrants = tuple(Entrant(name, name) for name in "abcdef")
        return Night("", "", "", ("cubirds",), 2, 0, "", 0, entrants=entrants, played=played)

    assert [row.place for row in standings(night([(0, 1, 2), (3, 4, 5)]))] == [1, 1, 3, 3, 5, 5]
    rows = standings(night([(0, 1, 2), (3, 4, 5)], [(3, 1, 0), (2, 4, 5)]))
    assert [(row.entrant, row.points, row.wins) for row in rows] == [
        (3, 24, 2), (0, 12, 1), (2, 12, 1), (1, 12, 0), (4, 12, 0), (5, 0, 0)
    ]  # fmt: skip


def test_rivals_seldom_meet_twice_and_meet_near_their_score_and_starts_are_shared():
    nights = [imagined_night(Random(seed), 24, 3) for seed in range(30)]
    by_lot = [imagined_night(Random(seed), 24, 3, at_random=True) for seed in range(30)]
    assert 4 * sum(map(repeated_pairs, nights)) < sum(map(repeated_pairs, by_lot))

    def spread(night):
        first = {n: points(t.places, seat) for t in night.played[0] for seat, n in enumerate(t.seats)}
        return sum(abs(first[a] - first[b]) for t in night.played[1] for a, b in permutations(t.seats, 2))

    assert 2 * sum(map(spread, nights)) < sum(map(spread, by_lot))
    starts = [Counter(table.seats[0] for table in night.counted_tables()) for night in nights]
    assert sum(max(count.values()) > 1 for count in starts) < 8


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        *[(typed, 90) for typed in ("20:30", " 20H30 ", "8:30 PM", "20.30", "2027-03-05 20:30", "in 90 min")],
        *[("20h", 60), ("18:00", 23 * 60), ("19:00", 0), ("dans 2 jours", 2880), ("2027-03-06T19:00", 1440)],
        *[
            (typed, None)
            for typed in ("", "8", "25:00", "13pm", "2027-02-30 10:00", "2027-03-04 20:00", "soon")
        ],
    ],
)
def test_start_times(typed, minutes):
    now = time.mktime((2027, 3, 5, 19, 0, 0, 0, 0, -1))
    assert seconds_until(typed, now) == (minutes and 60 * minutes)
