"""One game at a table, with all that belongs to it and ends with it. It moves on once an entry is stored."""

import hashlib
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from cardtable.bots import ROSTERS
from cardtable.net.clock import DAY_SECONDS
from cardtable.net.limits import Limits
from cardtable.net.protocol.intents import GameIntent
from cardtable.net.protocol.messages import Message, Missed, RaceView, TableEvent, Update
from cardtable.net.rate_limit import RateLimit
from cardtable.net.store.game_header import TimeLeft
from cardtable.net.store.move_log import CalledOff, Conceded, Entry, Maker, TakenBack, TimeUp
from cardtable.net.store.slow_games import Turn
from cardtable.net.table import result
from cardtable.net.table.effects import Append, Outbox, Query, Timers
from cardtable.net.table.life_cycle import SeatState
from cardtable.net.table.pause import Interruptions
from cardtable.net.table.player import Player
from cardtable.net.table.progress import Progress
from cardtable.net.table.seating import Seating
from cardtable.net.table.services import Services
from cardtable.rules.game import Outcome

RECAP_EVENTS = 24
WHOLE_LOGS = (12, 12)  # so many in so many seconds for players, and as many for spectators
FAILED_REQUESTS = (2, 60)  # the same, for each seat's requests to take back or call off


class Match(ABC):
    real_time: ClassVar[bool] = False  # its players' round trips matter, and are measured often
    lead_in_seconds: ClassVar[float] = 0  # from when play starts or resumes to the first move

    def __init__(self, progress: Progress, seating: Seating, services: Services, outbox: Outbox) -> None:
        self.game = progress.game
        self.id = seating.header.id
        self.slow = bool(seating.header.setup.turn_days)
        self.progress = progress
        self.outcome: Outcome | None = progress.outcome
        self.seating, self.services, self.outbox = seating, services, outbox
        self.running = False
        self.timers = Timers(services.clock.time)
        self.queries: list[Query] = []
        self.interruptions = Interruptions(services.clock.time)
        self.failed_requests = RateLimit(*FAILED_REQUESTS, services.clock.time)
        self.time_left: TimeLeft | None = seating.header.time_left  # on the turn clock, as last noted
        self.turn: Turn | None = None  # of a slow game, as stored
        self.stalling: dict[int, float] = {}  # by seat: since when, by the host's uptime, it has not moved
        self.stalled: set[int] = set()  # those of them who have gone by it, and are back only with a move
        self.shown: dict[Player, int | None] = {}  # who has had the recap, and for which seat
        self._whole_logs = RateLimit(*WHOLE_LOGS, services.clock.time)
        self._storing: tuple[Progress, Callable[[], None]] | None = None
        self._waiting: deque[Callable[[], None]] = deque()
        self._time_called = False

    @staticmethod
    def most_moves(limits: Limits) -> int:
        return limits.moves_per_game

    @property
    def saving(self) -> bool:
        return self._storing is not None

    @property
    def has_backlog(self) -> bool:
        return bool(self._waiting) and not self.outcome

    @property
    def at_rest(self) -> bool:
        """Whether nothing will happen until a person moves, or their time runs out."""
        return False

    @property
    def slow_mover(self) -> int | None:
        """The seat on which the others may call the clock."""
        return None

    def call_clock(self) -> None:  # noqa: B027 - only a game of turns has a slow mover
        """On the `slow_mover`."""

    @abstractmethod
    def adjust(self, running: bool) -> None:
        """The seats or the pace may have changed, and play may have been halted or resumed."""

    @abstractmethod
    def receive(self, seat: int, intent: GameIntent) -> None:
        """Raises RefusalError or IllegalMoveError, with nothing changed."""

    @abstractmethod
    def update(self, seat: int | None, events: Sequence[Any], recap: bool = False) -> Update: ...

    @abstractmethod
    def _seat_or_game_ended(self) -> None:
        """A seat has conceded or the game is called off, which changes the position's number."""

    def _taken_back(self) -> None:  # noqa: B027 - only a game of turns has them
        """The position is an earlier one, which is about to be announced."""

    def answered(self, query: Query, answer: object) -> None:  # noqa: B027 - only a game of turns has them
        """To one of its `queries`. None if that failed."""

    def links_changed(self) -> None:  # noqa: B027 - it matters only in real time
        """A player's round trip was measured again."""

    # Who plays

    @property
    def stand_in(self) -> str:
        """The roster's name for the bot that covers for a person."""
        return self._bot_named(self.seating.header.setup.level, self.seating.header.setup.rung)

    def bot_at(self, number: int) -> str | None:
        """The roster's name for the bot that plays this seat now, if one does."""
        if (seat := self.seating.seat(number)).bot:
            return self._bot_named(seat.bot, seat.rung)
        expected = self.seating.states[number] in (SeatState.PRESENT, SeatState.AWAY)
        return None if expected and number not in self.progress.conceded else self.stand_in

    def maker_at(self, number: int) -> Maker:
        return "bot" if self.seating.seat(number).bot else "cover" if self.bot_at(number) else "player"

    def seed_for(self, purpose: str) -> int:
        """Repeats with the game's seed, and gives nothing of it away."""
        digest = hashlib.sha256(f"{purpose}:{self.seating.header.seed}:{self.progress.position}".encode())
        return int.from_bytes(digest.digest()[:7])

    # Its log

    def play(
        self, moves: Sequence[object], maker_at: Callable[[int], Maker], then: Callable[[Sequence[Any]], None]
    ) -> None:
        """Raises IllegalMoveError at once, or calls `then` with the events when they are on disk."""
        after, entries, events = self.progress.copy(), [], list[Any]()
        for move in moves:
            state, happened = self.game.apply(after.state, move)
            made_by = tuple(map(maker_at, self.game.actors_in(after.state, move)))
            entries.append(Entry(move, int(self.services.date()), made_by))
            after.advance(move, state, happened, made_by)
            events += happened
        self._append(entries, after, lambda: then(events))

    def concede(self, seat: int, maker: Maker) -> None:
        def stored() -> None:
            self.seating.note_gone(seat, self.services.uptime.now())
            self._report("conceded", seat)
            self._seat_or_game_ended()

        def write() -> None:
            if seat not in self.progress.conceded:
                after = self.progress.copy()
                after.concede(seat, self.seating.header)
                self._append([Entry(Conceded(seat), int(self.services.date()), (maker,))], after, stored)
                self.adjust(self.running)

        self._when_idle(write)

    def call_off(self, seat: int) -> None:
        def stored() -> None:
            self._report("called_off", seat)
            self._seat_or_game_ended()

        def write() -> None:
            after = self.progress.copy()
            after.called_off = True
            self._append([Entry(CalledOff(seat), int(self.services.date()), ("player",))], after, stored)
            self.adjust(self.running)

        self._when_idle(write)

    def call_time(self) -> None:
        def write() -> None:
            after = self.progress.copy()
            after.time_up = True
            self._append([Entry(TimeUp(), int(self.services.date()))], after, self._seat_or_game_ended)
            self.adjust(self.running)

        if not self._time_called:
            self._time_called = True
            self._when_idle(write)

    def take_back(self, seat: int, turn: int) -> None:
        """That seat's latest turn, if it is still the one that began after so many moves."""

        def stored() -> None:
            for number, other in self.seating.header.people if self.slow else ():
                self.seating.note_seen(number, min(other.seen, self.progress.events), False)
            self._taken_back()
            self.announce(self.progress.history, recap=True)
            self._report("took_back", seat)

        def write() -> None:
            if self.progress.latest_turn(seat) == turn:
                after = self.progress.copy()
                entry = Entry(TakenBack(seat, after.take_back(seat)), int(self.services.date()), ("player",))
                self._append([entry], after, stored)
                self.adjust(self.running)

        self._when_idle(write)

    def start_turn(self, stored: Turn | None) -> None:
        """A slow game goes on with its stored deadline, or gets a new one."""
        self.turn = stored
        if not self.outcome and not stored and (turn := self._next_turn(self.progress, afresh=True)):
            self.turn = turn
            self.outbox.writes.append(Append(self.id, self.progress.position, (), turn, None))

    def stored(self, write: Append) -> None:
        assert self._storing
        (self.progress, then), self._storing = self._storing, None
        self.turn, self.outcome = write.turn, self.progress.outcome
        then()
        self._catch_up()

    def _append(self, entries: Sequence[Entry], after: Progress, then: Callable[[], None]) -> None:
        seating, turn, ending = self.seating, None, None
        after.position += len(entries)
        if after.outcome:
            gone = seating.gone(
                self.services.uptime.now() - self.services.limits.grace_seconds, after.conceded
            )
            date = int(self.services.date())
            # When time is called, those whom a restart cut off may still be waited for.
            cut_off = [n for n in seating.awaited() if after.time_up and seating.seat(n).excuse]
            ending = result.ending(
                seating.header, after, seating.covered() + cut_off, gone, seating.evening, date
            )
            after.awarded = ending.winners
        else:
            turn = self._next_turn(after, afresh=isinstance(entries[-1].deed, TakenBack))
        self._storing = after, then
        self.outbox.writes.append(Append(self.id, self.progress.position, entries, turn, ending))

    def _next_turn(self, progress: Progress, afresh: bool) -> Turn | None:
        """In a slow game. The time is for a whole turn, however many moves that takes."""
        if not self.slow:
            return None
        mover, now = self.game.to_move(progress.state), self.services.uptime.now()
        if self.bot_at(mover) or mover in progress.conceded:
            return Turn(mover, now)
        same_turn = self.turn and self.turn.mover == mover and not afresh
        return (
            self.turn if same_turn else Turn(mover, now + self.seating.header.setup.turn_days * DAY_SECONDS)
        )

    def _when_idle(self, action: Callable[[], None]) -> None:
        """Now, or as soon as no entry is being stored; never, if the game is over by then."""
        self._waiting.append(action)
        self._catch_up()

    def _catch_up(self) -> None:
        while self._waiting and not self.saving and not self.outcome:
            self._waiting.popleft()()

    # What people are told

    def announce(self, events: Sequence[Any], recap: bool = False) -> None:
        public = None
        for player, seat in self.shown.items():
            if seat is None:
                public = public or self.update(None, events, recap)
                self.outbox.send(player, public)
            else:
                self.outbox.send(player, self.update(seat, events, recap))
                self._note_seen(seat)

    def recap(self, player: Player, seat: int | None) -> None:
        """The game so far, for someone who has just been shown the table. From now on they follow it."""
        history = self.progress.history
        whole = len(history) <= RECAP_EVENTS or self._whole_logs.take(seat is None)
        if seat is not None and self.slow:
            if (missed := self.progress.events - self.seating.seat(seat).seen) > 0:
                self.outbox.send(player, Missed(missed, self.id))
            self._note_seen(seat)
        self.shown[player] = seat
        self.outbox.send(player, self.update(seat, history if whole else history[-RECAP_EVENTS:], recap=True))

    def send_all(self, message: Message) -> None:
        for player in self.shown:
            self.outbox.send(player, message)

    def _update(
        self,
        seat: int | None,
        events: Sequence[Any],
        recap: bool,
        clock_ms: int | None,
        race: RaceView | None,
    ) -> Update:
        view = self.game.view(self.progress.state, seat)
        return Update(self.progress.position, view, events, recap, self.outcome, clock_ms, race, self.id)

    def _report(self, deed: str, seat: int) -> None:
        self.send_all(TableEvent(deed, self.seating.seat(seat).name, game_id=self.id))
        self.outbox.changes.add("players")

    def _note_seen(self, seat: int) -> None:
        if self.slow:
            self.seating.note_seen(seat, self.progress.events, bool(self.outcome))

    def _bot_named(self, level: str, rung: int | None) -> str:
        ladder = ROSTERS[self.game.name].ladder
        return ladder.bot(rung) if rung and rung in ladder.rungs else level
