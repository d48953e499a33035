"""The deal of the day is dealt once to a profile or a device, and is shown only to its player."""

from cardtable.net.protocol import messages
from cardtable.net.protocol.coaching import PracticeBegun
from cardtable.net.protocol.daily import DailyBoards
from tests.simulator.checks.check import Check

_OF_A_GAME = messages.Update | messages.RecordGiven | messages.Review | PracticeBegun


class Daily(Check):
    name = "daily"

    def __init__(self, world):
        super().__init__(world)
        self._tries = {}  # by day and profile
        self._games = set()
        self._seeds = {}  # by day

    def dealt(self, deal):
        if day := deal.header.setup.daily:
            (seat,) = deal.people.values()
            self._games.add(deal.header.id)
            first = self._tries.setdefault((day, seat.identity), deal)
            self.require(first is deal, "{} was dealt {} after {}", seat.name, deal, first)
            seed = self._seeds.setdefault(day, deal.header.seed)
            self.require(seed == deal.header.seed, "{} is not the deal of {}", deal, day)

    def sent(self, line, message, data):
        if not isinstance(message, messages.RecordGiven):
            leaked = any(seed.encode() in data for seed in self._seeds.values())
            self.require(not leaked, "{} was sent the day's seed, in {}", line, message)
        if isinstance(message, _OF_A_GAME) and message.game_id in self._games:
            own = "SELECT 1 FROM seats WHERE game_id = ? AND identity = ?"
            theirs = not line.visitor or self.world.host.sql(own, message.game_id, line.visitor.identity)
            # A change of profile is in the store a moment before its windows hear of it.
            changing = self.world.host.store.club.changing
            self.require(
                theirs or changing, "{} was sent a {} of another's try", line, type(message).__name__
            )
        elif isinstance(message, DailyBoards):
            self.require(
                sum(one.yours for one in message.today.results) <= 1, "{} is on the board twice", line
            )
