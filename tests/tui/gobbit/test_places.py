"""The table's geometry, for every number of players and every kind of window."""

from itertools import combinations

import pytest
from textual.geometry import Region

from cardtable.tui.gobbit.places import CELLS, lay_out

# What the screen leaves to the piles at 44x36, 80x23, 80x24, 120x40 and 200x60.
PHONE, SHORT, USUAL, LARGE, HUGE = (44, 26), (80, 18), (80, 19), (93, 36), (154, 56)
ROOMS = [(width, height) for width in range(44, 170, 7) for height in range(26 if width < 80 else 18, 60, 3)]


@pytest.mark.parametrize("seats", CELLS)
def test_everything_fits_and_nothing_covers_anything_else(seats):
    for room in (PHONE, SHORT, USUAL, LARGE, HUGE, *ROOMS):
        places = lay_out(seats, *room)
        areas = [places.cemetery, *(area for spot in places.spots for area in spot)]
        assert places.height <= room[1]
        assert all(Region(0, 0, room[0], places.height).contains_region(area) for area in areas), room
        assert not any(one.overlaps(other) for one, other in combinations(areas, 2)), room


@pytest.mark.parametrize("seats", CELLS)
@pytest.mark.parametrize("room", [PHONE, USUAL, LARGE, HUGE])
def test_the_cards_are_centred_and_less_than_a_card_apart_with_yours_lowest(seats, room):
    yours, *others = cards = [spot.card for spot in lay_out(seats, *room).spots]
    span = Region.from_union(cards)
    assert abs(span.x - (room[0] - span.right)) <= 1
    assert span.width <= 5 * yours.width
    assert all(yours.y >= other.y for other in others)


@pytest.mark.parametrize("seats", CELLS)
def test_a_larger_window_gets_larger_cards_and_not_larger_gaps(seats):
    places = lay_out(seats, *HUGE)
    assert places.size == "huge"
    assert Region.from_union([spot.card for spot in places.spots]).width <= 3 * 30 + 2 * 4


@pytest.mark.parametrize("seats", CELLS)
def test_on_a_phone_every_target_is_large_enough_for_a_finger(seats):
    places = lay_out(seats, *PHONE)
    for target in (places.cemetery, *(spot.whole for spot in places.spots)):
        assert target.width >= 14 and target.height >= 4
