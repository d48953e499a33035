"""Who sits with whom in a round of a night: near their score, and with as few old rivals as can be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, permutations, product
from random import Random

from cardtable.net.club.night import Night, standings

BEST_SIZE = 4
SIZES = range(3, 6)
REPEAT_COST = 1000  # in points of difference, of which a whole night has fewer
START_COST = 100  # of a table where everyone has started already
REACH = 5  # tables further down, with which one may trade players
MOST_PASSES = 8


def table_sizes(people: int) -> list[int]:
    """As near to four as can be, with no bye. Of two ways that are as near, the one with more tables."""
    if people < SIZES[0]:
        return [people]
    ways = (
        [people // count + (number < people % count) for number in range(count)]
        for count in (people // BEST_SIZE + 1, max(1, people // BEST_SIZE))
    )
    possible = (sizes for sizes in ways if all(size in SIZES for size in sizes))
    return min(possible, key=lambda sizes: sum((size - BEST_SIZE) ** 2 for size in sizes))


class Pairing:
    """Go through `improve`, and then read `tables`. Lots are drawn, so the order of arrival has no part."""

    def __init__(self, night: Night, people: Sequence[int], chance: Random) -> None:
        past = [table.seats for tables in night.played for table in tables]
        self._points = {row.entrant: row.points for row in standings(night)}
        self._met = Counter(pair for seats in past for pair in permutations(seats, 2))
        self._starts, self._chance = Counter(seats[0] for seats in past), chance
        order, sizes = chance.sample(people, len(people)), table_sizes(len(people))
        order.sort(key=self._points.__getitem__, reverse=True)
        chance.shuffle(sizes)
        self._tables = [order[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]

    def improve(self) -> Iterator[None]:
        """Swaps players for as long as that helps. It pauses after each table, so that others can play."""
        for _ in range(MOST_PASSES if self._met else 0):
            swapped = False
            for number, table in enumerate(self._tables):
                for other in self._tables[number + 1 : number + 1 + REACH]:
                    swapped |= self._trade(table, other)
                yield
            if not swapped:
                return

    def tables(self) -> list[tuple[int, ...]]:
        """The leaders' first. At each, whoever has started least often starts."""
        seated = []
        for table in self._tables:
            order = self._chance.sample(table, len(table))
            first = min(order, key=self._starts.__getitem__)
            seated.append((first, *(number for number in order if number != first)))
        return seated

    def _trade(self, one: list[int], other: list[int]) -> bool:
        swapped = False
        for here, there in product(range(len(one)), range(len(other))):
            goes, comes = one[here], other[there]
            stay, wait = one[:here] + one[here + 1 :], other[:there] + other[there + 1 :]
            if self._cost(comes, stay) + self._cost(goes, wait) < self._cost(goes, stay) + self._cost(
                comes, wait
            ):
                one[here], other[there], swapped = comes, goes, True
        return swapped

    def _cost(self, number: int, rivals: Sequence[int]) -> int:
        points, met = self._points, self._met
        starts = min(self._starts.get(one, 0) for one in (number, *rivals))
        return START_COST * starts + sum(
            REPEAT_COST * met.get((number, rival), 0) ** 2 + abs(points[number] - points[rival])
            for rival in rivals
        )
