"""Weigh a decision: the network shortlists moves, and short playouts choose among them."""

from collections.abc import Sequence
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

TURNS = 600  # imagined for one decision at full effort
SHORTLIST = 5
MARGIN = 0.3  # in log odds: a move that looks this much worse than the best is not played out
FEWEST_WORLDS, MOST_WORLDS = 8, 512
FIRST_LOOK = 24  # the network's own opinion of a move counts for this many playouts


class Prospect(NamedTuple):
    move: Move
    chance: float
    doubt: float = 0.0  # the standard error of its distance from the best move's chance


class Lookahead:
    def __init__(self, view: View, history: Sequence[Event], seed: int) -> None:
        self._view, self._history = view, history
        self._dealer = random_dealer(np.random.default_rng(seed % 2**64))
        self._policy = Policy(trained())
        self.log_odds = self._first_look()

    def shortlist(self) -> list[Move]:
        """The likeliest moves, best first. Of two lays that differ only in their end, the better."""
        ranked = sorted(self.log_odds, key=self.log_odds.__getitem__, reverse=True)
        unlike: dict[object, Move] = {}
        for move in ranked:
            if self.log_odds[move] < self.log_odds[ranked[0]] - MARGIN:
                break
            gist = (
                (move.species, move.row, preview(self._view, move).taken) if isinstance(move, Lay) else move
            )
            unlike.setdefault(gist, move)
        return list(unlike.values())[: 1 if self.log_odds[ranked[0]] == CERTAIN else SHORTLIST]

    def prospects(self, moves: Sequence[Move], effort: float) -> list[Prospect]:
        """Best first. Every move is played out in the same worlds."""
        first_look = chance(np.array([self.log_odds[move] for move in moves]))
        worlds = min(int(TURNS * effort) // (len(moves) * len(self._view.hand_sizes)), MOST_WORLDS)
        chances, doubts = first_look, np.zeros(len(moves))
        if worlds >= FEWEST_WORLDS:
            results = self.play_out(moves, worlds)
            weighed = (results.sum(axis=1) + FIRST_LOOK * first_look) / (worlds + FIRST_LOOK)
            chances = np.where(first_look == 1, 1, weighed)
            doubts = (results - results[chances.argmax()]).std(axis=1) * worlds**0.5 / (worlds + FIRST_LOOK)
        prospects = map(Prospect, moves, chances.tolist(), doubts.tolist())
        return sorted(prospects, key=lambda prospect: -prospect.chance)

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
            going = np.flatnonzero(~shares.any(axis=0) & ~ends)
            if not len(going) or not turns_left:
                break
            tables, games = tables.pick(going), games[going]
            ends = tables.seat == 0
            results[games] = self._policy.play_turn(tables) * ends
        return results.reshape(len(moves), worlds)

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
