"""Weigh a decision: the network shortlists moves, and short playouts choose among them."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from cardtable.bots.cubirds.lays import preview, winning_flock
from cardtable.bots.cubirds.search.network import chance, trained
from cardtable.bots.cubirds.search.playouts import Ending, Playouts
from cardtable.bots.cubirds.search.policy import CERTAIN, DRAW, Policy
from cardtable.bots.cubirds.search.tables import NO_FLOCK, SPECIES, Array, Tables
from cardtable.bots.cubirds.search.worlds import imagine
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Draw, Lay, Move
from cardtable.rules.cubirds.view import View

MARGIN = 0.9  # in log odds: a move that looks this much worse than the best is not played out
BREADTH = 3
# Each heat plays out so many of the best moves in so many more worlds, at full effort against casual rivals.
HEATS = (16, 32), (6, 80), (3, 160)
CAREFUL_COST = 0.85  # about what a careful rival adds to the time of a playout
FEWEST_WORLDS = 4
FIRST_LOOK = 8  # the network's own opinion of a move counts for this many playouts
# A move is clearly worse when it trails by this many standard errors, and this much besides.
CLEAR, SLACK = 2, 0.01


class Comparison(NamedTuple):
    """Of some moves, in order."""

    chances: Array
    doubts: Array  # the standard error of each one's distance from the best

    def clearly_worse(self, slack: float = SLACK) -> Array:
        worse: Array = self.chances.max() - self.chances > CLEAR * self.doubts + slack
        return worse


class Lookahead:
    def __init__(self, view: View, history: Sequence[Event], seed: int, casual: Sequence[float] = ()) -> None:
        """`casual` is as for `imagine`. Without it, every rival is taken to be careful."""
        self._view, self._history, self._casual = view, history, casual
        self._random = np.random.default_rng(seed % 2**64)
        self._policy = Policy(trained(), BREADTH)
        self._drawing: set[Move] = set()  # the lays that are best followed by a draw
        self._log_odds = self._first_look()

    def ranking(self, effort: float, two_rounds: bool = False) -> list[Move]:
        """The moves, best first. A lay that captures nothing is listed at only one end."""
        ranked = self._unlike_moves()
        top = self._log_odds[ranked[0]]
        running = 1 if top == CERTAIN else sum(self._log_odds[move] >= top - MARGIN for move in ranked)
        careful = len(self._view.hand_sizes) - 1 - sum(self._casual)
        cost = (1 + CAREFUL_COST * careful) * (2 if two_rounds else 1)
        ending: Ending = "another round" if two_rounds else "weighed"
        results = np.empty((running, 0))
        for most_moves, most_worlds in HEATS:
            worlds = int(most_worlds * effort / cost)
            if running == 1 or worlds < FEWEST_WORLDS:
                continue
            moves = ranked[: min(running, most_moves)]
            more = self.play_out(moves, worlds, ending).chances.reshape(len(moves), worlds)
            results = np.hstack([results[: len(moves)], more])
            comparison = self._weigh(moves, results)
            beaten = comparison.clearly_worse(slack=0)
            order = np.lexsort((-comparison.chances, beaten))
            ranked[: len(moves)], results = [moves[number] for number in order], results[order]
            running = int((~beaten).sum())
        return ranked

    def compare(self, moves: Sequence[Move], worlds: int) -> tuple[Comparison, Playouts]:
        """In new worlds, so that no move gains from the luck that got it chosen."""
        playouts = self.play_out(moves, worlds, "played")
        return self._weigh(moves, playouts.chances.reshape(len(moves), worlds)), playouts

    def chance_of(self, move: Move, worlds: int) -> float:
        """Of winning, as `compare` would give it, without playing the last turn to see what happens."""
        return float(self._weigh([move], self.play_out([move], worlds).chances[None]).chances[0])

    def play_out(self, moves: Sequence[Move], worlds: int, ending: Ending = "weighed") -> Playouts:
        """The first move in every world, then the second, and so on."""
        tables = self._imagine(worlds).pick(np.tile(np.arange(worlds), len(moves)))
        playouts = Playouts(tables)
        self._make(tables, moves, worlds)
        playouts.run(tables, self._policy, self._random, ending)
        return playouts

    def _imagine(self, worlds: int) -> Tables:
        return imagine(self._view, self._history, worlds, self._random, self._casual)

    def _unlike_moves(self) -> list[Move]:
        """In the network's order."""
        unlike: dict[object, Move] = {}
        for move in sorted(self._log_odds, key=self._log_odds.__getitem__, reverse=True):
            if isinstance(move, Lay) and not preview(self._view, move).taken:
                unlike.setdefault((move.species, move.row), move)
            else:
                unlike[move] = move
        return list(unlike.values())

    def _weigh(self, moves: Sequence[Move], results: Array) -> Comparison:
        log_odds, worlds = np.array([self._log_odds[move] for move in moves]), results.shape[1]
        weighed = (results.sum(axis=1) + FIRST_LOOK * chance(log_odds)) / (worlds + FIRST_LOOK)
        chances = np.where(log_odds == CERTAIN, 1, weighed)
        return Comparison(chances, (results - results[chances.argmax()]).std(axis=1) / worlds**0.5)

    def _first_look(self) -> dict[Move, float]:
        moves = self._view.legal_moves()
        # The network sees nothing hidden, so any one world will do.
        tables = self._imagine(1).pick(np.zeros(len(moves), int))
        if self._view.phase == "lay":
            endings, log_odds = self._policy.best_endings(tables, tables.lay(*_lays(moves)))
            self._drawing.update(compress(moves, endings == DRAW))
        else:
            log_odds = self._policy.weigh(tables, _endings(moves))
        if self._view.phase == "draw":
            declined = self._policy.best_endings(tables, np.zeros(len(moves), bool)).log_odds
            log_odds = np.where(_endings(moves) == DRAW, log_odds, declined)
        # A win goes by the real rules, since a prepared position may hold a row that the fast ones cannot.
        return {
            move: CERTAIN if winning_flock(self._view, move) else min(odds, CERTAIN / 2)
            for move, odds in zip(moves, log_odds.tolist(), strict=True)
        }

    def _make(self, tables: Tables, moves: Sequence[Move], worlds: int) -> None:
        """Make each move in so many games, and finish that turn."""
        if self._view.phase == "lay":
            species, row, right = (part.repeat(worlds) for part in _lays(moves))
            tables.lay(species, row, right)
            tables.refill(row)
            draws = np.array([move in self._drawing for move in moves])
            self._policy.draw_and_flock(tables, draws.repeat(worlds))
        elif self._view.phase == "draw":
            self._policy.draw_and_flock(tables, _endings(moves).repeat(worlds) == DRAW)
        else:
            tables.flock(_endings(moves).repeat(worlds))


def _lays(moves: Sequence[Move]) -> tuple[Array, Array, Array]:
    lays = [
        (SPECIES.index(lay.species), lay.row, lay.side == "right") for lay in moves if isinstance(lay, Lay)
    ]
    species, row, right = np.array(lays).T
    return species, row, right.astype(bool)


def _endings(moves: Sequence[Move]) -> Array:
    def ending(move: Move) -> int:
        if isinstance(move, Draw):
            return DRAW if move.wanted else NO_FLOCK
        return NO_FLOCK if move.species is None else SPECIES.index(move.species)

    return np.array([ending(move) for move in moves])
