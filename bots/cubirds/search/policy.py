"""Play by the network alone: try every way to end the turn, and take the best."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np

from cardtable.bots.cubirds.search.features import Features, describe, glimpse
from cardtable.bots.cubirds.search.network import Networks, chance
from cardtable.bots.cubirds.search.tables import KINDS, NO_FLOCK, SMALL, Array, Tables, has_won, total
from cardtable.rules.cubirds.state import ROWS

DRAW = NO_FLOCK + 1  # an ending is a species to flock, NO_FLOCK or DRAW
CERTAIN = 30.0  # the log odds of a game that is won
BATCH = 2048  # positions weighed at once: more would overflow the processor's cache
SCOUT_MARGIN = 3.5  # in the log of the scout's odds that a lay is the best
SCOUT_NOISE = 0.4


class Endings(NamedTuple):
    """The best way to end the turn in each game."""

    ending: Array
    log_odds: Array


class Lays(NamedTuple):
    species: Array
    row: Array
    right: Array
    ending: Array
    log_odds: Array


class Candidates(NamedTuple):
    """Many lays from each game, in the order of the games."""

    game: Array
    species: Array
    row: Array
    right: Array
    after: Tables  # not yet refilled
    may_draw: Array


@dataclass(frozen=True)
class Policy:
    networks: Networks
    breadth: int  # how many lays the scout passes on to the judge, at most
    # Training sets these, so that it also sees the positions that lie off the best path.
    noise: float = 0.0
    random: np.random.Generator | None = None

    def play_turn(self, tables: Tables) -> Array:
        """Everything up to `end_turn`. Returns the player's chance of winning, before any new card."""
        species, row, right, ending, log_odds = self.best_lays(tables)
        tables.lay(species, row, right)
        tables.refill(row)
        self.draw_and_flock(tables, ending == DRAW)
        return chance(log_odds)

    def draw_and_flock(self, tables: Tables, draws: Array) -> None:
        """Weighs only the games that leave a choice."""
        tables.draw(draws)
        ending = np.full(len(tables), NO_FLOCK)
        if len(able := np.flatnonzero((tables.hands[0] >= SMALL).any(axis=0))):
            ending[able] = self.best_endings(tables.pick(able), np.zeros(len(able), bool)).ending
        tables.flock(ending)

    def finish_turn(self, tables: Tables, may_draw: Array) -> Array:
        """After the refill. Returns the player's chance of winning, with every new card seen."""
        ending, log_odds = self.best_endings(tables, may_draw)
        if len(drew := np.flatnonzero(ending == DRAW)):
            tables.draw(ending == DRAW)
            ending[drew], log_odds[drew] = self.best_endings(tables.pick(drew), np.zeros(len(drew), bool))
        tables.flock(ending)
        return chance(log_odds)

    def best_lays(self, tables: Tables) -> Lays:
        lays = every_lay(tables)
        kept = self._promising(lays)
        after = lays.after.pick(kept)
        ending, log_odds = self.best_endings(after, lays.may_draw[kept], hasty=True)
        best = best_of_each(lays.game[kept], log_odds)
        chosen = kept[best]
        return Lays(lays.species[chosen], lays.row[chosen], lays.right[chosen], ending[best], log_odds[best])

    def _promising(self, lays: Candidates) -> Array:
        """The scout's favourites, with only one lay of each species that captures nothing."""
        liking = np.concatenate(
            [
                self.networks.scout.run(Features(birds[..., part], table[:, part])).log_odds
                for birds, table in [glimpse(lays.after, lays.may_draw)]
                for part in _batches(len(lays.game), 2 * BATCH)
            ]
        )
        if self.random:
            liking += SCOUT_NOISE * self.random.standard_normal(len(liking), np.float32)
        place = lays.game, lays.species, lays.row * 2 + lays.right
        grid = np.full((lays.game[-1] + 1, len(KINDS), 2 * ROWS), -np.inf, np.float32)
        grid[place] = np.where(lays.may_draw, liking, -np.inf)
        quiet = grid.argmax(axis=2)[place[:2]] == place[2]
        grid[place] = liking = np.where(quiet | ~lays.may_draw, liking, -np.inf)
        ranked = np.sort(grid.reshape(len(grid), -1))
        least = np.maximum(ranked[:, -self.breadth], ranked[:, -1] - SCOUT_MARGIN)
        return np.flatnonzero(liking >= least[lays.game])

    def best_endings(self, tables: Tables, may_draw: Array, hasty: bool = False) -> Endings:
        """When `hasty`, only a hand that is close to running out thinks of declining a draw."""
        hand = tables.hands[0]
        stays = np.ones_like(may_draw)
        if hasty:
            loose = hand * (hand < SMALL)
            stays = ~may_draw | (total(loose > 0) <= 3 if tables.lay_all else total(loose) <= 4)
        game, ending = np.nonzero(np.vstack([hand >= SMALL, stays, may_draw]).T)
        log_odds = np.concatenate(
            [self.weigh(tables.pick(game[part]), ending[part]) for part in _batches(len(game), BATCH)]
        )
        best = best_of_each(game, log_odds)
        return Endings(ending[best], log_odds[best])

    def weigh(self, tables: Tables, ending: Array) -> Array:
        """Make each game's flock, if its ending is one, and return the log odds of winning."""
        tables.flock(ending)
        log_odds = self.networks.judge.run(describe(tables, ending == DRAW)).log_odds
        if self.random:
            log_odds += self.noise * self.random.standard_normal(len(tables), np.float32)
        return np.where(has_won(tables.collections[0]), CERTAIN, log_odds)


def every_lay(tables: Tables) -> Candidates:
    """A species that a row lacks is tried at only one end, which is as good."""
    present, one_end = tables.rows > 0, (KINDS + tables.seat) % 2 == 0
    tried = np.stack([present | one_end, present | ~one_end]) & (tables.hands[0] > 0)
    game, species, row, side = np.nonzero(tried.T)
    after, right = tables.pick(game), side.astype(bool)
    return Candidates(game, species, row, right, after, after.lay(species, row, right))


def _batches(length: int, most: int) -> list[slice]:
    size = ceil(length / ceil(length / most))
    return [slice(start, start + size) for start in range(0, length, size)]


def best_of_each(game: Array, scores: Array) -> Array:
    """For each run of equal numbers in `game`, the index of its first highest score."""
    tops = np.maximum.reduceat(scores, np.flatnonzero(np.diff(game, prepend=-1)))
    best = np.flatnonzero(scores == tops[game])
    return best[np.diff(game[best], prepend=-1) > 0]
