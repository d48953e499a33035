"""A stop that the players are warned of."""

import asyncio

from cardtable.net.clock import Alarm
from cardtable.net.lobby import Lobby
from cardtable.net.protocol.organising import StopPlanned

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
        self._telling = asyncio.create_task(self._lobby.news.tell_everyone(StopPlanned(round(seconds))))
        reminder = next((reminder for reminder in REMINDERS if reminder < seconds), 0)
        self._alarm.set(seconds - reminder, lambda: self.plan(reminder) if reminder else self.due.set())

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
