"""Who sits where, who is watching, and who is away."""

from collections.abc import Callable, Iterator
from itertools import count

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import Level
from cardtable.net.clock import Alarm, Clock
from cardtable.net.club.identities import is_visiting_bot
from cardtable.net.store.game_header import GameHeader, Seat
from cardtable.net.table import codes
from cardtable.net.table.people.player import Player
from cardtable.net.text import name_key, numbered

BOT_NAMES = ("Bix", "Cleo", "Dodo", "Echo", "Fifi", "Gus", "Hugo", "Iris")


class Seating:
    def __init__(self, header: GameHeader, clock: Clock) -> None:
        self.header = header
        self.present: dict[int, Player] = {}
        self.watchers: list[Player] = []
        self.covered = {number for number, seat in self.people() if seat.left}
        self.conceded: tuple[int, ...] = ()
        self._clock = clock
        self._graces: dict[int, Alarm] = {}

    def seat(self, number: int) -> Seat:
        """One that is taken."""
        seat = self.header.seats[number]
        assert seat
        return seat

    def people(self) -> list[tuple[int, Seat]]:
        return self.header.people

    def bots(self) -> list[int]:
        return [number for number, seat in enumerate(self.header.seats) if seat and seat.bot]

    def free(self) -> list[int]:
        return [number for number, seat in enumerate(self.header.seats) if seat is None]

    def awaited(self) -> list[int]:
        """The absent people for whom no bot plays yet."""
        return [
            number for number, _ in self.people() if number not in self.present and number not in self.covered
        ]

    def audience(self) -> Iterator[tuple[int | None, Player]]:
        yield from self.present.items()
        yield from ((None, watcher) for watcher in self.watchers)

    def seat_of(self, player: Player) -> int | None:
        return next((number for number, sitter in self.present.items() if sitter is player), None)

    def owned_by(self, identity: str) -> list[int]:
        """Their seats, the unoccupied ones first."""
        return sorted(
            (n for n, seat in self.people() if seat.identity == identity), key=self.present.__contains__
        )

    def displaced(self) -> list[tuple[int, Seat]]:
        """The people whose seats were given to others in this game, as they sat."""
        return [(n, first) for n, seat in self.people() if (first := seat.dealt_to) and not first.bot]

    def lost_by(self, identity: str) -> int | None:
        return next((number for number, seat in self.displaced() if seat.identity == identity), None)

    def seen_by(self, identity: str) -> list[int]:
        """The seats whose hands they have held in this game."""
        return [n for n, seat in self.people() if identity == seat.identity or identity in seat.seen_by]

    def bot_at(self, number: int) -> str | None:
        """The roster's name for the bot that plays this seat now, if one does."""
        seat = self.header.seats[number]
        if seat and seat.bot:
            return self._named(seat.bot, seat.rung)
        return self.stand_in if number in self.covered or number in self.conceded else None

    @property
    def stand_in(self) -> str:
        """The bot that covers for a person."""
        return self._named(self.header.setup.level, self.header.setup.rung)

    @property
    def creator(self) -> int | None:
        """While the creator is not there, the role falls to the first player who is: a person, if any."""
        if self.header.creator in self.present:
            return self.header.creator
        return min(self.present, key=lambda number: (self.present[number].is_bot, number), default=None)

    def _has_only_bots(self) -> bool:
        return all(is_visiting_bot(seat.identity) for _, seat in self.people())

    def give(self, number: int, player: Player) -> None:
        before, seat = self.header.seats[number], Seat("", None, player.identity, codes.rejoin_code())
        if before and self.header.started is not None:
            first = before.dealt_to or before
            seat.dealt_to = None if first.identity == player.identity else first
            seat.seen_by = before.seen_by + ([before.identity] if before.identity else [])
        if before:
            self.clear(number)
        # A visiting bot that opened the table makes way for the first person.
        if not self.people() or (not player.is_bot and self._has_only_bots()):
            self.header.creator = number
        self.header.seats[number] = seat
        self.rename(number, player.name)
        self.occupy(number, player)

    def rename(self, number: int, name: str) -> None:
        seat = self.seat(number)
        seat.name = ""
        seat.name = self._distinct(name)

    def occupy(self, number: int, player: Player) -> None:
        self.withdraw(player)
        self.present[number] = player
        self.covered.discard(number)
        self._end_grace(number)

    def withdraw(self, player: Player) -> None:
        self.present = {number: sitter for number, sitter in self.present.items() if sitter is not player}
        self.watchers = [watcher for watcher in self.watchers if watcher is not player]

    def add_bot(self, number: int, level: Level, rung: int | None = None, auto: bool = False) -> None:
        self.header.seats[number] = None
        name = next((name for name in BOT_NAMES if name not in self.header.names), BOT_NAMES[0])
        self.header.seats[number] = Seat(self._distinct(name), level, rung=rung, auto=auto)

    def add_usual_bot(self, number: int) -> None:
        setup = self.header.setup
        self.add_bot(number, setup.level, setup.rung, setup.auto)

    def clear(self, number: int) -> None:
        self.header.seats[number] = None
        self.present.pop(number, None)
        self.covered.discard(number)
        self._end_grace(number)
        # Or the role would go to whichever stranger sat there next.
        if number == self.header.creator and (people := self.people()):
            self.header.creator = people[0][0] if self.creator is None else self.creator

    def reorder(self, order: list[int]) -> None:
        """Keep just these seats, in this order."""
        self.end_graces()
        self.header.seats = [self.header.seats[number] for number in order]
        self.header.creator = order.index(self.header.creator) if self.header.creator in order else 0
        self.present = {order.index(number): player for number, player in self.present.items()}

    def _named(self, level: Level, rung: int | None) -> str:
        ladder = ROSTERS[self.header.setup.game].ladder
        return ladder.bot(rung) if rung and rung in ladder.rungs else level

    def _distinct(self, name: str) -> str:
        taken = {name_key(other) for other in self.header.names}
        choices = (numbered(name, number) if number > 1 else name for number in count(1))
        return next(choice for choice in choices if name_key(choice) not in taken)

    def start_grace(self, number: int, seconds: float, then: Callable[[int], None]) -> None:
        grace = self._graces.setdefault(number, Alarm(self._clock))
        if not grace.is_set:
            grace.set(seconds, lambda: then(number))

    def end_graces(self) -> None:
        for number in list(self._graces):
            self._end_grace(number)

    def _end_grace(self, number: int) -> None:
        if grace := self._graces.pop(number, None):
            grace.cancel()
