"""Reads and replays stored games without holding up anybody's table."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from typing import Any
from weakref import WeakValueDictionary

from cardtable.net.pacing import Turnstile
from cardtable.net.store import DamagedError, Store, StoredGame
from cardtable.net.table.play.match import HISTORY_EVENTS, Progress
from cardtable.rules.record import Step, replay

MOVES_AT_A_TIME = 25  # about a millisecond


class Replayer:
    """A thread would do worse: it holds the interpreter for 5 ms each time that the loop lets go of it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._turnstile = Turnstile()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def queue_of(self, address: str) -> asyncio.Lock:
        """To hold around a long read, so that an address waits behind its own and nobody else does."""
        return self._queues.setdefault(address, asyncio.Lock())

    async def load(self, game_id: str) -> StoredGame | None:
        try:
            return await self._store.game(game_id)
        except DamagedError as damage:
            self._store.report(damage)
            raise

    async def steps(self, stored: StoredGame) -> AsyncIterator[Step]:
        """A turn of the loop runs one slice of one replay, however many there are. Raises DamagedError."""
        try:
            for number, step in enumerate(replay(stored.record()), 1):
                yield step
                if number % MOVES_AT_A_TIME == 0:
                    await self._turnstile.wait()
        except Exception as error:
            raise self.damaged(stored, error) from None

    async def progress(self, stored: StoredGame) -> Progress:
        state, history = None, deque[Any](maxlen=HISTORY_EVENTS)
        async for step in self.steps(stored):
            state = step.state
            history += step.events
        return Progress(state, list(history), len(stored.moves))

    def damaged(self, stored: StoredGame, error: Exception) -> DamagedError:
        damage = DamagedError(f"game {stored.header.id}", str(error))
        self._store.report(damage)
        return damage
