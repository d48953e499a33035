"""Gets each game ready for its deal: who plays, who starts, and how strong the `auto` bots are."""

import logging
from collections.abc import Callable
from math import inf
from random import Random
from statistics import mean

from cardtable.bots import ROSTERS
from cardtable.net.clock import Alarm
from cardtable.net.protocol.features import EVENING
from cardtable.net.store import StoreError
from cardtable.net.table.guard import Guard
from cardtable.net.table.people.seating import Seating
from cardtable.net.table.play import rating
from cardtable.net.table.services import Services
from cardtable.rules import GAMES

# From a vote for a rematch until it is dealt anyway, to all who are seated. The creator can deal at any time.
OLD_APP_SECONDS = 30  # the voter's app cannot, even the creator's
SILENT_CREATOR_SECONDS = 180

log = logging.getLogger("cardtable")


class Dealer:
    def __init__(self, seating: Seating, services: Services, guard: Guard) -> None:
        self.next_rung: int | None = None
        self._seating = seating
        self._header = seating.header
        self._services = services
        self._guard = guard
        self._rematch_alarm = Alarm(guard)

    @property
    def rematch_ms(self) -> int | None:
        return self._rematch_alarm.left_ms

    @property
    def all_want_a_rematch(self) -> bool:
        staying = [seat for _, seat in self._header.people if not seat.left]
        return bool(self._seating.present) and all(seat.again for seat in staying)

    @property
    def should_deal(self) -> bool:
        """Between games. A slow table that is full does not wait for its creator to look in."""
        seating, header = self._seating, self._header
        unattended = (
            header.setup.turn_days and header.started is None and header.creator not in seating.present
        )
        return self.all_want_a_rematch or bool(unattended and header.people and not seating.free())

    def vote(self, number: int, deal_anyway: Callable[[], None]) -> None:
        seating, alarm = self._seating, self._rematch_alarm
        seating.seat(number).again = True
        if seating.present[number].is_bot:
            return  # it always wants another, and so hurries nobody
        if self._header.setup.turn_days:
            for other in seating.awaited():  # the game is in their list again, with the offer
                seating.seat(other).saw_end = False
        elif EVENING not in seating.present[number].understands:
            alarm.set(min(OLD_APP_SECONDS, (alarm.left_ms or inf) / 1000), deal_anyway)
        elif not alarm.is_set and not seating.seat(seating.creator or 0).again:
            alarm.set(SILENT_CREATOR_SECONDS, deal_anyway)

    def wait_for_creator(self) -> None:
        """The table is being rearranged, so no vote deals by itself."""
        self._rematch_alarm.cancel()

    def prepare(self, games_played: int, then: Callable[[], None]) -> None:
        """Free seats go, or take a bot where the game needs one. `then` may be called later."""
        seating, header = self._seating, self._header
        for number in seating.free()[: max(0, GAMES[header.setup.game].seats[0] - len(header.names))]:
            seating.add_usual_bot(number)
        header.unrated = rating.before_deal(header)
        order = [number for number, seat in enumerate(header.seats) if seat]
        by_lot = header.place == "host" and not header.unrated
        first = Random(f"lot:{header.seed}").randrange(len(order)) if by_lot else min(games_played, 1)
        seating.reorder(order[first:] + order[:first])
        for number, seat in header.people:
            absent = number not in seating.present and not header.setup.turn_days
            seat.seen_by, seat.again, seat.excuse = [], False, "absent" if absent else ""
        header.started, header.time_left, header.counted_from = int(self._services.date()), None, 0
        self._find_rung(lambda: self._seat_auto_bots(then))

    def tune_bots(self, on_change: Callable[[], None]) -> None:
        """So that the table can show where `auto` stands before the next deal."""

        def found() -> None:
            if self._header.started is None:
                self.show_rung()
            if self.next_rung:
                on_change()

        self.next_rung = None
        self._find_rung(found)

    def _find_rung(self, then: Callable[[], None]) -> None:
        """Where `auto` stands for the people who are seated: for several, midway."""

        async def find(game: str, identities: list[str]) -> None:
            try:
                rungs = [await self._services.store.club.auto_rung(identity, game) for identity in identities]
            except StoreError as error:
                log.error("%s", error)
                rungs = []
            if game == self._header.setup.game:
                self.next_rung = round(mean(rungs)) if rungs else ROSTERS[game].ladder.first
                then()

        if any(self._seating.seat(number).auto for number in self._seating.bots()):
            identities = [seat.identity or "" for _, seat in self._header.people]
            self._guard.start(find(self._header.setup.game, identities))
        else:
            self.next_rung = None
            then()

    def show_rung(self) -> None:
        """Gives the `auto` bots the rung that was found. Never during a game."""
        ladder = ROSTERS[self._header.setup.game].ladder
        for seat in filter(None, self._header.seats):
            if seat.auto and self.next_rung:
                seat.rung, seat.bot = self.next_rung, ladder.nearest_level(self.next_rung)

    def _seat_auto_bots(self, then: Callable[[], None]) -> None:
        self.show_rung()
        then()
