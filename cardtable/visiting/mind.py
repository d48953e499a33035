"""A bot's decisions in one game. Where it fails, its author is told and a stand-in decides."""

import secrets
import sys
from typing import Any

from msgspec import json

from cardtable.arena.contest import FaultKind
from cardtable.arena.lone_bot import BotFaultError, LoneBot
from cardtable.bots import ROSTERS
from cardtable.net.client.news import Position

STAND_IN = "easy"
MOST_REPORTS = 5  # in one game; the other faults are only counted

_MISDEEDS: dict[FaultKind, str] = {"crashed": "crashed", "illegal": "played illegally", "hung": "hung"}


class Mind:
    def __init__(self, bot: LoneBot, game: str, number: int) -> None:
        self.faults = 0
        self._bot, self._game, self._number = bot, game, number
        self._stand_in = ROSTERS[game].bots[STAND_IN](secrets.randbits(63), 1.0)
        self._started = self._given_up = False

    async def decide(self, method: str, position: Position[Any, Any], *more: object) -> Any:
        try:
            if not (self._started or self._given_up):
                await self._bot.start(self._game)
                self._started = True
            if not self._given_up:
                return await self._bot.decide(method, position.view, *more)
        except BotFaultError as fault:
            self._given_up = fault.fatal or not self._started
            self._report(fault, position)
        return getattr(self._stand_in, method)(position.view, *more)

    def _report(self, fault: BotFaultError, position: Position[Any, Any]) -> None:
        self.faults += 1
        if self.faults <= MOST_REPORTS or self._given_up:
            instead = "plays the rest of this game" if self._given_up else "decides instead"
            print(
                f"Game {self._number}, move {position.number + 1}: "
                f"{self._bot.name} {_MISDEEDS[fault.kind]}: {fault.detail}",
                f"  The position: {json.encode(position.view).decode()}",
                f"  The level {STAND_IN} {instead}.",
                sep="\n",
                file=sys.stderr,
                flush=True,
            )
