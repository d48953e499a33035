"""Weigh a decision: the network shortlists moves, and short playouts choose among them."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from cardtable.bots.cubirds.lays import flock_wins, preview
from cardtable.bots.cubirds.search.network import chance, trained
from cardtable.bots.cubirds.search.policy import CERTAIN, DRAW, Policy
from cardtable.bots.cubirds.search.tables import NO_FLOCK, SPECIES, Array, Tables, random_dealer
from cardtable.bots.cubirds.search.worlds import imagine
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move
from cardtable.rules.cubirds.view import View

MARGIN = 0.8  # in log odds: a move that looks this much worse than the best is not played out
# Each heat plays out so many of the best moves in so many more worlds, with two players and full effort.
HEATS = (12, 12), (4, 36)
FEWEST_WORLDS = 4
FIRST_LOOK = 8  # the network's own opinion of a move counts for this many playouts
# A move is clearly worse when it trails by this many standard errors, and this much besides.
CLEAR, SLACK = 2, 0.01


class Comparison(NamedTuple):
    """Of some moves, in order."""

    chances: Array
    doubts: Array  # the standard error of each one's distance from the best

    def clearly_worse(self) -> Array:
        worse: Array = self.chances.max() - self.chances > CLEAR * self.doubts + SLACK
        return worse


class Lookahead:
    def __init__(self, view: View, history: Sequence[Event], seed: int) -> None:
        self._view, self._history = view, history
        self._dealer = random_dealer(np.random.default_rng(seed % 2**64))
        self._policy = Policy(trained(), quick=True)
        self._log_odds = self._first_look()

    def best_move(self, effort: float) -> Move:
        moves = self._shortlist()
        results = np.empty((len(moves), 0))
        for runners, most_worlds in HEATS:
            worlds = int(most_worlds * effort * 2 / len(self._view.hand_sizes))
            if len(moves) == 1 or worlds < FEWEST_WORLDS:
                continue
            moves = moves[:runners]
            results = np.hstack([results[:runners], self.play_out(moves, worlds)])
            comparison = self._weigh(moves, results)
            ranked = np.argsort(-comparison.chances, kind="stable")
            ranked = ranked[~comparison.clearly_worse()[ranked]]
            moves, results = [moves[number] for number in ranked], results[ranked]
        return moves[0]

    def compare(self, moves: Sequence[Move], worlds: int) -> Comparison:
        """In new worlds, so that no move gains from the luck that got it chosen."""
        return self._weigh(moves, self.play_out(moves, worlds))

    def play_out(self, moves: Sequence[Move], worlds: int) -> Array:
        """For each move and world, the chance of winning when this player's next turn has ended."""
        tables = imagine(self._view, self._history, worlds, self._dealer)
        tables = tables.pick(np.tile(np.arange(worlds), len(moves)))
        self._make(tables, [move for move in moves for _ in range(worlds)])
        results = np.zeros(len(tables), np.float32)
        games, ends = np.arange(len(tables)), np.zeros(len(tables), bool)
        # Each round that a rival ends gives that rival one more turn, and few end several running.
        for turns_left in reversed(range(4 * tables.seats)):
            shares = tables.end_turn()
            results[games] = np.where(shares.any(axis=0), shares[0], results[games])
            # Only a prepared position can bring the turn to an empty hand.
            going = np.flatnonzero(~shares.any(axis=0) & ~ends & tables.hands[0].any(axis=0))
            if not len(going) or not turns_left:
                break
            tables, games = tables.pick(going), games[going]
            ends = tables.seat == 0
            results[games] = self._policy.play_turn(tables) * ends
        return results.reshape(len(moves), worlds)

    def _shortlist(self) -> list[Move]:
        """The likeliest moves, best first. A lay that captures nothing is listed at only one end."""
        ranked = sorted(self._log_odds, key=self._log_odds.__getitem__, reverse=True)
        top = self._log_odds[ranked[0]]
        if top == CERTAIN:
            return ranked[:1]
        unlike: dict[object, Move] = {}
        for move in takewhile(lambda move: self._log_odds[move] >= top - MARGIN, ranked):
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
        tables = imagine(self._view, self._history, 1, self._dealer).pick(np.zeros(len(moves), int))
        if self._view.phase == "lay":
            log_odds = self._policy.best_endings(tables, tables.lay(*_lays(moves))).log_odds
        else:
            log_odds = self._policy.weigh(tables, _endings(moves))
        if self._view.phase == "draw":
            declined = self._policy.best_endings(tables, np.zeros(len(moves), bool)).log_odds
            log_odds = np.where(_endings(moves) == DRAW, log_odds, declined)
        return {
            move: CERTAIN if self._wins(move) else min(odds, CERTAIN / 2)
            for move, odds in zip(moves, log_odds.tolist(), strict=True)
        }

    def _wins(self, move: Move) -> bool:
        """By the real rules, since a prepared position may hold a row that the fast ones cannot."""
        hand = preview(self._view, move).hand if isinstance(move, Lay) else self._view.hand
        return any(
            flock_wins(self._view.collections[self._view.turn], species, held)
            for species, held in hand.items()
            if not isinstance(move, Flock) or species == move.species
        )

    def _make(self, tables: Tables, moves: Sequence[Move]) -> None:
        """Make one move in each game, and finish that turn."""
        if self._view.phase == "lay":
            species, row, right = _lays(moves)
            may_draw = tables.lay(species, row, right)
            tables.refill(row)
            self._policy.finish_turn(tables, may_draw)
        elif self._view.phase == "draw":
            tables.draw(_endings(moves) == DRAW)
            self._policy.finish_turn(tables, np.zeros(len(moves), bool))
        else:
            tables.flock(_endings(moves))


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
