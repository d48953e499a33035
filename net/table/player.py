"""Someone connected to the host, as a table sees them."""

import secrets
import statistics
from collections import deque
from typing import TYPE_CHECKING

from cardtable.net.link import Peer

if TYPE_CHECKING:
    from cardtable.net.table.table import Table

GUEST = "guest:"
ROUND_TRIP_SAMPLES = 15
CHAT_BURST = 5


class Player:
    def __init__(self, peer: Peer) -> None:
        self.peer = peer
        self.identity = peer.identity or GUEST + secrets.token_hex(8)
        self.name = ""
        self.table: Table | None = None
        self.round_trip_ms = 0.0
        self.spoke_at: deque[float] = deque(maxlen=CHAT_BURST)
        self._round_trips: deque[float] = deque(maxlen=ROUND_TRIP_SAMPLES)

    @property
    def racing(self) -> bool:
        """Whether their round trip matters now, and should be measured often."""
        return self.table is not None and self.table.is_race

    def note_round_trip(self, ms: float) -> None:
        self._round_trips.append(ms)
        self.round_trip_ms = statistics.median(self._round_trips)
        if self.table and self.table.director and self.racing:
            self.table.director.links_changed()
