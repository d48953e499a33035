"""Tables of four LAN clients playing CuBirds, one stored move a second at each."""

import asyncio
import contextlib
import gc
import random
import time
from pathlib import Path

import msgspec

from bench.load.figures import Figure, Scale, percentile
from bench.load.rig import PATIENCE_SECONDS, cpu_seconds, loaded_host
from cardtable.net.protocol.intents import Play, Rematch, Setup, StartGame
from cardtable.net.protocol.messages import Update
from tests.support.lan import LanPlayer

FEW, MANY = 50, 500
SEATS = 4
SETTLE_SECONDS = 2


async def measure(folder: Path, scale: Scale) -> list[Figure]:
    _, few_cpu = await _play(folder / "few", FEW, scale.seconds)
    delays, many_cpu = await _play(folder / "many", MANY, scale.seconds)
    return [
        Figure("move_to_views_p50_ms", percentile(delays, 0.5)),
        Figure("move_to_views_p99_ms", percentile(delays, 0.99), under=50),
        Figure(f"cpu_per_move_at_{FEW}_ms", few_cpu),
        Figure(f"cpu_per_move_at_{MANY}_ms", many_cpu),
        Figure("cpu_per_move_ratio", many_cpu / few_cpu, under=1.5),
    ]


async def _play(folder: Path, count: int, seconds: float) -> tuple[list[float], float]:
    """Each move's delay, and the host's CPU time for a move, in milliseconds."""
    folder.mkdir()
    with loaded_host(folder) as host:
        async with contextlib.AsyncExitStack() as stack:
            tables = []
            for number in range(count):
                joining = (
                    LanPlayer.join(host.address, f"P {number} {seat}", folder) for seat in "abcd"[:SEATS]
                )
                players = [await stack.enter_async_context(p) for p in await asyncio.gather(*joining)]
                tables.append(await _Table(players, number).dealt())
            await asyncio.sleep(SETTLE_SECONDS)
            gc.disable()  # in this process only: its pauses would be charged to the host
            cpu = cpu_seconds(host)
            runs = await asyncio.gather(*(table.play(round(seconds)) for table in tables))
            cpu = cpu_seconds(host) - cpu
            gc.enable()
    delays = [delay for run in runs for delay in run]
    return delays, 1000 * cpu / len(delays)


class _Table:
    def __init__(self, players: list[LanPlayer], seed: int) -> None:
        self._players = players
        self._chance = random.Random(seed)
        self._updates = 0
        self._last_update = 0.0
        self._all_updated = asyncio.Event()

    async def dealt(self) -> "_Table":
        creator, *guests = self._players
        code = (await creator.open(Setup("cubirds", SEATS))).code
        await asyncio.gather(*(guest.enter(code) for guest in guests))
        creator.send(StartGame(fill=False))
        for player in self._players:
            await player.expect(Update)
            player.on_update = self._updated
        return self

    async def play(self, moves: int) -> list[float]:
        delays = []
        start = time.perf_counter() + self._chance.random()
        for second in range(moves):
            if self._players[0].update.outcome:
                for player in self._players:
                    player.send(Rematch())
                await self._everyone_updated()
            await asyncio.sleep(start + second - time.perf_counter())
            turn = self._players[0].view.turn
            mover = next(player for player in self._players if player.table.you == turn)
            move = Play(
                mover.update.position, msgspec.to_builtins(self._chance.choice(mover.view.legal_moves()))
            )
            sent = time.perf_counter()
            mover.send(move)
            await self._everyone_updated()
            delays.append(1000 * (self._last_update - sent))
        return delays

    async def _everyone_updated(self) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self._all_updated.wait()
        self._all_updated.clear()

    def _updated(self) -> None:
        self._updates += 1
        if self._updates % SEATS == 0:
            self._last_update = time.perf_counter()
            self._all_updated.set()
