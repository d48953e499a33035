"""How the arena gets a game played: in turns, or Gobb'It through the real referee on a virtual clock."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import Any

from cardtable.arena.contest import Fault
from cardtable.arena.watchdog import FaultError, Watchdog, one_line
from cardtable.bots.gobbit.reflex import Reflex, SlapBot
from cardtable.net.race.reflexes import MAX_REFLEXES
from cardtable.net.race.simulation import BotError, EndlessRoundError, play_game
from cardtable.rules.game import AnyGame, Outcome
from cardtable.rules.gobbit.moves import Options
from cardtable.rules.gobbit.view import View
from cardtable.rules.pickling import PickledByName


class EndlessGameError(Exception):
    """Nobody wins, and no one seat is to blame."""


@dataclass(frozen=True)
class Entrant:
    """A bot in its seat."""

    index: int  # in the contest's bots
    player: Any
    is_own: bool  # someone's own code, which is not trusted
    watchdog: Watchdog
    patience: float

    def deciding(self) -> AbstractContextManager[None]:
        return self.watchdog.running(self.index, self.patience if self.is_own else inf)

    def illegal(self, detail: str) -> FaultError:
        return FaultError(Fault(self.index, "illegal", one_line(detail)))


@dataclass(frozen=True)
class PlayStyle(PickledByName):
    method: str  # the one that a bot must have
    # Its arguments: the game, its options, the bots by seat, a seed, and a list to which it adds each move.
    play: Callable[[AnyGame, Any, Sequence[Entrant], int, list[Any]], Outcome]


MOST_MOVES = 5000  # a usual game has under 200


def _play_in_turns(
    game: AnyGame, options: Any, entrants: Sequence[Entrant], seed: int, moves: list[Any]
) -> Outcome:
    state = game.deal(options, len(entrants), seed)
    history: tuple[Any, ...] = ()
    while not (outcome := game.outcome(state)):
        if len(moves) >= MOST_MOVES:
            raise EndlessGameError(f"the game was not over after {MOST_MOVES} moves")
        seat = game.to_move(state)
        entrant, view, legal = entrants[seat], game.view(state, seat), game.legal_moves(state)
        with entrant.deciding():
            # A view shares its dictionaries with the game, so a stranger gets a copy to scribble on.
            move = entrant.player.choose(deepcopy(view) if entrant.is_own else view, history)
            if move not in legal:
                raise entrant.illegal(f"it chose {move!r}")
            move = legal[legal.index(move)]
        state, events = game.apply(state, move)
        history += tuple(events)
        moves.append(move)
    return outcome


TURNS = PlayStyle("choose", _play_in_turns)


class _WatchedBot:
    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant

    def react(self, view: View) -> list[Reflex]:
        with self._entrant.deciding():
            return list(islice(self._entrant.player.react(view), MAX_REFLEXES + 1))


def _race(
    game: AnyGame, options: Options, entrants: Sequence[Entrant], seed: int, moves: list[Any]
) -> Outcome:
    bots: list[SlapBot] = [_WatchedBot(one) if one.is_own else one.player for one in entrants]
    try:
        outcome = game.outcome(play_game(options, bots, seed, moves).state)
    except BotError as error:
        if isinstance(error.__cause__, FaultError):
            raise error.__cause__ from None
        raise entrants[error.seat].illegal(error.cause) from error
    except EndlessRoundError as error:
        raise EndlessGameError(str(error)) from None
    assert outcome
    return outcome


PLAY_STYLES = {"gobbit": PlayStyle("react", _race)}  # for the games that are not played in turns
