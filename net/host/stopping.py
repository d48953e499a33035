"""A stop that the players are warned of."""

import asyncio

from cardtable.net.clock import Alarm
from cardtable.net.lobby import Lobby
from cardtable.net.protocol.organising import StopPlanned
from cardtable.net.refusal import refuse_unless

REMINDERS = (3600, 900, 300, 60, 10)  # seconds before it


class PlannedStop:
    def __init__(self, lobby: Lobby) -> None:
        self.due = asyncio.Event()
        self._lobby = lobby
        self._alarm = Alarm(lobby.services.clock)
        self._telling: asyncio.Task[None] | None = None
        self._signalled = False

    def plan(self, seconds: float) -> None:
        """It replaces any earlier plan."""
        self._lobby.news.stops_at = self._lobby.services.clock.time() + seconds
        self._tell(round(seconds))
        reminder = next((reminder for reminder in REMINDERS if reminder < seconds), 0)
        self._alarm.set(seconds - reminder, lambda: self.plan(reminder) if reminder else self.due.set())

    def call_off(self) -> None:
        """Raises RefusalError if none is planned, or it is too late."""
        refuse_unless(self._lobby.news.stops_at is not None and not self.due.is_set(), "not_now")
        self._alarm.cancel()
        self._lobby.news.stops_at, self._signalled = None, False
        self._tell(None)

    def signalled(self) -> float:
        """Returns the seconds of warning that those in mid-game get. A second signal cuts it short."""
        tables = self._lobby.tables.by_code.values()
        playing = any(
            table.state.live_match and table.seating.present and not table.state.slow for table in tables
        )
        seconds = self._lobby.services.limits.warning_seconds * (playing and not self._signalled)
        self._signalled = True
        if seconds:
            self.plan(seconds)
        else:
            self.due.set()
        return seconds

    def _tell(self, seconds: int | None) -> None:
        self._telling = asyncio.create_task(self._lobby.news.tell_everyone(StopPlanned(seconds)))
