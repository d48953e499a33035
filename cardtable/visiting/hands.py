"""Puts a bot's decisions on the table: moves on its turn, or slaps at their times."""

import asyncio
import time
from abc import ABC, abstractmethod
from typing import Any

from cardtable.net.client import Session
from cardtable.net.client.news import News, Position
from cardtable.net.protocol.intents import SetAutoFlip, SlapPile
from cardtable.net.protocol.messages import TableView
from cardtable.net.race.beats import Beat
from cardtable.net.race.reflexes import Reflexes
from cardtable.visiting.manners import has_a_person
from cardtable.visiting.mind import Mind

WATCHED_SECONDS = 0.8  # at least, for each move: so that people can follow it
UNWATCHED_SECONDS = 0.025  # within a host's limit on messages


class Hands(ABC):
    """For one game. `run` goes on until it is cancelled."""

    def __init__(self, session: Session, mind: Mind) -> None:
        self.mind = mind
        self._session = session
        self._stirred = asyncio.Event()

    @abstractmethod
    def hear(self, news: News) -> None: ...

    async def run(self) -> None:
        while True:
            await self._stirred.wait()
            self._stirred.clear()
            position, table = self._session.position, self._session.table
            if position and table and not position.outcome and table.you is not None:
                await self._consider(position, table)

    @abstractmethod
    async def _consider(self, position: Position[Any, Any], table: TableView) -> None: ...


class TurnTaker(Hands):
    def __init__(self, session: Session, mind: Mind) -> None:
        super().__init__(session, mind)
        self._decided: tuple[tuple[int, object], object] | None = None  # the position, and the move
        self._halted = False

    def hear(self, news: News) -> None:
        """A move that met a pause, or a broken line, is sent again; the bot is asked only once."""
        if isinstance(news, TableView):
            was_halted, self._halted = self._halted, news.paused or news.unsaved
            if was_halted:
                self._stirred.set()
        elif isinstance(news, Position):
            self._stirred.set()

    async def _consider(self, position: Position[Any, Any], table: TableView) -> None:
        if position.turn != table.you or self._halted:
            return
        moment = position.number, position.view
        if not self._decided or self._decided[0] != moment:
            history = tuple(self._session.events)
            watched = table.watchers or has_a_person(table)
            move, _ = await asyncio.gather(
                self.mind.decide("choose", position, history),
                asyncio.sleep(WATCHED_SECONDS if watched else UNWATCHED_SECONDS),
            )
            self._decided = moment, move
        if self._session.position is position:
            self._session.play(self._decided[1])


class Slapper(Hands):
    """Its reflexes are kept and called off as the host's own bots' are."""

    def __init__(self, session: Session, mind: Mind) -> None:
        super().__init__(session, mind)
        self._reflexes = Reflexes()
        self._beat: Beat | None = None
        self._timer: asyncio.TimerHandle | None = None

    def hear(self, news: News) -> None:
        if isinstance(news, Position) and news.race:
            if news.recap:
                self._session.act(SetAutoFlip(True))
            view: Any = news.view
            resumed = news.recap or not news.events
            self._beat = Beat(news.race.beat, view, _now_ms(), 0, frozenset(news.race.frozen), resumed)
            self._reflexes.show(self._beat)
            self._stirred.set()

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            if self._timer:
                self._timer.cancel()

    async def _consider(self, position: Position[Any, Any], table: TableView) -> None:
        if beat := self._beat:
            reflexes = await self.mind.decide("react", position)
            if beat is self._beat:
                self._reflexes.plan(reflexes, beat, beat.sent)
                self._land()

    def _land(self) -> None:
        assert self._beat
        now = _now_ms()
        for plan in self._reflexes.landed(now):
            slap = plan.slap
            self._session.act(
                SlapPile(self._beat.number, slap.hit, now - self._beat.sent, slap.say, slap.clap)
            )
        if self._timer:
            self._timer.cancel()
        if (due := self._reflexes.next_time()) is not None:
            self._timer = asyncio.get_running_loop().call_later((due - now) / 1000, self._land)


HANDS: dict[str, type[Hands]] = {"choose": TurnTaker, "react": Slapper}  # by the method of the game's bots


def _now_ms() -> float:
    return 1000 * time.monotonic()
