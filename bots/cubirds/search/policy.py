"""Play by the network alone: try every way to end the turn, and take the best."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cardtable.bots.cubirds.search.features import describe
from cardtable.bots.cubirds.search.network import Network, chance
from cardtable.bots.cubirds.search.tables import KINDS, NO_FLOCK, SMALL, Array, Tables, has_won, total

DRAW = NO_FLOCK + 1  # an ending is a species to flock, NO_FLOCK or DRAW
CERTAIN = 30.0  # the log odds of a game that is won
BATCH = 2048  # positions weighed at once: more would overflow the processor's cache


class Endings(NamedTuple):
    """The best way to end the turn in each game."""

    ending: Array
    log_odds: Array


class Lays(NamedTuple):
    species: Array
    row: Array
    right: Array
    ending: Array


@dataclass(frozen=True)
class Policy:
    network: Network
    quick: bool = False  # try fewer of the lays that capture nothing
    # Training sets these, so that it also sees the positions that lie off the best path.
    noise: float = 0.0
    random: np.random.Generator | None = None

    def play_turn(self, tables: Tables) -> Array:
        """Everything up to `end_turn`. Returns the player's chance of winning."""
        species, row, right, _ = self.best_lays(tables)
        may_draw = tables.lay(species, row, right)
        tables.refill(row)
        return self.finish_turn(tables, may_draw)

    def finish_turn(self, tables: Tables, may_draw: Array) -> Array:
        ending, log_odds = self.best_endings(tables, may_draw)
        if len(drew := np.flatnonzero(ending == DRAW)):
            tables.draw(ending == DRAW)
            ending[drew], log_odds[drew] = self.best_endings(tables.pick(drew), np.zeros(len(drew), bool))
        tables.flock(ending)
        return chance(log_odds)

    def best_lays(self, tables: Tables) -> Lays:
        tried = (_few_lays if self.quick else _most_lays)(tables) & (tables.hands[0] > 0)
        game, species, row, side = np.nonzero(tried.T)
        right = side.astype(bool)
        after = tables.pick(game)
        ending, log_odds = self.best_endings(after, after.lay(species, row, right), hasty=True)
        best = _best_of_each(game, log_odds)
        return Lays(species[best], row[best], right[best], ending[best])

    def best_endings(self, tables: Tables, may_draw: Array, hasty: bool = False) -> Endings:
        """When `hasty`, only a hand that is close to running out thinks of declining a draw."""
        hand = tables.hands[0]
        stays = np.ones_like(may_draw)
        if hasty:
            loose = hand * (hand < SMALL)
            stays = ~may_draw | (total(loose > 0) <= 3 if tables.lay_all else total(loose) <= 4)
        game, ending = np.nonzero(np.vstack([hand >= SMALL, stays, may_draw]).T)
        log_odds = np.concatenate(
            [
                self.weigh(tables.pick(game[start : start + BATCH]), ending[start : start + BATCH])
                for start in range(0, len(game), BATCH)
            ]
        )
        best = _best_of_each(game, log_odds)
        return Endings(ending[best], log_odds[best])

    def weigh(self, tables: Tables, ending: Array) -> Array:
        """Make each game's flock, if its ending is one, and return the log odds of winning."""
        tables.flock(ending)
        log_odds = self.network.run(describe(tables, ending == DRAW)).log_odds
        if self.random:
            log_odds += self.noise * self.random.standard_normal(len(tables), np.float32)
        return np.where(has_won(tables.collections[0]), CERTAIN, log_odds)


def _most_lays(tables: Tables) -> Array:
    """By side, row and species. One that a row lacks is tried at only one end, which is as good."""
    present, one_end = tables.rows > 0, (KINDS + tables.seat) % 2 == 0
    return np.stack([present | one_end, present | ~one_end])


def _few_lays(tables: Tables) -> Array:
    """Every capture, and for each species the one other lay that leaves the least on offer."""
    present = tables.rows > 0
    last = total(present)[:, None] - 1
    captures = np.stack([tables.places > 0, tables.places < last]) & present
    offered = total(tables.rows)[:, None] + tables.rows * np.int16(2) + captures * np.int16(1000)
    least = offered.reshape(-1, *offered.shape[2:]).argmin(axis=0)
    tried: Array = captures | (np.arange(2 * len(present)).reshape(2, -1, 1, 1) == least)
    return tried


def _best_of_each(game: Array, scores: Array) -> Array:
    """For each run of equal numbers in `game`, the index of its first highest score."""
    tops = np.maximum.reduceat(scores, np.flatnonzero(np.diff(game, prepend=-1)))
    best = np.flatnonzero(scores == tops[game])
    return best[np.diff(game[best], prepend=-1) > 0]
