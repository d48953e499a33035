"""Bots playing through the real referee, on virtual time. A bot that fails raises BotError."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardtable.bots.gobbit.reflex import SlapBot
from cardtable.net.race.race import Race
from cardtable.net.race.reflexes import BotError
from cardtable.rules.gobbit.events import RoundWon
from cardtable.rules.gobbit.moves import Move, Options
from cardtable.rules.gobbit.play import apply, deal
from cardtable.rules.gobbit.state import State

__all__ = ["BotError", "EndlessRoundError", "Played", "Simulation", "finish_round", "play_game"]

MAX_ROUND_MOVES = 20_000  # a usual round has a few hundred


class EndlessRoundError(Exception):
    """The cards keep changing hands and nobody wins them all. No one seat is to blame."""


class Played(NamedTuple):
    state: State
    moves: list[Move]


class Simulation:
    def __init__(self, state: State, bots: Mapping[int, str | SlapBot], seed: int) -> None:
        self.state = state
        self.now = 0.0
        self.moves: list[Move] = []
        self._race = Race(state, self.now, seed)
        self._race.show(state, (), self.now)
        for seat, bot in bots.items():
            self._race.seat_bot(seat, bot, self.now)

    def play_round(self) -> None:
        limit = len(self.moves) + MAX_ROUND_MOVES
        while (due := self._race.due()) is not None:
            self.now = max(self.now, due)
            move = self._race.decide(self.now)
            if move is None:
                continue
            self.moves.append(move)
            self.state, events = apply(self.state, move)
            self._race.show(self.state, events, self.now)
            if any(isinstance(event, RoundWon) for event in events):
                return
            if len(self.moves) >= limit:
                raise EndlessRoundError(f"a round was not over after {MAX_ROUND_MOVES} moves")

    def play_game(self) -> None:
        while self.state.phase != "over":
            self.play_round()


def finish_round(state: State, bots: Mapping[int, str | SlapBot], seed: int) -> list[Move]:
    """The moves that end this round. A seat with no bot flips, and never slaps."""
    simulation = Simulation(state, bots, seed)
    simulation.play_round()
    return simulation.moves


def play_game(
    options: Options, bots: Sequence[str | SlapBot], seed: int, moves: list[Move] | None = None
) -> Played:
    """Each move is added to `moves`, which so has them even if the game raises an error."""
    simulation = Simulation(deal(options, len(bots), seed), dict(enumerate(bots)), seed)
    if moves is not None:
        simulation.moves = moves
    simulation.play_game()
    return Played(simulation.state, simulation.moves)
