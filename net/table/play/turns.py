"""A game of turns: the bots' pace, the clocks, and hints."""

from collections.abc import Sequence
from typing import Any

from cardtable.bots import ROSTERS
from cardtable.net.protocol.intents import AskHint, GameIntent, Pace, Play
from cardtable.net.protocol.messages import HintGiven, Message, Refused, Update
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store.game_header import TimeLeft
from cardtable.net.store.move_log import Maker
from cardtable.net.table.effects import FindHint, FindMove, Query
from cardtable.net.table.play.match import Match

# How long the last move stays on show before a bot makes the next.
TURN_PAUSE_SECONDS = 1.6
STEP_PAUSE_SECONDS = 0.9
PACE_FACTORS: dict[Pace, float] = {"slow": 1.7, "normal": 1.0, "fast": 0.25}
NOTE_SECONDS = 5  # the turn clock is stored this often: the most that a player gains if the host is killed
MISSES_TO_CONCEDE = 3  # turns in a row for which time ran out
# With no turn clock: the time on one turn before the others may call for one, and what that then gives.
PATIENCE_SECONDS = 120
CALLED_SECONDS = 60
STALLED_SECONDS = 600  # on one turn, after which a player has gone as surely as if they had left


def pause_before_bot(pace: Pace, same_turn: bool) -> float:
    return (STEP_PAUSE_SECONDS if same_turn else TURN_PAUSE_SECONDS) * PACE_FACTORS[pace]


class TurnMatch(Match):
    _plan: tuple[int, str | None] | None = None  # the position that is being played, and by which bot
    _bot_due = 0.0
    _hint: HintGiven | None = None
    _last_mover: int | None = None
    _timed_position = 0
    _out_of_time = False
    _impatient = False
    _missed = frozenset[tuple[int, int]]()  # each a seat, and the number of a turn of its that ran out
    _turn_took = 0.0  # while play ran, up to `_turn_running_since`
    _turn_running_since: float | None = None
    _called_after: float | None = None  # so many seconds of this turn

    @property
    def slow_mover(self) -> int | None:
        due = self._impatient and self._called_after is None
        return self._mover if due and self._waits_for_a_person else None

    @property
    def _waits_for_a_person(self) -> bool:
        return self.running and not (self.outcome or self._out_of_time or self.bot_at(self._mover))

    def call_clock(self) -> None:
        self._time_the_turn()
        self._called_after = self._turn_took
        self._replan()
        self.announce(())

    @property
    def at_rest(self) -> bool:
        return bool(self._clock_ms)

    @property
    def _mover(self) -> int:
        return self.game.to_move(self.progress.state)

    @property
    def _clock_ms(self) -> int | None:
        """The clock runs on while a bot covers for the player, but is shown only when they are to move."""
        return self.timers.left_ms("turn") if self._plan and not self._plan[1] else None

    def adjust(self, running: bool) -> None:
        self.running = running
        if not running:
            self._hold_clock()
        if self._replan() and self._clock_ms is not None and not self.slow:
            self.announce(())  # the clock has started

    def receive(self, seat: int, intent: GameIntent) -> None:
        if not isinstance(intent, Play | AskHint):
            raise RefusalError("not_now")
        refuse_unless(intent.position == self.progress.position and not self.saving, "stale")
        refuse_unless(seat == self._mover, "not_your_turn")
        if isinstance(intent, AskHint):
            self._ask_coach()
        else:
            self._play(self.game.read_move(intent.move), "player")
            self._out_of_time = False

    def update(self, seat: int | None, events: Sequence[Any], recap: bool = False) -> Update:
        return self._update(seat, events, recap, self._clock_ms, None)

    def answered(self, query: Query, answer: object) -> None:
        self.queries.remove(query)
        if isinstance(query, FindMove):
            move = self.game.legal_moves(self.progress.state)[0] if answer is None else answer
            maker: Maker = "bot" if self.seating.seat(self._mover).bot else "cover"
            self.timers.set("bot", self._bot_due - self.timers.now(), lambda: self._play(move, maker))
        elif answer is None:
            self._tell_mover(Refused("coach_failed"))
        else:
            self._hint = HintGiven(self.progress.position, answer, self.id)
            self._tell_mover(self._hint)
            self.seating.note_hint(self._mover, self.progress.moves)
            self.outbox.changes.add("players")

    def _replan(self) -> bool:
        """Sets a bot thinking or the clock running. Returns False if that was already under way."""
        plan = None
        if self.running and not self.saving and not self.outcome:
            mover = self._mover
            plan = (
                self.progress.position,
                self.bot_at(mover) or (self.stand_in if self._out_of_time else None),
            )
            if not (self._out_of_time or self.seating.seat(mover).bot or mover in self.progress.conceded):
                self._run_clock()
        self._time_the_turn()
        if plan == self._plan:
            return False
        self._drop_plan()
        self._plan = plan
        if plan and (bot := plan[1]):
            watched = self.seating.present or self.seating.watchers
            pause = pause_before_bot(self.seating.header.setup.pace, self._mover == self._last_mover)
            self._bot_due = self.timers.now() + (pause if watched else 0)
            view = self.game.view(self.progress.state, self._mover)
            self.queries.append(
                FindMove(self.game.name, bot, view, self.progress.history, self.seed_for("bot"))
            )
        return True

    def _begin_turn(self, after_own_move: bool) -> None:
        last = self._last_mover
        if last is not None and last in self.stalling:
            self.outbox.changes.add("players")
            if after_own_move and not self.bot_at(last):
                del self.stalling[last]
                self.stalled.discard(last)
        self._out_of_time = self._impatient = False
        self._turn_took, self._turn_running_since, self._called_after = 0, None, None

    def _drop_plan(self) -> None:
        self.timers.cancel("bot")
        self.queries.clear()
        self._plan = None

    def _play(self, move: object, maker: Maker) -> None:
        self.play([move], lambda _: maker, self._played)
        self._last_mover = self._mover
        self._stop_clock()
        self._time_the_turn()
        self._drop_plan()

    def _played(self, events: Sequence[Any]) -> None:
        if self._mover != self._last_mover:
            self._begin_turn(after_own_move=not self._out_of_time)
        self._replan()
        self.announce(events)

    def _seat_or_game_ended(self) -> None:
        if self._mover in self.progress.conceded or self.outcome:
            self._stop_clock()
        self._replan()
        self.announce(())

    def _taken_back(self) -> None:
        self._begin_turn(after_own_move=False)
        self._last_mover = None
        self._stop_clock()
        self._replan()

    def _ask_coach(self) -> None:
        """It thinks once about a position, however often it is asked."""
        header = self.seating.header
        refuse_unless(
            header.setup.allows_hints(len(header.people)) and ROSTERS[self.game.name].coach, "no_hints"
        )
        if self._hint and self._hint.position == self.progress.position:
            self._tell_mover(self._hint)
        elif not any(isinstance(query, FindHint) for query in self.queries):
            view, asker = self.game.view(self.progress.state, self._mover), self.seating.present[self._mover]
            seed = self.seed_for("bot")
            self.queries.append(
                FindHint(self.game.name, view, self.progress.history, seed, asker.peer.address)
            )

    def _tell_mover(self, message: Message) -> None:
        if (player := self.seating.present.get(self._mover)) and player in self.shown:
            self.outbox.send(player, message)

    # The time for a decision belongs to its position, so no player can reset it.

    def _run_clock(self) -> None:
        seconds: float = self.seating.header.setup.turn_seconds
        if self.turn:  # a stored time, which runs whether or not the table is open
            due = self.services.deadline(self.seating.header, self.turn)
            self.timers.set("turn", self.services.uptime.until(due), self._time_is_up)
        elif seconds and not ("turn" in self.timers.due and self._timed_position == self.progress.position):
            self._timed_position = self.progress.position
            if self.time_left and self.time_left.position == self._timed_position:
                seconds = min(seconds, self.time_left.ms / 1000)
            self.timers.set("turn", seconds, self._time_is_up)
            self.timers.set("note", NOTE_SECONDS, self._note_clock)
        elif self._called_after is not None:
            self._time_the_turn()
            self.timers.set("turn", self._called_after + CALLED_SECONDS - self._turn_took, self._time_is_up)

    def _time_the_turn(self) -> None:
        """Where there is no clock, and only while the table waits for a person."""
        header, now = self.seating.header, self.timers.now()
        if header.setup.turn_seconds or self.slow or header.place != "host":
            return
        if self._turn_running_since is not None:
            self._turn_took += now - self._turn_running_since
        waiting = self._waits_for_a_person and not self.saving
        self._turn_running_since = now if waiting else None
        if waiting and not self._impatient:
            self.timers.set("patience", PATIENCE_SECONDS - self._turn_took, self._lose_patience)
        elif waiting and self._mover not in self.stalled:
            self.timers.set("patience", STALLED_SECONDS - self._turn_took, self._note_stalled)
        else:
            self.timers.cancel("patience")

    def _lose_patience(self) -> None:
        self._impatient = True
        self.stalling.setdefault(self._mover, self.services.uptime.now())
        self.outbox.changes.add("players")

    def _note_stalled(self) -> None:
        self.stalled.add(self._mover)
        since = self.stalling.get(self._mover, self.services.uptime.now())
        self.seating.note_gone(self._mover, since - 0.5, backdated=True)  # before anyone who left that second
        self.outbox.changes.add("players")

    def _note_clock(self) -> None:
        if self.seating.header.setup.turn_seconds and (left_ms := self.timers.left_ms("turn")) is not None:
            self.time_left = TimeLeft(self._timed_position, left_ms)
            self.timers.set("note", NOTE_SECONDS, self._note_clock)

    def _hold_clock(self) -> None:
        """Until it is run for the same position, here or after a restart."""
        self._note_clock()
        self._stop_clock()

    def _stop_clock(self) -> None:
        self.timers.cancel("turn")
        self.timers.cancel("note")

    def _time_is_up(self) -> None:
        self._out_of_time = True
        self._stop_clock()
        self._tell_mover(Refused("out_of_time"))
        header, mover = self.seating.header, self._mover
        if header.setup.turn_seconds:
            self.time_left = TimeLeft(self._timed_position, 0)
        # An absent player's turns are the bot's already, and an unrated game's own clock only hurries.
        strict = (
            not header.setup.turn_seconds or header.night or (header.place == "host" and not header.unrated)
        )
        if strict and not self.bot_at(mover):
            self.stalling.setdefault(mover, self.services.uptime.now())
            self._missed |= {(mover, self.progress.turns[mover])}
            if self._has_missed_too_many(mover):
                self._note_stalled()
                self.concede(mover, "cover")
        self._replan()

    def _has_missed_too_many(self, seat: int) -> bool:
        """Only in a slow game does the log tell: in another, a bot also plays for someone who is away."""
        if self.slow:
            return self.progress.covered_turns[seat] + 1 >= MISSES_TO_CONCEDE
        turn = self.progress.turns[seat]
        return all((seat, turn - earlier) in self._missed for earlier in range(MISSES_TO_CONCEDE))
