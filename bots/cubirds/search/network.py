"""A small network that gives the chance of winning. scripts/train_cubirds.py makes its weights.

The first layer looks at each species alone, with the same weights for all. Its results are summed,
joined to the facts about the whole table, and passed through two more layers.
"""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import IO, NamedTuple, Self

import numpy as np

from cardtable.bots.cubirds.search.features import Features
from cardtable.bots.cubirds.search.tables import Array


class Activity(NamedTuple):
    """What each layer gave; training needs them all."""

    birds: Array
    joined: Array
    first: Array
    second: Array
    log_odds: Array


class Network(NamedTuple):
    birds: Array
    first: Array
    first_bias: Array
    second: Array
    second_bias: Array
    last: Array

    def run(self, features: Features) -> Activity:
        birds = _rectified(self.birds @ features.birds.reshape(len(features.birds), -1))
        pooled = birds.reshape(len(birds), *features.birds.shape[1:]).sum(axis=1)
        joined = np.concatenate([pooled, features.table])
        first = _rectified(self.first @ joined + self.first_bias)
        second = _rectified(self.second @ first + self.second_bias)
        return Activity(birds, joined, first, second, self.last @ second)


class Networks(NamedTuple):
    judge: Network  # gives the chance of winning at a turn's end
    scout: Network  # a tiny one, which guesses what lays the judge will like

    def save(self, path: Path) -> None:
        arrays = {
            f"{name}_{layer}": weights
            for name, network in self._asdict().items()
            for layer, weights in network._asdict().items()
        }
        np.savez(path, allow_pickle=False, **arrays)

    @classmethod
    def read(cls, file: IO[bytes]) -> Self:
        arrays = np.load(file)
        return cls(
            *(Network(*(arrays[f"{name}_{part}"] for part in Network._fields)) for name in cls._fields)
        )


def chance(log_odds: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


@cache
def trained() -> Networks:
    keep_freed_memory()
    with files(__package__).joinpath("weights.npz").open("rb") as file:
        return Networks.read(file)


def keep_freed_memory() -> None:
    # Once glibc has freed a block this large, it keeps smaller ones for reuse. Handing each
    # array back to the system would take a third of the search's time.
    np.empty(30_000_000, np.uint8)


def _rectified(values: Array) -> Array:
    # Against a row of zeros NumPy uses its vector instructions; against the number 0 it does not.
    return np.maximum(values, np.zeros(values.shape[-1], np.float32), out=values)
