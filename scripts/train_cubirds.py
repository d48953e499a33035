"""Learn the weights of CuBirds' `hard` by self-play, with TD(λ) and Adam.

OPENBLAS_NUM_THREADS=1 .venv/bin/python scripts/train_cubirds.py bots/cubirds/search/weights.npz
"""

import argparse
import time
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardtable.bots.cubirds.search.features import Features, describe
from cardtable.bots.cubirds.search.network import Network, chance
from cardtable.bots.cubirds.search.policy import DRAW, Policy
from cardtable.bots.cubirds.search.tables import CARDS, SPECIES, Array, Tables, random_dealer, total
from cardtable.rules.cubirds.play import SHORTEST_ROW

WIDTHS = 56, 128, 32
# Each lesson is played at one kind of table: a number of players, and whether they lay all.
TABLES = [
    kind for many in (4, 3, 5) for kind in ((2, True), (many, False), (2, False), (2, True), (many, True))
]
PLAYERS = 720  # in all the games of a lesson
MOST_TURNS = 400  # a longer game is lost by everyone
LAMBDA = 0.5
NOISE = 0.07
POSITIONS_KEPT = 400_000
READINGS = 4  # how often a position is studied, on average
BATCH = 512
FIRST_RATE, LAST_RATE = 2e-3, 2.15e-4


class Examples(NamedTuple):
    """One position to a line, so that a random batch is quick to gather."""

    birds: Array
    table: Array
    target: Array


class Moment(NamedTuple):
    """One turn in each game that is still going."""

    game: Array
    seat: Array
    planned: Features  # the turn's end as foreseen, before the refill and the draw
    reached: Features
    chance: Array


def dealt(games: int, seats: int, lay_all: bool, random: np.random.Generator) -> Tables:
    tables = Tables.empty(games, seats, lay_all, random_dealer(random))
    tables.deck += CARDS
    for row, places in zip(tables.rows, tables.places, strict=True):
        while (short := total(row) < SHORTEST_ROW).any():
            card = tables.take_card(short)
            tables.deck += card * row
            places += card * (row == 0) * total(row)
            row |= card
    everywhere = np.ones(games, bool)
    tables.deal_hands(everywhere)
    for collection in tables.collections:
        collection += tables.take_card(everywhere)
    return tables


def self_play(policy: Policy, tables: Tables) -> list[Examples]:
    returns = np.zeros((tables.seats, len(tables)), np.float32)
    moments: list[Moment] = []
    while len(tables) and len(moments) < MOST_TURNS:
        species, row, right, ending = policy.best_lays(tables)
        may_draw = tables.lay(species, row, right)
        plan = tables.pick(np.arange(len(tables)))
        plan.flock(ending)
        tables.refill(row)
        winning = policy.finish_turn(tables, may_draw)
        planned, reached = describe(plan, ending == DRAW), describe(tables, np.zeros_like(may_draw))
        moments.append(Moment(tables.world, tables.seat, planned, reached, winning))
        returns[:, tables.world] = shares = tables.end_turn()
        tables = tables.pick(np.flatnonzero(~shares.any(axis=0)))
    examples = []
    for game, seat, planned, reached, winning in reversed(moments):
        later = np.where(winning == 1, 1, returns[seat, game])
        returns[seat, game] = now = LAMBDA * later + (1 - LAMBDA) * winning
        for features, target in (reached, later), (planned, now):
            examples.append(Examples(features.birds.transpose(2, 0, 1), features.table.T, target))
    return examples


def untrained(random: np.random.Generator) -> Network:
    def layer(outputs: int, inputs: int, gain: float) -> Array:
        return random.normal(0, gain * inputs**-0.5, (outputs, inputs)).astype(np.float32)

    sample = describe(dealt(1, 2, False, random), np.zeros(1, bool))
    birds, first, second = WIDTHS
    return Network(
        birds=layer(birds, len(sample.birds), 2 / len(SPECIES)),
        first=layer(first, birds + len(sample.table), 1),
        first_bias=np.full((first, 1), 0.1, np.float32),
        second=layer(second, first, 1),
        second_bias=np.full((second, 1), 0.1, np.float32),
        last=layer(1, second, 0.3)[0],
    )


def gradient(network: Network, features: Features, target: Array) -> Network:
    """Of the mean cross-entropy."""
    seen = network.run(features)
    error = (chance(seen.log_odds) - target) / len(target)
    second = np.outer(network.last, error) * (seen.second > 0)
    first = network.second.T @ second * (seen.first > 0)
    pooled = network.first[:, : len(network.birds)].T @ first
    birds = np.tile(pooled, len(SPECIES)) * (seen.birds > 0)
    return Network(
        birds=birds @ features.birds.reshape(len(features.birds), -1).T,
        first=first @ seen.joined.T,
        first_bias=first.sum(axis=1, keepdims=True),
        second=second @ seen.first.T,
        second_bias=second.sum(axis=1, keepdims=True),
        last=seen.second @ error,
    )


class Notebook:
    """The latest examples; each new one takes the place of the oldest."""

    def __init__(self, like: Examples) -> None:
        self._parts = [np.zeros((POSITIONS_KEPT, *part.shape[1:]), np.float32) for part in like]
        self.written = 0

    def add(self, examples: Examples) -> None:
        lines = (self.written + np.arange(len(examples.target))) % POSITIONS_KEPT
        for kept, part in zip(self._parts, examples, strict=True):
            kept[lines] = part
        self.written += len(lines)

    def batch(self, random: np.random.Generator) -> Examples:
        lines = random.integers(min(self.written, POSITIONS_KEPT), size=BATCH)
        return Examples(*(kept[lines] for kept in self._parts))


class Learner:
    """Adam, and a running average of the weights, which plays better than the latest ones."""

    def __init__(self, network: Network) -> None:
        self.latest = network
        self.average = Network(*(weights.copy() for weights in network))
        self._moments = [(np.zeros_like(weights), np.full_like(weights, 1e-4)) for weights in network]

    def study(self, batch: Examples, rate: float) -> None:
        birds = np.ascontiguousarray(batch.birds.transpose(1, 2, 0))
        slopes = gradient(self.latest, Features(birds, batch.table.T), batch.target)
        for weights, average, slope, (mean, square) in zip(
            self.latest, self.average, slopes, self._moments, strict=True
        ):
            # The tiny constant keeps the moments of idle units from becoming slow denormal numbers.
            mean += 0.1 * (slope + 1e-15 - mean)
            square += 0.005 * (slope**2 + 1e-15 - square)
            weights -= rate * mean / np.sqrt(square)
            average += 0.005 * (weights - average)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the file to write, after each lesson")
    parser.add_argument("--lessons", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random = np.random.default_rng(args.seed)
    learner = Learner(untrained(random))
    notebook = None
    rates = np.geomspace(FIRST_RATE, LAST_RATE, args.lessons).tolist()
    for lesson, (rate, (seats, lay_all)) in enumerate(zip(rates, cycle(TABLES)), 1):
        policy = Policy(learner.average, noise=NOISE, random=random)
        played = self_play(policy, dealt(PLAYERS // seats, seats, lay_all, random))
        notebook = notebook or Notebook(played[0])
        for examples in played:
            notebook.add(examples)
        positions = sum(len(examples.target) for examples in played)
        for _ in range(READINGS * positions // BATCH):
            learner.study(notebook.batch(random), rate)
        np.savez(args.weights, allow_pickle=False, **learner.average._asdict())
        print(
            f"lesson {lesson}: {positions} positions, {time.process_time():.0f} s of CPU so far", flush=True
        )


if __name__ == "__main__":
    main()
