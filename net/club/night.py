"""A club night, and its standings, which follow from its entrants and its games' places alone."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

TOP_POINTS = 12  # it divides by the rivals at a table of three, four or five
PODIUM = 3

Entry = Literal["playing", "resting", "removed"]
Stage = Literal["open", "playing", "break", "over"]


class Entrant(Struct, frozen=True):
    identity: str
    name: str
    entry: Entry = "playing"


class NightTable(Struct, frozen=True):
    game_id: str
    code: str
    seats: tuple[int, ...]  # entrants, by their numbers; the first starts
    places: tuple[int, ...] | None = None  # by seat, from 1, once it has ended; empty if its game is lost


class Standing(NamedTuple):
    entrant: int
    place: int  # shared, if nothing breaks the tie
    points: int
    wins: int
    played: int


class Night(Struct, frozen=True):
    id: str
    code: str
    name: str
    games: tuple[str, ...]  # by turns
    rounds: int  # that count: one that is ended early keeps those it finished
    round_days: int  # 0, unless it is a league
    opener: str  # an identity; empty for the host's owner
    starts: int  # seconds since 1970
    stage: Stage = "open"
    due: int = 0  # by the host's uptime: the end of the round or of the break
    finished: int | None = None  # seconds since 1970
    entrants: tuple[Entrant, ...] = ()  # a number stays its entrant's
    played: tuple[tuple[NightTable, ...], ...] = ()  # by round

    def game_in(self, round_number: int) -> str:
        """Rounds count from 0."""
        return self.games[round_number % len(self.games)]

    @property
    def in_play(self) -> list[NightTable]:
        latest = self.played[-1] if self.stage == "playing" else ()
        return [table for table in latest if table.places is None]

    def counted_tables(self) -> Iterator[NightTable]:
        return (table for tables in self.played[: self.rounds] for table in tables if table.places)

    def number_of(self, identity: str) -> int | None:
        """Of two entrants whose profiles were merged, the one that plays on."""
        own = [number for number, one in enumerate(self.entrants) if one.identity == identity]
        return min(own, key=lambda number: self.entrants[number].entry == "removed", default=None)

    def withdrawn(self) -> set[int]:
        """Those who sit out, and have never been seated: it is as if they had not joined."""
        resting = {number for number, one in enumerate(self.entrants) if one.entry == "resting"}
        return resting and resting.difference(*(table.seats for tables in self.played for table in tables))

    def with_entrant(self, number: int, entrant: Entrant) -> "Night":
        return replace(self, entrants=(*self.entrants[:number], entrant, *self.entrants[number + 1 :]))

    def with_places(self, game_id: str, places: tuple[int, ...]) -> "Night":
        latest = (replace(one, places=places) if one.game_id == game_id else one for one in self.played[-1])
        return replace(self, played=(*self.played[:-1], tuple(latest)))

    def reassigned(self, old: str, new: str, deleted_as: str | None) -> "Night":
        """Every result stands. Of two entrants who turn out to be one, the better plays on."""
        if old == new or (self.number_of(old) is None and self.opener != old):
            return self
        ranked = [*(row.entrant for row in standings(self)), *range(len(self.entrants))]
        own = [number for number in dict.fromkeys(ranked) if self.entrants[number].identity in (old, new)]
        entrants = list(self.entrants)
        for number in own:
            one, out = entrants[number], deleted_as or number != own[0]
            entrants[number] = Entrant(new, deleted_as or one.name, "removed" if out else one.entry)
        return replace(self, entrants=tuple(entrants), opener=new if self.opener == old else self.opener)

    def check(self) -> None:
        """Raises ValueError if its parts do not fit together."""
        if not self.games or (self.stage == "playing" and not self.played):
            raise ValueError("it has no game")
        for table in (table for tables in self.played for table in tables):
            known = all(0 <= number < len(self.entrants) for number in table.seats)
            if not known or len(table.seats) < 2 or len(table.places or table.seats) != len(table.seats):
                raise ValueError("a table does not fit its entrants")


def points(places: Sequence[int], seat: int) -> int:
    """By the share of the table that it beat, so that the mean is the same at any size. A tie counts half."""
    halves = sum((other > places[seat]) + (other >= places[seat]) for other in places) - 1
    return round(Fraction(TOP_POINTS * halves, 2 * (len(places) - 1)))


def standings(night: Night) -> list[Standing]:
    """By points, then wins, then the mean points of the rivals met."""
    count = len(night.entrants)
    scored, wins, played = [0] * count, [0] * count, [0] * count
    rivals: list[list[int]] = [[] for _ in range(count)]
    for table in night.counted_tables():
        places = table.places or ()
        for seat, number in enumerate(table.seats):
            scored[number] += points(places, seat)
            wins[number] += places[seat] == 1 < max(places)
            played[number] += 1
            rivals[number] += (other for other in table.seats if other != number)
    withdrawn = night.withdrawn()
    merit = {
        number: (scored[number], wins[number], sum(scored[other] for other in met) / len(met) if met else -1)
        for number, met in enumerate(rivals)
        # Whoever is removed keeps their place, or an opener could win by removing those ahead.
        if met or (night.entrants[number].entry != "removed" and night.stage != "over")
        if number not in withdrawn
    }
    rows: list[Standing] = []
    for number in sorted(merit, key=merit.__getitem__, reverse=True):
        place = rows[-1].place if rows and merit[rows[-1].entrant] == merit[number] else len(rows) + 1
        rows.append(Standing(number, place, scored[number], wins[number], played[number]))
    return rows


def podium(night: Night) -> list[Standing]:
    over = night.stage == "over"
    return [row for row in standings(night) if over and row.place <= PODIUM and row.played]
