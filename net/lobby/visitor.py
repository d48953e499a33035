"""One connection, as the doors see it: intents go in, and each gets an answer or a refusal."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager

from cardtable.net.bot_pool import ThinkingError
from cardtable.net.link import Peer
from cardtable.net.protocol.intents import Intent
from cardtable.net.protocol.messages import Refused
from cardtable.net.refusal import RefusalError
from cardtable.net.store import StoreError
from cardtable.net.table.player import Player
from cardtable.rules.game import IllegalMoveError, MalformedError

MAX_ERRANDS = 8

log = logging.getLogger("cardtable")


class Visitor(Player):
    def __init__(
        self, peer: Peer, route: Callable[["Visitor", Intent], None], on_gone: Callable[["Visitor"], None]
    ) -> None:
        super().__init__(peer)
        self.connected = True
        self.reviewing: asyncio.Task[None] | None = None
        self._route = route
        self._on_gone = on_gone
        self._errands: set[asyncio.Task[None]] = set()

    def receive(self, intent: Intent) -> None:
        if self.connected:
            with self.refusing():
                self._route(self, intent)

    def gone(self) -> None:
        if self.connected:
            self.connected = False
            if self.reviewing:
                self.reviewing.cancel()
            self._on_gone(self)

    def run_errand(self, errand: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """For an intent that has to wait on the store or the bots."""
        if len(self._errands) >= MAX_ERRANDS:
            errand.close()
            raise RefusalError("busy")
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._errand_done)
        return task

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
        except StoreError as error:
            log.error("%s", error)
            # The message names a path, which is only a solo player's business.
            self.peer.send(Refused("store_failed", str(error) if self.peer.door == "solo" else ""))

    def _errand_done(self, task: asyncio.Task[None]) -> None:
        self._errands.discard(task)
        if not task.cancelled():
            with self.refusing():
                task.result()
