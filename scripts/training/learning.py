"""Gradient descent for the two networks."""

import numpy as np

from cardtable.bots.cubirds.search.features import Features
from cardtable.bots.cubirds.search.network import Activity, Network, chance
from cardtable.bots.cubirds.search.tables import SPECIES, Array
from scripts.training.games import Examples, Quiz

POSITIONS_KEPT = 1_000_000
STEPS = 2048  # features are kept as whole numbers of such small steps, to halve their size
CHOOSINESS = 10  # the scout learns to like a lay e times as much for each 1/10 that it gains in log odds


def untrained(like: Features, widths: tuple[int, int, int], random: np.random.Generator) -> Network:
    def layer(outputs: int, inputs: int, gain: float) -> Array:
        return random.normal(0, gain * inputs**-0.5, (outputs, inputs)).astype(np.float32)

    birds, first, second = widths
    return Network(
        birds=layer(birds, len(like.birds), 2 / len(SPECIES)),
        first=layer(first, birds + len(like.table), 1),
        first_bias=np.full((first, 1), 0.1, np.float32),
        second=layer(second, first, 1),
        second_bias=np.full((second, 1), 0.1, np.float32),
        last=layer(1, second, 0.3)[0],
    )


def grown(network: Network, larger: Network) -> Network:
    """`network`, with the further units of an untrained one. Nothing heeds them yet."""
    birds, first, second = len(network.birds), len(network.first), len(network.second)
    larger.first[:first], larger.second[:second], larger.last[:] = 0, 0, 0
    larger.birds[:birds] = network.birds
    larger.first[:first, :birds] = network.first[:, :birds]
    larger.first[:first, len(larger.birds) :] = network.first[:, birds:]
    larger.second[:second, :first] = network.second
    larger.first_bias[:first], larger.second_bias[:second] = network.first_bias, network.second_bias
    larger.last[:second] = network.last
    return larger


def judge_gradient(network: Network, examples: Examples) -> Network:
    """Of the mean cross-entropy with the chances of winning."""
    seen = network.run(examples.features)
    error = (chance(seen.log_odds) - examples.chance) / len(examples.chance)
    return _back(network, examples.features, seen, error)


def scout_gradient(network: Network, quiz: Quiz) -> Network:
    """Of the mean cross-entropy with the judge's choice among each game's lays."""
    starts = np.flatnonzero(np.diff(quiz.game, prepend=-1))

    def shares(scores: Array) -> Array:
        odds = np.exp((scores - np.maximum.reduceat(scores, starts)[quiz.game]).clip(-20))
        share: Array = odds / np.add.reduceat(odds, starts)[quiz.game]
        return share

    seen = network.run(quiz.features)
    error = (shares(seen.log_odds) - shares(quiz.log_odds * CHOOSINESS)) / len(starts)
    return _back(network, quiz.features, seen, error)


def _back(network: Network, features: Features, seen: Activity, error: Array) -> Network:
    second = np.outer(network.last, error) * (seen.second > 0)
    first = network.second.T @ second * (seen.first > 0)
    pooled = network.first[:, : len(network.birds)].T @ first
    birds = (seen.birds > 0).astype(np.float32).reshape(len(pooled), len(SPECIES), -1)
    birds *= pooled[:, None]
    return Network(
        birds=birds.reshape(len(birds), -1) @ features.birds.reshape(len(features.birds), -1).T,
        first=first @ seen.joined.T,
        first_bias=first.sum(axis=1, keepdims=True),
        second=second @ seen.first.T,
        second_bias=second.sum(axis=1, keepdims=True),
        last=seen.second @ error,
    )


class Notebook:
    """The latest examples, one to a line so that a random batch is quick to gather."""

    def __init__(self, like: Features) -> None:
        self._birds = np.zeros((POSITIONS_KEPT * len(SPECIES), len(like.birds)), np.int16)
        self._table = np.zeros((POSITIONS_KEPT, len(like.table)), np.int16)
        self._chance = np.zeros(POSITIONS_KEPT, np.float32)
        self.written = 0

    def add(self, examples: Examples) -> None:
        lines = (self.written + np.arange(len(examples.chance))) % POSITIONS_KEPT
        birds, table = ((part * STEPS).clip(-32767, 32767).astype(np.int16).T for part in examples.features)
        self._birds.reshape(POSITIONS_KEPT, *birds.shape[1:])[lines] = birds
        self._table[lines], self._chance[lines] = table, examples.chance
        self.written += len(lines)

    def batch(self, size: int, random: np.random.Generator) -> Examples:
        lines = random.integers(min(self.written, POSITIONS_KEPT), size=size)
        birds = self._birds.take(lines * len(SPECIES) + np.arange(len(SPECIES))[:, None], axis=0)
        step = np.float32(1 / STEPS)
        features = Features((birds * step).transpose(2, 0, 1), (self._table[lines] * step).T)
        return Examples(features, self._chance[lines])


class Learner:
    """Adam, and a running average of the weights, which plays better than the latest ones."""

    def __init__(self, network: Network) -> None:
        self.latest = network
        self.average = Network(*(weights.copy() for weights in network))
        self._moments = [(np.zeros_like(weights), np.full_like(weights, 1e-4)) for weights in network]

    def step(self, slopes: Network, rate: float, memory: float) -> None:
        """The average spans about `memory` steps."""
        for weights, average, slope, (mean, square) in zip(
            self.latest, self.average, slopes, self._moments, strict=True
        ):
            # The tiny constant keeps the moments of idle units from becoming slow denormal numbers.
            mean += 0.1 * (slope + 1e-15 - mean)
            square += 0.005 * (slope**2 + 1e-15 - square)
            weights -= rate * mean / np.sqrt(square)
            average += (weights - average) / memory
