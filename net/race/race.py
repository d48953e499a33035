"""A game of Gobb'It in progress: the referee, the bots and the tallies, driven by one timer.

At `due()`, call `decide`. When that gives a move, store it, apply it and call `show`.
Any other call can change `due()`.
"""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import median

from cardtable.bots.gobbit import ROSTER
from cardtable.bots.gobbit.human import HumanLike
from cardtable.bots.gobbit.reflex import SlapBot
from cardtable.net.protocol.intents import FlipCard, Pace, SlapPile
from cardtable.net.protocol.messages import RaceView, SeatTally
from cardtable.net.race.lag import Lag
from cardtable.net.race.referee import PACE_MS, PATIENCE_MS, Referee
from cardtable.net.race.reflexes import Reflexes
from cardtable.rules.gobbit.events import Called, Event, RoundWon, Slapped, reactions
from cardtable.rules.gobbit.judge import Verdict
from cardtable.rules.gobbit.moves import Move, Slap
from cardtable.rules.gobbit.state import State
from cardtable.rules.gobbit.view import view_of

PACES: dict[Pace, float] = {"slow": 1.3, "normal": 1.0, "fast": 0.8}
LISTENING_PACE_MS = 2500.0


class Race:
    def __init__(self, state: State, now: float, seed: int, *, history: Sequence[Event] = ()) -> None:
        self._referee = Referee(view_of(state, None), now, history)
        self._reflexes = Reflexes()
        self._random = Random(seed)
        self._pace: Pace = "normal"
        self._listening = False
        self._contests: list[Event] = []  # the game's slaps and calls
        self._round_began = 0  # among those
        self._tallies: tuple[SeatTally, ...] | None = None
        self._count(history)

    def seat_bot(self, seat: int, bot: str | SlapBot | None, now: float) -> None:
        """Seat a bot, or one of the roster by name. None takes it away."""
        player = ROSTER.bots[bot](self._random.getrandbits(32), 1.0) if isinstance(bot, str) else bot
        self._reflexes.seat(seat, player, self._referee.beat, now)
        self._referee.bots = set(self._reflexes.bots)
        self.set_pace(self._pace, self._listening)

    def set_link(self, seat: int, lag: Lag | None) -> None:
        """None: nobody is connected there, so nobody waits for that seat."""
        if lag is None:
            self._referee.lags.pop(seat, None)
        else:
            self._referee.lags[seat] = lag

    def set_auto_flip(self, seat: int, on: bool) -> None:
        if on:
            self._referee.auto_flips.add(seat)
        else:
            self._referee.auto_flips.discard(seat)

    def set_head_start(self, seat: int, ms: int) -> None:
        self._referee.head_starts[seat] = ms

    def set_pace(self, pace: Pace, listening: bool = False) -> None:
        self._pace, self._listening = pace, listening
        bots = self._reflexes.bots.values()
        leisure = max((bot.skill.leisure for bot in bots if isinstance(bot, HumanLike)), default=1.0)
        self._referee.pace = LISTENING_PACE_MS if listening else PACE_MS * PACES[pace] * leisure
        self._referee.patience = PATIENCE_MS + listening * (LISTENING_PACE_MS - PACE_MS)

    def slap(self, seat: int, intent: SlapPile, now: float, *, trusted: bool = False) -> str | None:
        """Returns the reason for a refusal: no_such_beat, no_such_pile or frozen.

        `trusted`: the app runs on the host, so the time that it took is not held against its player.
        """
        slap = Slap(seat, intent.hit, intent.say, intent.clap)
        span = intent.span_ms if trusted else None
        return self._referee.slap(slap, intent.beat, intent.reaction_ms, now, span)

    def flip(self, seat: int, intent: FlipCard, now: float) -> str | None:
        """Returns the reason for a refusal: no_such_beat or not_your_turn."""
        return self._referee.flip(seat, intent.beat, intent.reaction_ms, now)

    def due(self) -> float | None:
        due, reflex = self._referee.due(), self._reflexes.next_time()
        return due if due is None or reflex is None else min(due, reflex)

    def decide(self, now: float) -> Move | None:
        """None is usual: what was due may have been only a bot's slap."""
        self._land_bots(now)
        return self._referee.decide(now)

    def show(self, state: State, events: Sequence[Event], now: float) -> RaceView:
        """A new beat is being sent now. With no events, play is starting, or resuming after a pause."""
        if events:
            self._land_bots(now)
        self._referee.show(view_of(state, None), events, now)
        self._reflexes.show(self._referee.beat)
        self._count(events)
        return self.view()

    def view(self) -> RaceView:
        beat = self._referee.beat
        return RaceView(beat.number, tuple(sorted(beat.frozen)), self._tallies)

    def _land_bots(self, now: float) -> None:
        beat = self._referee.beat
        for plan in self._reflexes.landed(now):
            self._referee.slap(plan.slap, beat.number, plan.time - beat.sent, plan.time)

    def _count(self, events: Iterable[Event]) -> None:
        """A round ends with its own tallies, and the game with those of all its rounds."""
        view = self._referee.beat.view
        for event in events:
            self._tallies = None
            if isinstance(event, Slapped | Called):
                self._contests.append(event)
            elif isinstance(event, RoundWon):
                counted = self._contests[0 if view.phase == "over" else self._round_began :]
                self._tallies = tuple(tally(seat, counted) for seat in view.seats)
                self._round_began = len(self._contests)


def tally(seat: int, events: Sequence[Event]) -> SeatTally:
    """Times are those of right slaps, won or lost. Being first to call counts as a catch."""
    slaps = [event for event in events if isinstance(event, Slapped) and event.seat == seat]
    times = [ms for _, ms in reactions(slaps)]
    won = [slap.verdict for slap in slaps if slap.cards]
    calls = sum(isinstance(event, Called) and event.first == seat for event in events)
    return SeatTally(
        median_ms=round(median(times)) if times else None,
        best_ms=min(times, default=None),
        catches=won.count(Verdict.EAT) + won.count(Verdict.KILL) + calls,
        escapes=won.count(Verdict.DEFEND),
        errors=sum(slap.verdict.error for slap in slaps),
    )
