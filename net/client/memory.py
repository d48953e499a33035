"""Solo play: the same lobby and tables in this process, with no port open.

Everything still passes through frames, so that nothing works alone and breaks on the LAN.
"""

import asyncio
from collections.abc import Callable
from itertools import count
from pathlib import Path

from cardtable.net.bot_pool import BotPool
from cardtable.net.limits import Limits
from cardtable.net.link import Door
from cardtable.net.lobby import Lobby
from cardtable.net.protocol.features import hello
from cardtable.net.protocol.frames import FrameError, IntentReader, MessageReader, frame
from cardtable.net.protocol.intents import Hello, Intent
from cardtable.net.protocol.messages import Farewell, Goodbye, Message, Refused, Welcome
from cardtable.net.store import Store
from cardtable.net.table.services import secret_seed


class _Owner:
    """The lobby's end of the link. Messages reach the app on a later turn of the loop, as from a socket."""

    door: Door = "solo"
    address = "local"
    trusted_timings = True
    waited = 0.0
    identity: str | None = "local"

    def __init__(self) -> None:
        self.backlog: list[Message] = []
        self.receive: Callable[[Message], None] | None = None
        self._reader = MessageReader()

    def send(self, message: Message) -> None:
        self.deliver(*self._reader.feed(frame(message)))

    def deliver(self, message: Message) -> None:
        if self.receive:
            asyncio.get_running_loop().call_soon(self.receive, message)
        else:
            self.backlog.append(message)

    def probe(self) -> None:
        """There is no line to test."""

    def dismiss(self, reason: Farewell) -> None:
        self.send(Goodbye(reason))


class SoloLink:
    welcome: Welcome

    def __init__(self, folder: Path, seed: int | None = None) -> None:
        """With a seed, the first game has it and each later one the next number."""
        self._store = Store(folder)
        self._bot_pool = BotPool(workers=1)
        self._new_seed = secret_seed if seed is None else count(seed).__next__
        self._owner = _Owner()

    async def open(self, name: str) -> None:
        loop = asyncio.get_running_loop()
        self._lobby = Lobby(self._store, self._bot_pool, loop, Limits(), "solo", self._new_seed)
        (greeting,) = IntentReader().feed(frame(hello(name)))
        assert isinstance(greeting, Hello)
        self._visitor = await self._lobby.admit(self._owner, greeting)
        welcome = self._owner.backlog.pop(0)
        assert isinstance(welcome, Welcome)
        self.welcome = welcome

    def listen(self, receive: Callable[[Message], None]) -> None:
        self._owner.receive = receive
        while self._owner.backlog:
            self._owner.deliver(self._owner.backlog.pop(0))

    def send(self, intent: Intent) -> None:
        try:
            (received,) = IntentReader(greeted=True).feed(frame(intent))
        except (FrameError, UnicodeError, OverflowError) as error:  # where a host would hang up
            self._owner.send(Refused("malformed", str(error)))
        else:
            self._visitor.receive(received)

    async def close(self) -> None:
        self._owner.receive = None
        await self._lobby.close()
        self._visitor.gone()
        self._bot_pool.close()
        self._store.close()
