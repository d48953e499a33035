"""One connection, as the doors see it: intents go in, and each gets an answer or a refusal."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from cardtable.net.bot_pool import ThinkingError
from cardtable.net.clock import Clock
from cardtable.net.link import Peer
from cardtable.net.protocol.intents import Hello, Intent
from cardtable.net.protocol.messages import Refused
from cardtable.net.protocol.organising import ClubInfo
from cardtable.net.race.lag import LagMeter
from cardtable.net.refusal import RefusalError
from cardtable.net.store import DamagedError, StoreError
from cardtable.net.store.organising import Arrival
from cardtable.net.table.player import Player
from cardtable.net.table.runner import TableRunner
from cardtable.net.table.table import Table
from cardtable.net.text import cut
from cardtable.rules.game import IllegalMoveError, MalformedError

MAX_TASKS = 8
MAX_DEVICE_CHARS = 32

log = logging.getLogger("cardtable")


class Visitor(Player):
    def __init__(
        self,
        peer: Peer,
        hello: Hello,
        route: Callable[["Visitor", Intent], None],
        on_gone: Callable[["Visitor"], None],
    ) -> None:
        super().__init__(peer, hello)
        self.device = peer.identity  # what leads them to their profile: a key, a token or a return code
        self.device_label = cut(hello.device, MAX_DEVICE_CHARS)
        self.table: TableRunner | None = None
        self.club_info = ClubInfo()  # as they were last told
        self.arrival = Arrival()  # what waited for their device when they were greeted
        self.reviewing: asyncio.Task[None] | None = None
        self._route = route
        self._on_gone = on_gone
        self._tasks: set[asyncio.Task[None]] = set()
        self._lag_meter = LagMeter()
        self._probe: asyncio.Future[bool] | None = None

    @property
    def racing(self) -> bool:
        """Whether their round trip matters now, and should be measured often."""
        table = self.table
        return table is not None and table.state.real_time and table.seating.seat_of(self) is not None

    def note_round_trip(self, ms: float) -> None:
        self.lag = self._lag_meter.measure(ms)
        self._end_probe(alive=True)
        if self.table and self.racing:
            self.table.do(Table.round_trip_measured)

    async def is_alive(self, clock: Clock, seconds: float) -> bool:
        """A link can die without a sound, and is otherwise found out only many seconds later."""
        if self._probe is None:
            self._probe = asyncio.get_running_loop().create_future()
            timer = clock.call_later(seconds + 2 * self.lag.round_trip / 1000, self._end_probe)
            self._probe.add_done_callback(lambda _: timer.cancel())
            self.peer.probe()
        return await asyncio.shield(self._probe)

    def receive(self, intent: Intent) -> None:
        if self.connected:
            self._end_probe(alive=True)
            with self.refusing():
                self._route(self, intent)

    def gone(self) -> None:
        if self.connected:
            self.connected = False
            self._end_probe(alive=False)
            if self.reviewing:
                self.reviewing.cancel()
            self._on_gone(self)

    def start_task(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """For an intent that has to wait on the store or the bots."""
        if len(self._tasks) >= MAX_TASKS:
            work.close()
            raise RefusalError("busy")
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(self.tell_if_failed)
        return task

    def tell_if_failed(self, work: asyncio.Future[Any]) -> None:
        if work.cancelled():
            return
        try:
            with self.refusing():
                work.result()
        except Exception:
            log.exception("a fault in what %s asked for", self.name)
            self.peer.send(Refused("fault"))

    @contextmanager
    def refusing(self) -> Iterator[None]:
        try:
            yield
        except RefusalError as refusal:
            self.peer.send(Refused(refusal.reason, refusal.detail))
        except IllegalMoveError as illegal:
            self.peer.send(Refused(illegal.code))
        except MalformedError as malformed:
            self.peer.send(Refused("malformed", str(malformed)))
        except ThinkingError:
            self.peer.send(Refused("coach_failed"))
        except DamagedError as damage:
            self.peer.send(Refused("damaged_game", damage.how))
        except StoreError as error:
            log.error("%s", error)
            # The message names a path, which is only a solo player's business.
            self.peer.send(Refused("store_failed", str(error) if self.peer.door == "solo" else ""))

    def _end_probe(self, alive: bool = False) -> None:
        if self._probe:
            self._probe.set_result(alive)
            self._probe = None
