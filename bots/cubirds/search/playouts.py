"""Play games on from the end of a player's turn to the end of that player's next one."""

import numpy as np

from cardtable.bots.cubirds.search import casual
from cardtable.bots.cubirds.search.network import chance
from cardtable.bots.cubirds.search.policy import Policy
from cardtable.bots.cubirds.search.tables import Array, Tables, total

MOST_ROUNDS = 4  # each round that a rival ends gives that rival one more turn, and few end several running


class Playouts:
    """What happened in each game. The last axis is the game, and seats count from the player."""

    def __init__(self, start: Tables) -> None:
        self.chances = np.zeros(len(start), np.float32)  # the player's, of winning
        self.won = np.zeros((start.seats, len(start)), bool)
        self.ended_round = np.zeros_like(self.won)
        self.captured = np.zeros_like(start.hands)  # after the first turn
        self.flocked = np.zeros_like(start.collections)  # the birds that joined each collection
        self._collections = start.collections.copy()

    def run(self, tables: Tables, policy: Policy, random: np.random.Generator, to_the_end: bool) -> None:
        """From `start`, with its turn made. Unless `to_the_end`, the last turn is only weighed."""
        is_casual = random.random(tables.casual.shape) < tables.casual
        arrived = np.zeros(len(tables), bool)
        last, games = tables.pick(np.arange(len(tables))), np.arange(len(tables))
        for _ in range(MOST_ROUNDS * tables.seats):
            going = self._end_turn(tables, games)
            back = going & (tables.seat == 0)
            last.heaps[..., games[back]], arrived[games[back]] = tables.heaps[..., back], True
            tables, games = tables.pick(np.flatnonzero(going & ~back)), games[going & ~back]
            if not len(games):
                break
            offhand = is_casual[tables.seat, tables.world]
            if offhand.any():
                with tables.only(offhand) as theirs:
                    casual.play_turn(theirs, random)
                    self._note_captures(theirs, games[offhand])
            if not offhand.all():
                with tables.only(~offhand) as theirs:
                    policy.play_turn(theirs)
                    self._note_captures(theirs, games[~offhand])
        if len(games := np.flatnonzero(arrived)):
            self._last_turn(last.pick(games), games, policy, to_the_end)

    def _last_turn(self, tables: Tables, games: Array, policy: Policy, to_the_end: bool) -> None:
        if not to_the_end:
            self.chances[games] = chance(policy.best_lays(tables).log_odds)
            return
        chances = policy.play_turn(tables)
        self._note_captures(tables, games)
        self._end_turn(tables, games)
        # The luck of the last draw would only add noise.
        self.chances[games] = chances

    def _note_captures(self, tables: Tables, games: Array) -> None:
        self.captured[tables.seat, :, games] += tables.taken.T

    def _end_turn(self, tables: Tables, games: Array) -> Array:
        """Returns which of the games go on."""
        seat = tables.seat
        self.flocked[seat, :, games] = tables.collections[0].T - self._collections[seat, :, games]
        emptied = total(tables.hands[0]) == 0
        shares = tables.end_turn()
        over = shares.any(axis=0)
        self.ended_round[seat, games] |= emptied & ~over
        self.won[:, games], self.chances[games[over]] = shares > 0, shares[0, over]
        # Only a prepared position can bring the turn to an empty hand.
        going: Array = ~over & tables.hands[0].any(axis=0)
        return going
