"""The clock can be called after two minutes and no sooner, and the third turn that runs out concedes."""

from collections import defaultdict

from cardtable.net.protocol import intents
from cardtable.net.protocol.messages import Refused
from tests.simulator import inside
from tests.simulator.checks.check import Check

PATIENCE_SECONDS = 120


class Clocks(Check):
    name = "results"

    def __init__(self, world):
        super().__init__(world)
        self._ran_out = defaultdict(set)  # by deal and seat: the numbers of the turns, as its player was told
        self._called = defaultdict(set)  # the same, for those on which the clock was called
        self._owed = []  # the deals and seats that are to concede

    def started(self):
        self._ran_out.clear()
        self._owed.clear()

    def handled(self, line, intent, refusal):
        if isinstance(intent, intents.Play) and not refusal:
            game = self.world.attendance.game_of(line)
            if game and game.deal.header.setup.turn_days:  # they have got in before the bot
                game.follow_log()
                self._ran_out[game.deal, game.mover].discard(game.turns[game.mover])
        elif isinstance(intent, intents.CallClock) and not refusal:
            game = self.world.attendance.game_of(line)
            waited = self.world.clock.now - game.turn_began
            self.require(waited > PATIENCE_SECONDS - 0.1, "{} called the clock after {} s", line, waited)
            self._called[game.deal, game.mover].add(game.turns[game.mover])

    def sent(self, line, message, data):
        if isinstance(message, Refused) and message.reason == "out_of_time":
            game = self.world.attendance.game_of(line)
            if game and (not game.deal.header.setup.turn_seconds or game.deal.rated):
                game.follow_log()
                key, turn = (game.deal, game.mover), game.turns[game.mover]
                self._ran_out[key].add(turn)
                if {turn - 1, turn - 2} <= self._ran_out[key] and not game.may_be_unrated:
                    self._owed.append(key)

    def stepped(self):
        world = self.world
        for deal, seat in list(self._ran_out):  # a live game counts afresh once it has been put away
            if not deal.header.setup.turn_days and not inside.is_open(world.host, deal.header.id):
                del self._ran_out[deal, seat]
        while self._owed and world.attendance.calm:
            deal, seat = self._owed.pop()
            conceded = [entry["conceded"] for entry, _ in world.deals.deeds(deal, "conceded")]
            over = seat in conceded or deal.winners is not None
            self.require(over, "seat {} of {} has let three turns run out, and plays on", seat, deal)
        for game in world.attendance.games.values():
            if game.waiting and game.waited > PATIENCE_SECONDS + 7:
                for number, line in game.lines.items():
                    if number != game.mover and not inside.has_conceded(line):
                        offered = line.table and line.table.offered(intents.CallClock)
                        self.require(
                            offered, "{} has waited {} s, and cannot call the clock", line, game.waited
                        )

    def finished(self, deal):
        """With no clock, the host concedes for nobody who is there, unless it was called three times."""
        setup, game = deal.header.setup, self.world.attendance.games[deal.header.id]
        for entry, maker in self.world.deals.deeds(deal, "conceded"):
            seat = entry["conceded"]
            if maker == "cover" and not (setup.turn_seconds or setup.turn_days or game.was_deserted):
                calls = len(self._called[deal, seat])
                self.require(calls >= 3, "seat {} of {} had to concede after {} calls", seat, deal, calls)
