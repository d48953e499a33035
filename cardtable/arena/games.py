"""From the names on the command line to bots, and one game between them."""

import importlib
import inspect
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from cardtable.arena.contest import Contest, Fault, GameResult, Order, forfeit
from cardtable.arena.play_style import PLAY_STYLES, TURNS, EndlessGameError, Entrant, PlayStyle
from cardtable.arena.watchdog import FaultError, Watchdog
from cardtable.bots import ROSTERS
from cardtable.bots.kinds import Roster
from cardtable.errors import CommandError
from cardtable.rules import GAMES
from cardtable.rules.game import AnyGame
from cardtable.rules.record import FORMAT, Record, write_record

LOADING_PATIENCE = 60.0  # seconds to import or make a bot, which may load a large library
Maker = Callable[[int], Any]  # from a seed to a bot


def read_names(game: str, listed: str) -> tuple[str, ...]:
    names = tuple(name.strip() if ":" in name else name.strip().lower() for name in listed.split(","))
    for name in names:
        if ":" not in name and name not in ROSTERS[game].bots:
            known = ", ".join(ROSTERS[game].named)
            raise CommandError(f"{game} has no bot called {name!r}; choose from {known} or module:Class")
    if len(names) not in GAMES[game].seats:
        raise CommandError(f"{game} is for {GAMES[game].seat_range} bots, but --bots names {len(names)}")
    return names


def class_named(name: str) -> Callable[..., Any]:
    module, _, attribute = name.partition(":")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    bot_class: Callable[..., Any] = getattr(importlib.import_module(module.removesuffix(".py")), attribute)
    return bot_class


def load(game: str, roster: Roster, name: str, method: str) -> Maker:
    """Returns a maker of that bot. It runs the author's code, so call it only in a worker."""
    if ":" not in name:
        return lambda seed: roster.bots[name](seed, 1.0)
    bot_class = class_named(name)
    if not callable(getattr(bot_class, method, None)):
        raise TypeError(f"a {game} bot is a class with a method `{method}`")
    if inspect.signature(bot_class).parameters:
        return bot_class
    return lambda _seed: bot_class()


class Registration(NamedTuple):
    """Handed to each worker, which may not have the game registered."""

    game: AnyGame
    roster: Roster
    style: PlayStyle

    @classmethod
    def of(cls, name: str) -> Self:
        return cls(GAMES[name], ROSTERS[name], PLAY_STYLES.get(name, TURNS))


class Games:
    """Plays any game of a contest by its number, always with the same seeds."""

    def __init__(self, contest: Contest, registration: Registration, watchdog: Watchdog) -> None:
        self._contest, self._watchdog = contest, watchdog
        self._game, roster, self._style = registration
        self._options = self._game.read_options(contest.options)
        self._makers = []
        for bot, name in enumerate(contest.bots):
            with watchdog.running(bot, LOADING_PATIENCE):
                self._makers.append(load(contest.game, roster, name, self._style.method))

    def play(self, number: int) -> GameResult:
        seeds = random.Random(f"{self._contest.seed}:{number}")
        deal, seating = seeds.getrandbits(63), self._contest.seating(number)
        random.seed(seeds.getrandbits(63))  # for bots that use the shared generator
        moves: list[object] = []
        try:
            entrants = [self._entrant(bot, seeds.getrandbits(63)) for bot in seating]
            outcome = self._style.play(self._game, self._options, entrants, deal, moves)
            result = GameResult(number, tuple(seating[seat] for seat in outcome.winners))
        except FaultError as error:
            result = forfeit(self._contest, number, error.fault)
        except EndlessGameError as error:
            result = self._endless(number, str(error))
        if self._contest.keeps_losses and 0 not in result.winners:
            return replace(result, record=self._record(seating, deal, moves))
        return result

    def _record(self, seating: Order, seed: int, moves: list[object]) -> str:
        """Bots of one name are told apart by their places in the contest."""
        contest = self._contest
        names = [name.rpartition(":")[2] for name in contest.bots]
        players = [names[bot] + f" {bot + 1}" * (names.count(names[bot]) > 1) for bot in seating]
        return write_record(
            Record(
                format=FORMAT,
                game=contest.game,
                options=contest.options,
                players=players,
                seed=seed,
                moves=moves,
            )
        )

    def _entrant(self, bot: int, seed: int) -> Entrant:
        with self._watchdog.running(bot, LOADING_PATIENCE):
            player = self._makers[bot](seed)
        return Entrant(bot, player, self._contest.is_own(bot), self._watchdog, self._contest.patience)

    def _endless(self, number: int, detail: str) -> GameResult:
        """The result of a game with no end. The built-in bots are blamed only if they played alone."""
        everyone = range(len(self._contest.bots))
        blamed = [bot for bot in everyone if self._contest.is_own(bot)] or everyone
        return GameResult(number, (), tuple(Fault(bot, "endless", detail) for bot in blamed))
