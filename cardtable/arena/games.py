"""One game between bots: of turns, or of reflexes through the real referee."""

import random
from copy import deepcopy
from itertools import islice
from math import inf
from typing import Any

from cardtable.arena.contest import Contest, Fault, Result, forfeit
from cardtable.arena.entrants import load
from cardtable.arena.guard import FaultError, Guard, one_line
from cardtable.bots.gobbit.reflex import Reflex, SlapBot
from cardtable.net.race.reflexes import MAX_REFLEXES
from cardtable.net.race.simulation import BotError, EndlessRoundError, play_game
from cardtable.rules import GAMES
from cardtable.rules.gobbit import GOBBIT
from cardtable.rules.gobbit.view import View

MOST_MOVES = 5000  # in a game of turns; a usual one has under 200
LOADING_PATIENCE = 60.0  # seconds to import or make a bot, which may load a large library


class Games:
    """Plays any game of a contest by its number, always with the same seeds."""

    def __init__(self, contest: Contest, guard: Guard) -> None:
        self._contest, self._guard = contest, guard
        self._game = GAMES[contest.game]
        self._options = self._game.read_options(contest.options)
        self._of_reflexes = self._game is GOBBIT
        self._makers = []
        for bot, name in enumerate(contest.bots):
            with guard.running(bot, LOADING_PATIENCE):
                self._makers.append(load(contest.game, name, "react" if self._of_reflexes else "choose"))

    def play(self, number: int) -> Result:
        seeds = random.Random(f"{self._contest.seed}:{number}")
        deal, seating = seeds.getrandbits(63), self._contest.seating(number)
        random.seed(seeds.getrandbits(63))  # for bots that use the shared generator
        try:
            players = []
            for bot in seating:
                with self._guard.running(bot, LOADING_PATIENCE):
                    players.append(self._makers[bot](seeds.getrandbits(63)))
            state = (self._race if self._of_reflexes else self._take_turns)(seating, players, deal)
        except FaultError as error:
            return forfeit(self._contest, number, error.fault)
        except EndlessRoundError as error:
            return self._endless(number, str(error))
        if outcome := self._game.outcome(state):
            return Result(number, tuple(seating[seat] for seat in outcome.winners))
        return self._endless(number, f"the game was not over after {MOST_MOVES} moves")

    def _take_turns(self, seating: list[int], players: list[Any], deal: int) -> Any:
        game = self._game
        state = game.deal(self._options, len(players), deal)
        history: tuple[Any, ...] = ()
        for _ in range(MOST_MOVES):
            if game.outcome(state):
                break
            seat = game.to_move(state)
            bot, view, legal = seating[seat], game.view(state, seat), game.legal_moves(state)
            with self._guard.running(bot, self._patience(bot)):
                # A view shares its dictionaries with the game, so a stranger gets a copy to scribble on.
                move = players[seat].choose(deepcopy(view) if self._contest.is_own(bot) else view, history)
                if move not in legal:
                    raise FaultError(Fault(bot, "illegal", one_line(f"it chose {move!r}")))
                move = legal[legal.index(move)]
            state, events = game.apply(state, move)
            history += tuple(events)
        return state

    def _race(self, seating: list[int], players: list[Any], deal: int) -> Any:
        guarded: list[SlapBot] = [
            _GuardedHands(player, self._guard, bot, self._patience(bot))
            if self._contest.is_own(bot)
            else player
            for bot, player in zip(seating, players, strict=True)
        ]
        try:
            return play_game(self._options, guarded, deal).state
        except BotError as error:
            if isinstance(error.__cause__, FaultError):
                raise error.__cause__ from None
            raise FaultError(Fault(seating[error.seat], "illegal", one_line(error.cause))) from error

    def _endless(self, number: int, detail: str) -> Result:
        """Nobody wins. The built-in bots are blamed only when they played alone."""
        everyone = range(len(self._contest.bots))
        blamed = [bot for bot in everyone if self._contest.is_own(bot)] or everyone
        return Result(number, (), tuple(Fault(bot, "endless", detail) for bot in blamed))

    def _patience(self, bot: int) -> float:
        return self._contest.patience if self._contest.is_own(bot) else inf


class _GuardedHands:
    def __init__(self, player: SlapBot, guard: Guard, bot: int, patience: float) -> None:
        self._player, self._guard, self._bot, self._patience = player, guard, bot, patience

    def react(self, view: View) -> list[Reflex]:
        with self._guard.running(self._bot, self._patience):
            return list(islice(self._player.react(view), MAX_REFLEXES + 1))
