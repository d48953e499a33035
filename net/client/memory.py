"""Solo play: the same lobby and tables in this process, with no port open.

All that the lobby hears and says passes through frames, so that nothing works alone and breaks on the LAN.
"""

import asyncio
import sys
from collections import deque
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, redirect_stderr
from io import StringIO
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from cardtable.net.club.identities import SOLO
from cardtable.net.link import Door
from cardtable.net.protocol import VERSION
from cardtable.net.protocol.frames import FrameError, IntentReader, MessageReader, frame
from cardtable.net.protocol.intents import AskHistory, Hello, Intent, hello
from cardtable.net.protocol.messages import Farewell, Goodbye, Message, Refused, Welcome
from cardtable.rules import GAMES

if TYPE_CHECKING:
    from cardtable.net.lobby import Visitor
    from cardtable.net.store import Store


class NoStoreError(Exception):
    """The saved games cannot be opened. Its text says why, in one line."""


class _Owner:
    """The lobby's end of the link. Messages reach the app on a later turn of the loop, as from a socket."""

    door: Door = "solo"
    address = "local"
    trusted_timings = True
    waited = 0.0
    identity: str | None = SOLO

    def __init__(self) -> None:
        self.welcome: Welcome | None = None
        self.backlog: list[Message] = []
        self.receive: Callable[[Message], None] | None = None
        self._reader = MessageReader()

    def send(self, message: Message) -> None:
        self.deliver(*self._reader.feed(frame(message)))

    def deliver(self, message: Message) -> None:
        if isinstance(message, Welcome) and not self.welcome:
            self.welcome = message
        elif self.receive:
            asyncio.get_running_loop().call_soon(self.receive, message)
        else:
            self.backlog.append(message)

    def probe(self) -> None:
        """There is no line to test."""

    def dismiss(self, reason: Farewell) -> None:
        self.send(Goodbye(reason))


class SoloLink:
    welcome: Welcome

    def __init__(self, folder: Path, seed: int | None = None, seed_known: bool = False) -> None:
        """With a seed, the first game has it and each later one the next number.

        `seed_known`: the player chose it, so no game is rated.
        """
        self._closing = AsyncExitStack()
        self._folder = folder
        self._store: Store | None = None
        self._failure: NoStoreError | None = None
        self.on_no_store: Callable[[], object] = lambda: None
        self._seed, self._seed_known = seed, seed_known
        self._visitor: Visitor | None = None
        self._early: deque[Intent] = deque()  # sent before the lobby was open
        self._answering: asyncio.Task[None] | None = None
        self._owner = _Owner()

    async def open(self, name: str) -> None:
        """Raises NoStoreError."""
        await self._open_lobby(name)
        assert self._owner.welcome
        self.welcome = self._owner.welcome

    def open_when_wanted(self, name: str) -> None:
        """For a menu, which can be up before the store loads, and needs no lobby at all.

        If the store will not open, `on_no_store` is called and `close` raises NoStoreError.
        """
        self.welcome = Welcome(VERSION, name, True, True, "", tuple(GAMES))

    def listen(self, receive: Callable[[Message], None]) -> None:
        self._owner.receive = receive
        while self._owner.backlog:
            self._owner.deliver(self._owner.backlog.pop(0))

    def send(self, intent: Intent) -> None:
        if isinstance(intent, AskHistory) and not self._visitor:
            self._hold(intent)
            return
        try:
            (received,) = IntentReader(greeted=True).feed(frame(intent))
        except (FrameError, UnicodeError, OverflowError) as error:  # where a host would hang up
            self._owner.deliver(Refused("malformed", str(error)))
            return
        if self._visitor and not self._early:
            self._visitor.receive(received)
        else:
            self._hold(received)

    async def close(self) -> None:
        self._owner.receive = None
        if self._answering:
            await self._answering
        await self._closing.aclose()
        if self._failure:
            raise self._failure

    def _hold(self, intent: Intent) -> None:
        self._early.append(intent)
        if len(self._early) == 1:
            self._answering = asyncio.create_task(self._answer_early_intents())

    async def _answer_early_intents(self) -> None:
        from cardtable.net.store import StoreError

        while self._early:
            try:
                await self._answer(self._early[0])
            except NoStoreError as error:
                self._failure = error
                self.on_no_store()
            except StoreError as error:
                self._owner.deliver(Refused("store_failed", str(error)))
            self._early.popleft()

    async def _answer(self, intent: Intent) -> None:
        from cardtable.net.store.store import history_of

        if not self._visitor and isinstance(intent, AskHistory):
            self._owner.deliver(await history_of(self._opened_store(), SOLO))
        else:
            (self._visitor or await self._open_lobby(self.welcome.name)).receive(intent)

    def _opened_store(self) -> "Store":
        from cardtable.net.store import Store, StoreError

        if not self._store:
            # A running app would swallow the news of an upgrade, so that waits for the end.
            remarks = StringIO()
            self._closing.callback(lambda: sys.stderr.write(remarks.getvalue()))
            try:
                with redirect_stderr(remarks):
                    self._store = self._closing.enter_context(closing(Store(self._folder)))
            except StoreError as error:
                raise NoStoreError(str(error)) from None
        return self._store

    async def _open_lobby(self, name: str) -> "Visitor":
        from cardtable.net.bot_pool import BotPool
        from cardtable.net.limits import Limits
        from cardtable.net.lobby import Lobby
        from cardtable.net.table.services import secret_seed

        store = self._opened_store()
        bot_pool = self._closing.enter_context(closing(BotPool(workers=1)))
        new_seed = secret_seed if self._seed is None else count(self._seed).__next__
        lobby = Lobby(
            store, bot_pool, asyncio.get_running_loop(), Limits(), "solo", new_seed, self._seed_known
        )
        (greeting,) = IntentReader().feed(frame(hello(name)))
        assert isinstance(greeting, Hello)
        self._visitor = visitor = await lobby.admit(self._owner, greeting)
        self._closing.callback(visitor.gone)
        self._closing.push_async_callback(lobby.close)
        return visitor
