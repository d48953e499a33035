"""Directs a game of turns: the bots' pace, the turn clock and hints."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import Level
from cardtable.net.bot_pool import ThinkingError
from cardtable.net.clock import Alarm
from cardtable.net.protocol.intents import AskHint, GameIntent, Pace, Play
from cardtable.net.protocol.messages import HintGiven, Refused, Update
from cardtable.net.protocol.payloads import as_payload
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.table.director import Director
from cardtable.net.table.match import Match
from cardtable.net.table.seating import Seating
from cardtable.net.table.services import Services

# How long the last move stays on show before a bot makes the next.
TURN_PAUSE_SECONDS = 1.6
STEP_PAUSE_SECONDS = 0.9
PACE_FACTORS: dict[Pace, float] = {"slow": 1.7, "normal": 1.0, "fast": 0.25}

log = logging.getLogger("cardtable")


class TurnDirector(Director):
    def __init__(
        self, match: Match, seating: Seating, services: Services, on_end: Callable[[], None]
    ) -> None:
        super().__init__(match, seating, services, on_end)
        self._alarm = Alarm(services.clock)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._plan: tuple[int, Level | None] | None = None
        self._deadline: float | None = None
        self._last_mover: int | None = None
        self._out_of_time = False

    @property
    def _mover(self) -> int:
        return self.match.game.to_move(self.match.state)

    def adjust(self, running: bool) -> None:
        self.running = running
        if self._replan() and self._deadline is not None:
            self.announce(())  # the clock has started

    def receive(self, seat: int, intent: GameIntent) -> None:
        if not isinstance(intent, Play | AskHint):
            raise RefusalError("not_now")
        refuse_unless(intent.position == self.match.position and not self.match.saving, "stale")
        refuse_unless(seat == self._mover, "not_your_turn")
        if isinstance(intent, AskHint):
            refuse_unless(self.seating.header.setup.hints and ROSTERS[self.match.game.name].coach, "no_hints")
            if "hint" not in self._tasks or self._tasks["hint"].done():
                self._start("hint", self._hint(seat))
            return
        refuse_unless(self.running, "paused")
        self._play(self.match.game.read_move(intent.move))
        self._out_of_time = False

    def update(self, seat: int | None, events: Sequence[Any] | None) -> Update:
        left = None if self._deadline is None else round(1000 * (self._deadline - self.services.clock.time()))
        return self.match.update(seat, events, clock_ms=left)

    def _replan(self) -> bool:
        """Set a bot thinking or the clock running, unless that is already under way."""
        level = self.seating.level_at(self._mover) or (
            self.seating.header.setup.level if self._out_of_time else None
        )
        live = self.running and not self.match.saving and not self.match.outcome
        plan = (self.match.position, level) if live else None
        if plan == self._plan:
            return False
        self._drop_plan()
        self._plan = plan
        if plan and level:
            self._start("bot", self._bot_move(level, self.services.clock.time() + self._pause()))
        elif plan and (seconds := self.seating.header.setup.turn_seconds):
            self._deadline = self.services.clock.time() + seconds
            self._alarm.set(seconds, self._time_is_up)
        return True

    def _drop_plan(self) -> None:
        self._plan = self._deadline = None
        self._alarm.cancel()
        while self._tasks:
            self._tasks.popitem()[1].cancel()

    def _pause(self) -> float:
        seconds = STEP_PAUSE_SECONDS if self._mover == self._last_mover else TURN_PAUSE_SECONDS
        return seconds * PACE_FACTORS[self.seating.header.setup.pace]

    def _time_is_up(self) -> None:
        self._out_of_time = True
        if player := self.seating.present.get(self._mover):
            player.peer.send(Refused("out_of_time"))
        self._replan()

    def _play(self, move: object) -> None:
        self.match.play([move], self._played)
        self._last_mover = self._mover
        self._drop_plan()

    def _played(self, events: Sequence[Any]) -> None:
        self._out_of_time &= self._mover == self._last_mover
        self._replan()
        self.announce(events)

    async def _bot_move(self, level: Level, not_before: float) -> None:
        game, state = self.match.game, self.match.state
        view, seed = game.view(state, self._mover), self.match.seed_for("bot")
        try:
            move = await self.services.bot_pool.choose(game.name, level, view, self.match.history, seed)
        except Exception:
            log.exception("a %s bot failed; its first legal move stands in", level)
            move = game.legal_moves(state)[0]
        self._alarm.set(not_before - self.services.clock.time(), lambda: self._play(move))

    async def _hint(self, seat: int) -> None:
        game, player = self.match.game, self.seating.present[seat]
        view, seed = game.view(self.match.state, seat), self.match.seed_for("bot")
        try:
            hint = await self.services.bot_pool.hint(game.name, view, self.match.history, seed)
        except ThinkingError:
            player.peer.send(Refused("coach_failed"))
            return
        if self.seating.present.get(seat) is player:
            player.peer.send(HintGiven(self.match.position, as_payload(hint)))

    def _start(self, purpose: str, work: Coroutine[None, None, None]) -> None:
        self._tasks[purpose] = asyncio.create_task(work)
