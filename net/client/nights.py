"""A session's side of club nights."""

import time

from cardtable.net.link import Link
from cardtable.net.protocol import nights as protocol
from cardtable.net.protocol.nights import NightSummary, NightView


class Nights:
    def __init__(self, link: Link) -> None:
        self.listed: tuple[NightSummary, ...] = ()
        self.followed: NightView | None = None  # the one that this window is in
        self._link = link
        self._ends: dict[str, float] = {}  # of each one's stage, by `time.monotonic`

    def with_id(self, night_id: str) -> NightSummary | None:
        return next((night for night in self.listed if night.id == night_id), None)

    def stage_ends(self, night: NightSummary) -> float | None:
        return None if night.left_seconds is None else self._ends.get(night.id)

    def seconds_left(self, night: NightSummary) -> float | None:
        ends = self.stage_ends(night)
        return None if ends is None else max(0, ends - time.monotonic())

    def follow(self, night_id: str) -> None:
        self._link.send(protocol.FollowNight(night_id))

    def join(self, night_id: str) -> None:
        self._link.send(protocol.JoinNight(night_id))

    def step_out(self) -> None:
        """Back to the lobby. An entrant is still seated when the next round starts."""
        self.followed = None
        self.follow("")

    def start_afresh(self, line_mended: bool) -> None:
        """After a Welcome."""
        self.listed = ()
        if self.followed and line_mended:
            self.follow(self.followed.night.id)
        else:
            self.followed = None

    def note(self, message: protocol.NightMessage) -> protocol.NightMessage | None:
        if isinstance(message, protocol.Nights):
            self.listed, nights, self._ends = message.nights, message.nights, {}
            if self.followed and not self.with_id(self.followed.night.id):
                self.followed = None
        elif message.entering or (self.followed and self.followed.night.id == message.night.id):
            self.followed, nights = message, (message.night,)
        else:
            return None
        self._ends |= {night.id: time.monotonic() + (night.left_seconds or 0) for night in nights}
        return message
