"""How long a table waits for those who are not at it."""

import logging
from collections.abc import Callable

from cardtable.net.clock import Alarm, Clock
from cardtable.net.limits import Limits
from cardtable.net.protocol.messages import Status
from cardtable.net.table.people.seating import Seating

# Before the deal: a phone drops its line while its owner is in another app, sending the link.
CREATORS_GRACES = 10

log = logging.getLogger("cardtable")


class Absences:
    def __init__(
        self,
        seating: Seating,
        clock: Clock,
        limits: Limits,
        on_change: Callable[[], None],
        on_abandoned: Callable[[], None],
    ) -> None:
        # A game that comes back from disk holds still until its players are back too.
        self.gathering = seating.header.started is not None and not seating.header.setup.turn_days
        self._seating = seating
        self._limits = limits
        self._on_change = on_change
        self._on_abandoned = on_abandoned
        self._status: Status = "waiting"
        self._alarm = Alarm(clock)
        self._alarm.set(limits.abandon_seconds, on_abandoned)

    def departed(self, number: int, status: Status, on_purpose: bool, paused: bool) -> None:
        seating, seat = self._seating, self._seating.seat(number)
        self._status = status
        if seating.header.setup.turn_days:
            seat.left = number in seating.conceded and status == "playing"
            return
        if on_purpose and seating.header.started is None:
            seating.clear(number)
            return
        last = not seating.present.keys() - seating.conceded  # to leave, so they walk out on nobody
        seat.excuse = "absent" if last else ""
        if on_purpose:
            seat.left = True
            seat.walked_out |= not last and not paused and status != "over"
            seating.covered.add(number)
        elif status != "playing":
            self._wait_for(number)

    def review(self, status: Status) -> None:
        seating, self._status = self._seating, status
        self.gathering &= bool(seating.awaited()) and status == "playing"
        if seating.header.setup.turn_days or (status == "playing" and not seating.present):
            seating.end_graces()
        elif seating.present:
            for number in seating.awaited():
                self._wait_for(number)
        # To come back only when the others have gone is no way to undo a walk-out.
        for number in seating.present if len(seating.present) > 1 and status == "playing" else ():
            seating.seat(number).walked_out = False
        if seating.present:
            self._alarm.cancel()
        elif not self._alarm.is_set:
            self._alarm.set(self._limits.abandon_seconds, self._on_abandoned)

    def _wait_for(self, number: int) -> None:
        header, seconds = self._seating.header, self._limits.grace_seconds
        if header.started is None and number == header.creator:
            seconds *= CREATORS_GRACES
        self._seating.start_grace(number, seconds, self._grace_over)

    def _grace_over(self, number: int) -> None:
        seating = self._seating
        if seating.header.started is None:
            seating.clear(number)
        else:
            seat = seating.seat(number)
            seating.covered.add(number)
            if self._status == "over":
                seat.left = True
            else:
                seat.walked_out |= not seat.excuse
                log.info("table %s: a bot plays seat %d", seating.header.code, number + 1)
        self._on_change()
