"""What keeps a dealt game still: a ready check or a pause. Neither lets one player hold up the rest."""

from collections.abc import Callable

from cardtable.net.clock import Alarm, Clock
from cardtable.net.pacing import Allowance
from cardtable.net.protocol.features import EVENING
from cardtable.net.refusal import refuse_unless
from cardtable.net.table.people.seating import Seating

READY_SECONDS = 20
PAUSES = (3, 300)  # so many in so many seconds for each seat, when others are playing too
SECONDS_AFTER_A_NO = 60  # before someone whose pause another player ended can ask again


class Hold:
    def __init__(self, seating: Seating, clock: Clock, on_change: Callable[[], None]) -> None:
        self._paused_by = seating.header.paused_by
        self.unready: set[int] = set()
        self._seating = seating
        self._on_change = on_change
        self._alarm = Alarm(clock)
        self._pauses = Allowance(*PAUSES, clock)
        self._overruled = Allowance(1, SECONDS_AFTER_A_NO, clock)

    @property
    def paused_by(self) -> int | None:
        return self._paused_by

    @paused_by.setter
    def paused_by(self, seat: int | None) -> None:
        """At a host it outlasts a restart, after which apps come back by themselves to empty chairs."""
        self._paused_by, header = seat, self._seating.header
        header.paused_by = seat if header.place == "host" else None

    @property
    def holds(self) -> bool:
        return self.paused_by is not None or bool(self.unready)

    @property
    def countdown_ms(self) -> int | None:
        return self._alarm.left_ms

    def check_ready(self, dealer: int | None) -> None:
        """Whoever dealt is ready, and so is an app that could not say so."""
        present = self._seating.present.items()
        self.unready = {number for number, player in present if EVENING in player.understands} - {dealer}
        if self.unready:
            self._alarm.set(READY_SECONDS, self._time_is_up)

    def count_down(self, seconds: float) -> None:
        if seconds:
            self._alarm.set(seconds, self._on_change)

    def pause(self, seat: int) -> None:
        if len(self._seating.present) > 1:
            refuse_unless(not self._overruled.wait(str(seat)) and self._pauses.take(str(seat)), "too_often")
        self.paused_by, self.unready = seat, set()
        self._alarm.cancel()

    def resume(self, seat: int) -> None:
        if seat != self.paused_by:
            self._overruled.take(str(self.paused_by))
        self.paused_by = None

    def review(self) -> None:
        """After people have come or gone."""
        self.unready &= set(self._seating.present)

    def lift(self) -> None:
        self.paused_by, self.unready = None, set()
        self._alarm.cancel()

    def _time_is_up(self) -> None:
        self.unready = set()
        self._on_change()
