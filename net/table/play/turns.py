"""Directs a game of turns: the bots' pace, the turn clock and hints."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

from cardtable.bots import ROSTERS
from cardtable.net.bot_pool import ThinkingError
from cardtable.net.clock import Alarm
from cardtable.net.protocol.intents import AskHint, GameIntent, Pace, Play
from cardtable.net.protocol.messages import HintGiven, Message, Refused, Update
from cardtable.net.protocol.payloads import as_payload
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store.move_log import Maker
from cardtable.net.table.play.deadline import MISSES_TO_CONCEDE, Deadline
from cardtable.net.table.play.director import Director, Venue
from cardtable.net.table.play.match import Match
from cardtable.net.table.play.turn_clock import TurnClock

# How long the last move stays on show before a bot makes the next.
TURN_PAUSE_SECONDS = 1.6
STEP_PAUSE_SECONDS = 0.9
PACE_FACTORS: dict[Pace, float] = {"slow": 1.7, "normal": 1.0, "fast": 0.25}

log = logging.getLogger("cardtable")


def pause_before_bot(pace: Pace, same_turn: bool) -> float:
    return (STEP_PAUSE_SECONDS if same_turn else TURN_PAUSE_SECONDS) * PACE_FACTORS[pace]


class TurnDirector(Director):
    def __init__(self, match: Match, venue: Venue) -> None:
        super().__init__(match, venue)
        self._slow = bool(self.seating.header.setup.turn_days)
        self._turn_clock = (
            Deadline(match.books, self.services, self.clock, self._time_is_up)
            if self._slow
            else TurnClock(self.seating.header, self.clock, venue.save, self._time_is_up)
        )
        self._bot_alarm = Alarm(self.clock)
        self._bot_task: asyncio.Task[None] | None = None
        self._hint_task: asyncio.Task[None] | None = None
        self._hint: HintGiven | None = None
        self._plan: tuple[int, str | None] | None = None
        self._last_mover: int | None = None
        self._out_of_time = False

    @property
    def at_rest(self) -> bool:
        return bool(self._clock_ms)

    @property
    def _mover(self) -> int:
        return self.match.game.to_move(self.match.state)

    @property
    def _clock_ms(self) -> int | None:
        """The clock runs on while a bot covers for the player, but is shown only when they are to move."""
        return self._turn_clock.left_ms if self._plan and not self._plan[1] else None

    def adjust(self, running: bool) -> None:
        self.running = running
        if not running:
            self._turn_clock.hold()
        if self._replan() and self._clock_ms is not None and not self._slow:
            self.announce(())  # the clock has started

    def receive(self, seat: int, intent: GameIntent) -> None:
        if not isinstance(intent, Play | AskHint):
            raise RefusalError("not_now")
        refuse_unless(intent.position == self.match.position and not self.match.saving, "stale")
        refuse_unless(seat == self._mover, "not_your_turn")
        if isinstance(intent, AskHint):
            self._ask_coach()
            return
        refuse_unless(self.running, "paused")
        self._play(self.match.game.read_move(intent.move), "player")
        self._out_of_time = False

    def update(self, seat: int | None, events: Sequence[Any], recap: bool = False) -> Update:
        return self.match.update(seat, events, recap, clock_ms=self._clock_ms)

    def _replan(self) -> bool:
        """Set a bot thinking or the clock running, unless that is already under way."""
        plan = None
        if self.running and not self.match.saving and not self.match.outcome:
            stand_in = self.seating.stand_in if self._out_of_time else None
            plan = (self.match.position, self.seating.bot_at(self._mover) or stand_in)
            if not self._out_of_time and self._is_timed():
                self._turn_clock.run(self.match.position)
        if plan == self._plan:
            return False
        self._drop_plan()
        self._plan = plan
        if plan and (level := plan[1]):
            self._bot_task = self.clock.start(self._bot_move(level, self.clock.time() + self._pause()))
        return True

    def _is_timed(self) -> bool:
        return not self.seating.seat(self._mover).bot and self._mover not in self.seating.conceded

    def _conceded(self) -> None:
        if self._mover in self.seating.conceded or self.match.outcome:
            self._turn_clock.stop()
        self._replan()
        self.announce(())

    def _taken_back(self) -> None:
        self._out_of_time, self._last_mover = False, None
        self._turn_clock.stop()
        self._replan()

    def _drop_plan(self) -> None:
        self._bot_alarm.cancel()
        for task in (self._bot_task, self._hint_task):
            if task:
                task.cancel()
        self._plan = self._bot_task = self._hint_task = None

    def _pause(self) -> float:
        if not self.seating.present and not self.seating.watchers:
            return 0
        return pause_before_bot(self.seating.header.setup.pace, self._mover == self._last_mover)

    def _time_is_up(self) -> None:
        self._out_of_time = True
        self._turn_clock.hold()
        self._tell_mover(Refused("out_of_time"))
        if self._slow and self.match.progress.missed_turns(self._mover) + 1 >= MISSES_TO_CONCEDE:
            self.concede(self._mover, "cover")
        self._replan()

    def _tell_mover(self, message: Message) -> None:
        if player := self.seating.present.get(self._mover):
            player.peer.send(message)

    def _play(self, move: object, maker: Maker) -> None:
        self.match.play([move], lambda _: maker, self._played)
        self._last_mover = self._mover
        self._turn_clock.stop()
        self._drop_plan()

    def _played(self, events: Sequence[Any]) -> None:
        self._out_of_time = self._out_of_time and self._mover == self._last_mover
        self._replan()
        self.announce(events)

    async def _bot_move(self, level: str, not_before: float) -> None:
        game, state, pool = self.match.game, self.match.state, self.services.bot_pool
        view, seed = game.view(state, self._mover), self.match.seed_for("bot")
        try:
            move = await pool.choose(game.name, level, view, self.match.history, seed, self.venue.address)
        except Exception:
            log.exception("a %s bot failed; its first legal move stands in", level)
            move = game.legal_moves(state)[0]
        maker: Maker = "bot" if self.seating.seat(self._mover).bot else "cover"
        self._bot_alarm.set(not_before - self.clock.time(), lambda: self._play(move, maker))

    def _ask_coach(self) -> None:
        """It thinks once about a position, however often it is asked."""
        refuse_unless(self.seating.header.setup.hints and ROSTERS[self.match.game.name].coach, "no_hints")
        if self._hint and self._hint.position == self.match.position:
            self._tell_mover(self._hint)
        elif not self._hint_task or self._hint_task.done():
            self._hint_task = self.clock.start(
                self._give_hint(self.seating.present[self._mover].peer.address)
            )

    async def _give_hint(self, address: str) -> None:
        game = self.match.game
        view, seed = game.view(self.match.state, self._mover), self.match.seed_for("bot")
        try:
            hint = await self.services.bot_pool.hint(game.name, view, self.match.history, seed, address)
        except ThinkingError:
            self._tell_mover(Refused("coach_failed"))
            return
        self._hint = HintGiven(self.match.position, as_payload(hint))
        self._tell_mover(self._hint)
        if not self.seating.header.unrated:
            self.seating.header.unrated = "hints"
            self.venue.changed()
