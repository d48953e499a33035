"""Reads and replays stored games without holding up anybody's table."""

import asyncio
from collections.abc import AsyncIterator
from weakref import WeakValueDictionary

from cardtable.net.fair_queue import Turnstile
from cardtable.net.store import DamagedError, Store, StoredGame
from cardtable.net.store.move_log import CalledOff, TakenBack, TimeUp, standing
from cardtable.net.table.progress import Progress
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
        steps = self.steps(stored)
        await anext(steps)  # the deal, which shows that the header is sound
        progress, moves = Progress(stored.header), iter(standing(stored.entries))
        async for step in steps:
            progress.advance(step.move, step.state, step.events, next(moves).made_by)
        progress.position, progress.conceded = len(stored.entries), tuple(stored.conceded)
        progress.conceded_to, progress.awarded = stored.conceded_to, stored.winners
        progress.called_off = any(isinstance(entry.deed, CalledOff) for entry in stored.entries[-1:])
        progress.time_up = any(isinstance(entry.deed, TimeUp) for entry in stored.entries[-1:])
        progress.taken_back = any(isinstance(entry.deed, TakenBack) for entry in stored.entries)
        return progress

    def damaged(self, stored: StoredGame, error: Exception) -> DamagedError:
        damage = DamagedError(f"game {stored.header.id}", str(error))
        self._store.report(damage)
        return damage
