"""Play games on from the end of a player's turn to the end of that player's next one, or the one after."""

from typing import Literal

import numpy as np

from cardtable.bots.cubirds.search import casual
from cardtable.bots.cubirds.search.network import chance
from cardtable.bots.cubirds.search.policy import Policy
from cardtable.bots.cubirds.search.tables import Array, Tables, total

MOST_ROUNDS = 4  # each round that a rival ends gives that rival one more turn, and few end several running

# Of the player's next turn. After "another round" comes a turn that is weighed.
Ending = Literal["weighed", "played", "another round"]


class Playouts:
    """What happened in each game. The last axis is the game, and seats count from the player."""

    def __init__(self, start: Tables) -> None:
        self.chances = np.zeros(len(start), np.float32)  # the player's, of winning
        self.won = np.zeros((start.seats, len(start)), bool)
        self.ended_round = np.zeros_like(self.won)
        self.captured = np.zeros_like(start.hands)  # after the first turn
        self.flocked = np.zeros_like(start.collections)  # the birds that joined each collection
        self._collections = start.collections.copy()

    def run(self, tables: Tables, policy: Policy, random: np.random.Generator, ending: Ending) -> None:
        """From `start`, with its turn made."""
        is_casual = random.random(tables.casual.shape) < tables.casual
        last, games = self._round(tables, np.arange(len(tables)), policy, random, is_casual)
        if not len(games):
            return
        if ending == "weighed":
            self.chances[games] = chance(policy.best_lays(last).log_odds)
            return
        chances = policy.play_turn(last)
        if ending == "played":
            self._note_captures(last, games)
            self._end_turn(last, games)
            self.chances[games] = chances  # the luck of the last draw would only add noise
            return
        last, games = self._round(last, games, policy, random, is_casual)
        if len(games):
            self.chances[games] = chance(policy.best_lays(last).log_odds)

    def _round(
        self, tables: Tables, games: Array, policy: Policy, random: np.random.Generator, is_casual: Array
    ) -> tuple[Tables, Array]:
        """The rivals' turns. Returns the games that come back to the player."""
        arrived = np.zeros(len(self.chances), bool)
        last = tables.pick(np.zeros(len(arrived), int))
        for _ in range(MOST_ROUNDS * tables.seats):
            going = self._end_turn(tables, games)
            back = going & (tables.seat == 0)
            last.heaps[..., games[back]], arrived[games[back]] = tables.heaps[..., back], True
            last.seat[games[back]], last.world[games[back]] = 0, tables.world[back]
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
        games = np.flatnonzero(arrived)
        return last.pick(games), games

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
