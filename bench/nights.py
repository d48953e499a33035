"""How well a night seats its people: many nights of equal players, against seating by lot."""

import argparse
import sys
from collections import Counter
from itertools import accumulate, combinations, pairwise
from random import Random

from msgspec.structs import replace

from cardtable.net.club.night import Entrant, Night, NightTable, standings
from cardtable.net.club.pairing import Pairing, table_sizes

PEOPLE, ROUNDS = 24, 3
STARTERS_EDGE = 0.15  # of a throw from 0 to 1, so that an unfair share of starts would show
CHI_SQUARED_LIMIT = 41.64  # which chance passes once in a hundred times, for 23 degrees of freedom


def imagined_night(chance: Random, people: int, rounds: int, at_random: bool = False) -> Night:
    """Each game's places are thrown for. An entrant's number is their order of arrival."""
    entrants = tuple(Entrant(str(number), str(number)) for number in range(people))
    night = Night("", "", "", ("cubirds",), rounds, 0, "", 0, entrants=entrants)
    for _ in range(rounds):
        if at_random:
            order, ends = chance.sample(range(people), people), accumulate(table_sizes(people), initial=0)
            seated = [tuple(order[start:end]) for start, end in pairwise(ends)]
        else:
            pairing = Pairing(night, range(people), chance)
            list(pairing.improve())
            seated = pairing.tables()
        tables = []
        for seats in seated:
            throws = [chance.random() + STARTERS_EDGE * (seat == 0) for seat in range(len(seats))]
            places = tuple(1 + sum(other > throw for other in throws) for throw in throws)
            tables.append(NightTable("", "", seats, places))
        night = replace(night, played=(*night.played, tuple(tables)))
    return night


def repeated_pairs(night: Night) -> int:
    met = Counter(pair for table in night.counted_tables() for pair in combinations(sorted(table.seats), 2))
    return sum(times > 1 for times in met.values())


def main() -> bool:
    """Whether a must is missed."""
    parser = argparse.ArgumentParser("scripts/bench nights", description=__doc__)
    parser.add_argument("--nights", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, count = Random(options.seed), options.nights
    nights = [imagined_night(chance, PEOPLE, ROUNDS) for _ in range(count)]
    repeats = sum(map(repeated_pairs, nights)) / count
    by_lot = sum(repeated_pairs(imagined_night(chance, PEOPLE, ROUNDS, True)) for _ in range(count)) / count
    wins = [0.0] * PEOPLE
    for night in nights:
        for number in (first := [row.entrant for row in standings(night) if row.place == 1]):
            wins[number] += 1 / len(first)
    chi_squared = sum((won - count / PEOPLE) ** 2 for won in wins) * PEOPLE / count
    starts = (Counter(table.seats[0] for table in night.counted_tables()) for night in nights)
    twice = sum(times > 1 for night in starts for times in night.values()) / count
    thirds = [sum(wins[start : start + PEOPLE // 3]) / count for start in range(0, PEOPLE, PEOPLE // 3)]
    print(f"{count} nights of {PEOPLE} people and {ROUNDS} rounds")
    print(f"pairs that meet twice, a night: {repeats:.2f}; by lot, {by_lot:.2f} (must: under half)")
    print("nights won by the first, middle and last third to arrive:", *(f"{won:.1%}" for won in thirds))
    print(f"chi-squared of wins by order of arrival: {chi_squared:.1f} (must: under {CHI_SQUARED_LIMIT})")
    print(f"players who start twice, a night: {twice:.2f}")
    return bool(2 * repeats >= by_lot or chi_squared >= CHI_SQUARED_LIMIT)


if __name__ == "__main__":
    sys.exit(main())
