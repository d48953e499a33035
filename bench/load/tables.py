"""Tables of four LAN clients playing CuBirds, one stored move a second at each."""

import asyncio
import contextlib
import gc
import itertools
import math
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import msgspec

from bench.load.builds import Build
from bench.load.figures import Figure, Scale, Target, percentile, under
from bench.load.rig import PATIENCE_SECONDS, cpu_seconds, loaded_host, turns
from cardtable.net.protocol.intents import Play, Rematch, Setup, StartGame
from cardtable.net.protocol.messages import Update
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer

FEW, MANY = 50, 500
FEW_SHARE = 0.4  # of the seconds
SEATS = 4
SETTLE_SECONDS = 2


@dataclass
class _Club:
    """One build's host and its tables."""

    host: LiveHost
    tables: list["PacedTable"]
    delays: list[float] = field(default_factory=list)
    cpu: float = 0

    @property
    def cpu_per_move_ms(self) -> float:
        return 1000 * self.cpu / len(self.delays)


async def measure(builds: Sequence[Build], folder: Path, scale: Scale) -> list[list[Figure]]:
    few = await _play(builds, folder / "few", FEW, scale.seconds * FEW_SHARE)
    many = await _play(builds, folder / "many", MANY, scale.seconds)
    return [_figures(*clubs) for clubs in zip(few, many, strict=True)]


def _figures(few: _Club, many: _Club) -> list[Figure]:
    cheap = [Target("<=", 1.2, times_released=True), Target("<=", 0.6, aim=True)]
    return [
        Figure("move_to_views_p50_ms", percentile(many.delays, 0.5)),
        Figure("move_to_views_p99_ms", percentile(many.delays, 0.99), under(50)),
        Figure(f"cpu_per_move_at_{FEW}_ms", few.cpu_per_move_ms),
        Figure(f"cpu_per_move_at_{MANY}_ms", many.cpu_per_move_ms, cheap),
        Figure("cpu_per_move_ratio", many.cpu_per_move_ms / few.cpu_per_move_ms, under(1.5)),
    ]


async def _play(builds: Sequence[Build], folder: Path, count: int, seconds: float) -> list[_Club]:
    async with contextlib.AsyncExitStack() as stack:
        clubs = []
        for build in builds:
            host = stack.enter_context(loaded_host(folder / build.name, build))
            tables = [await PacedTable.dealt(stack, host, folder, number) for number in range(count)]
            clubs.append(_Club(host, tables))
        await asyncio.sleep(SETTLE_SECONDS)
        gc.disable()  # in this process only: its pauses would be charged to the host
        for club, stretch in turns(clubs, seconds):
            before = cpu_seconds(club.host)
            runs = await asyncio.gather(*(table.play(math.ceil(stretch)) for table in club.tables))
            club.cpu += cpu_seconds(club.host) - before
            club.delays += itertools.chain(*runs)
        gc.enable()
    return clubs


class PacedTable:
    def __init__(self, players: list[LanPlayer], seed: int) -> None:
        self.players = players
        self._chance = random.Random(seed)
        self._updates = 0
        self._last_update = 0.0
        self._all_updated = asyncio.Event()

    @classmethod
    async def dealt(cls, stack: contextlib.AsyncExitStack, host: LiveHost, folder: Path, number: int) -> Self:
        joining = (LanPlayer.join(host.address, f"P {number} {seat}", folder) for seat in "abcd"[:SEATS])
        self = cls([await stack.enter_async_context(it) for it in await asyncio.gather(*joining)], number)
        creator, *guests = self.players
        code = (await creator.open(Setup("cubirds", SEATS))).code
        await asyncio.gather(*(guest.enter(code) for guest in guests))
        creator.send(StartGame(fill=False))
        for player in self.players:
            await player.expect(Update)
            player.on_update = self._updated
        return self

    async def play(self, moves: int, gap_seconds: float = 1) -> list[float]:
        """Each move's delay, in milliseconds."""
        delays = []
        start = time.perf_counter() + self._chance.random() * gap_seconds
        for number in range(moves):
            if self.players[0].update.outcome:
                for player in self.players:
                    player.send(Rematch())
                await self._everyone_updated()
            await asyncio.sleep(start + number * gap_seconds - time.perf_counter())
            turn = self.players[0].view.turn
            mover = next(player for player in self.players if player.table.you == turn)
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
