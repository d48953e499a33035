"""A game of Gobb'It: connects the referee to the table's timers, its log and its players."""

from collections.abc import Sequence
from typing import Any

from cardtable.net.limits import Limits
from cardtable.net.protocol.intents import FlipCard, GameIntent, SetAutoFlip, SkipRound, SlapPile
from cardtable.net.protocol.messages import Lags, Refused, Update
from cardtable.net.race.lag import REFUNDED_MS, Lag
from cardtable.net.race.race import Race
from cardtable.net.race.referee import START_LULL_MS
from cardtable.net.race.simulation import finish_round
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.table.effects import Outbox
from cardtable.net.table.play.match import RECAP_EVENTS, Match
from cardtable.net.table.progress import Progress
from cardtable.net.table.seating import Seating
from cardtable.net.table.services import Services

LAG_REPORT_SECONDS = 1.0


class RaceMatch(Match):
    real_time = True
    lead_in_seconds = START_LULL_MS / 1000

    def __init__(self, progress: Progress, seating: Seating, services: Services, outbox: Outbox) -> None:
        super().__init__(progress, seating, services, outbox)
        self._race = Race(progress.state, self._now(), self.seed_for("race"), history=progress.history)
        self._seats = range(len(seating.header.seats))
        self._bots: dict[int, str | None] = {}
        self._skip_wanted = False

    @staticmethod
    def most_moves(limits: Limits) -> int:
        return limits.moves_per_race

    def adjust(self, running: bool) -> None:
        resumed = running and not self.running
        self.running = running
        self._race.set_pace(self.seating.header.setup.pace, self.seating.header.setup.listening)
        for seat in self._seats:
            if (bot := self.bot_at(seat)) != self._bots.get(seat):
                self._bots[seat] = bot
                self._race.seat_bot(seat, bot, self._now())
            self._race.set_head_start(seat, 0 if bot else self.seating.seat(seat).head_start_ms)
        self.links_changed()
        if resumed and not self.saving and not self.outcome:
            self._show(())

    def links_changed(self) -> None:
        for seat in self._seats:
            self._race.set_link(seat, self._lag(seat))
        self.timers.keep(
            "lags", self.running and self.services.place == "host", LAG_REPORT_SECONDS, self._report_lags
        )
        self._wait()

    def receive(self, seat: int, intent: GameIntent) -> None:
        refusal = None
        if isinstance(intent, SetAutoFlip):
            self._race.set_auto_flip(seat, intent.on)
        elif not self.running:
            raise RefusalError("paused")
        elif isinstance(intent, SlapPile):
            peer = self.seating.present[seat].peer
            arrived = self._now() - 1000 * peer.waited
            refusal = self._race.slap(seat, intent, arrived, trusted=peer.trusted_timings)
        elif isinstance(intent, FlipCard):
            refusal = self._race.flip(seat, intent, self._now())
        elif isinstance(intent, SkipRound):
            refuse_unless(self.services.place == "solo", "solo_only")
            refuse_unless(self._only_bots_hold_cards(), "not_now")
            self._skip_wanted = True
        else:
            raise RefusalError("not_now")
        if refusal:
            self.outbox.send(self.seating.present[seat], Refused(refusal))
        self._wait()

    def update(self, seat: int | None, events: Sequence[Any], recap: bool = False) -> Update:
        return self._update(seat, events, recap, None, self._race.view())

    def _seat_or_game_ended(self) -> None:
        if self.outcome:
            self.announce(())

    def _now(self) -> float:
        return 1000 * self.timers.now()

    def _lag(self, seat: int) -> Lag | None:
        player = self.seating.present.get(seat)
        return player.lag if player and seat not in self.progress.conceded else None

    def _only_bots_hold_cards(self) -> bool:
        view = self.game.view(self.progress.state, None)
        return not any(view.has_cards(seat) for seat, _ in self.seating.header.people)

    def _wait(self) -> None:
        due = self._now() if self._skip_wanted else self._race.due()
        if due is None or not self.running or self.saving or self.outcome:
            self.timers.cancel("referee")
        else:
            self.timers.set("referee", (due - self._now()) / 1000, self._decide)

    def _decide(self) -> None:
        skip, self._skip_wanted = self._skip_wanted, False
        if skip and self._only_bots_hold_cards():
            bots = {seat: bot for seat, bot in self._bots.items() if bot}
            self.play(
                finish_round(self.progress.state, bots, self.seed_for("skip")), self.maker_at, self._show
            )
        elif move := self._race.decide(self._now()):
            self.play([move], self.maker_at, self._show)
        self._wait()

    def _show(self, events: Sequence[Any]) -> None:
        self._race.show(self.progress.state, events, self._now())
        self._wait()
        self.announce(events[-RECAP_EVENTS:])

    def _report_lags(self) -> None:
        lags = [self._lag(seat) for seat in self._seats]
        trips = tuple(round(lag.round_trip) if lag else None for lag in lags)
        extras = tuple(round(lag.extra) if lag else 0 for lag in lags)
        self.send_all(Lags(trips, REFUNDED_MS, self.id, extras if any(extras) else ()))
