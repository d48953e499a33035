"""Visitors over SSH or the web, each at a table of CuBirds on their own turn."""

import asyncio
import contextlib
import gc
import itertools
import math
import random
import time
from collections.abc import Sequence
from pathlib import Path

from bench.load.builds import Build
from bench.load.doors import Door, Visitor, door_of, visit
from bench.load.figures import Figure, Scale, Target, percentile, under
from bench.load.rig import cpu_seconds, loaded_host, pss_mb, turns, until
from cardtable.net.protocol.intents import Setup, StartGame
from cardtable.net.protocol.messages import TableView, Update
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer

CROWDS = (50, 100, 125, 150)
CROWD_SHARE = 0.4  # of the seconds, at each of those sizes
QUICK_MS = 50
AT_ONCE = 3  # of visitors arriving
KEY_SECONDS = 0.5
SETTLE_SECONDS = 3
KEYS = (b"\r", b"\x1b[B", b"\x1b[B", b"\x7f")  # pick up a bird, preview two captures, put it back


class _Crowd:
    """One build's host and its visitors."""

    def __init__(self, stack: contextlib.AsyncExitStack, build: Build, folder: Path, door: Door) -> None:
        self._door = door_of(build, door)
        self._stack, self._folder = stack, folder / build.name
        self.host = stack.enter_context(loaded_host(self._folder, build))
        self.visitors: list[Visitor] = []
        self.delays: list[float] = []
        self.cpu = 0.0
        self._keys = itertools.cycle(KEYS)
        self._chance = random.Random(1)

    async def grow_to(self, count: int) -> None:
        for first in range(len(self.visitors), count, AT_ONCE):
            numbers = range(first, min(first + AT_ONCE, count))
            self.visitors += await asyncio.gather(
                *(
                    seat_visitor(self._stack, self.host, self._folder, number, self._door)
                    for number in numbers
                )
            )

    async def type_for(self, seconds: float) -> None:
        keys = list(itertools.islice(self._keys, round(seconds / KEY_SECONDS)))
        before = cpu_seconds(self.host)
        gc.disable()  # in this process only: its pauses would be charged to the host
        runs = await asyncio.gather(*(_type(visitor, keys, self._chance) for visitor in self.visitors))
        gc.enable()
        self.cpu += cpu_seconds(self.host) - before
        self.delays += itertools.chain(*runs)


async def typing(
    builds: Sequence[Build], folder: Path, scale: Scale, door: Door = "ssh"
) -> list[list[Figure]]:
    async with contextlib.AsyncExitStack() as stack:
        crowds = [_Crowd(stack, build, folder, door) for build in builds]
        await asyncio.sleep(SETTLE_SECONDS)
        empty = [pss_mb(crowd.host) for crowd in crowds]
        await _seat(crowds, scale.visitors)
        for crowd, seconds in turns(crowds, scale.seconds):
            await crowd.type_for(seconds)
        return [_key_figures(*pair) for pair in zip(crowds, empty, strict=True)]


def _key_figures(crowd: _Crowd, empty_mb: float) -> list[Figure]:
    delays, count = crowd.delays, len(crowd.visitors)
    quick = under(QUICK_MS)
    if count == Scale.visitors:  # the number for which these are stated
        quick += [Target("<=", 1.3, times_released=True), Target("<=", 17, aim=True)]
    light = [Target("<=", 20), Target("<=", 14, aim=True)]
    return [
        Figure("visitors", count),
        Figure("key_to_paint_p50_ms", percentile(delays, 0.5)),
        Figure("key_to_paint_p99_ms", percentile(delays, 0.99), quick),
        Figure("keys_unpainted", delays.count(math.inf), under(1)),
        Figure("cpu_per_key_ms", 1000 * crowd.cpu / len(delays)),
        Figure("pss_per_visitor_mb", (pss_mb(crowd.host) - empty_mb) / count, light),
        Figure("pss_of_empty_host_mb", empty_mb),
    ]


async def crowding(
    builds: Sequence[Build], folder: Path, scale: Scale, door: Door = "ssh"
) -> list[list[Figure]]:
    """Each host's crowd grows until its keys are late."""
    async with contextlib.AsyncExitStack() as stack:
        crowds = growing = [_Crowd(stack, build, folder, door) for build in builds]
        figures: dict[_Crowd, list[Figure]] = {crowd: [] for crowd in crowds}
        carried = dict.fromkeys(crowds, 0)
        for count in sorted({*CROWDS, scale.visitors}):
            await _seat(growing, count)
            for crowd, seconds in turns(growing, scale.seconds * CROWD_SHARE):
                await crowd.type_for(seconds)
            for crowd in growing:
                p99 = percentile(crowd.delays, 0.99)
                crowd.delays.clear()
                figures[crowd].append(Figure(f"key_to_paint_p99_at_{count}_ms", p99))
                if p99 < QUICK_MS:
                    carried[crowd] = count
            if not (growing := [crowd for crowd in growing if carried[crowd] == count]):
                break
    many = [Target(">=", 100), Target(">=", 150, aim=True)]
    return [
        [*figures[crowd], Figure("visitors_at_p99_under_50_ms", carried[crowd], many)] for crowd in crowds
    ]


async def idling(
    builds: Sequence[Build], folder: Path, scale: Scale, door: Door = "ssh"
) -> list[list[Figure]]:
    async with contextlib.AsyncExitStack() as stack:
        crowds = [_Crowd(stack, build, folder, door) for build in builds]
        await _seat(crowds, scale.visitors)
        before = [cpu_seconds(crowd.host) for crowd in crowds]
        await asyncio.sleep(scale.seconds)
        used = [cpu_seconds(crowd.host) - cpu for crowd, cpu in zip(crowds, before, strict=True)]
    calm = under(5 * scale.visitors / Scale.visitors)
    return [[Figure("idle_percent_of_core", 100 * cpu / scale.seconds, calm)] for cpu in used]


async def _seat(crowds: Sequence[_Crowd], count: int) -> None:
    for crowd in crowds:
        await crowd.grow_to(count)
    await asyncio.sleep(SETTLE_SECONDS)


async def seat_visitor(
    stack: contextlib.AsyncExitStack, host: LiveHost, folder: Path, number: int, door: Door = "ssh"
) -> Visitor:
    """Opposite a LAN player, who has made the first move."""
    partner = await stack.enter_async_context(await LanPlayer.join(host.address, f"Partner {number}", folder))
    table = await partner.open(Setup("cubirds", 2, rated=False))
    visitor = await stack.enter_async_context(visit(host, door, "Your turn", table.code))
    await partner.expect(TableView, lambda table: all(table.seats))
    partner.send(StartGame(fill=False))
    await partner.expect(Update)
    partner.play_cubirds(number)
    await until(lambda: partner.view.turn != partner.table.you)
    await visitor.screen.shown()
    return visitor


async def _type(visitor: Visitor, keys: Sequence[bytes], chance: random.Random) -> list[float]:
    """A key's delay runs to the last byte that arrives before the next key."""
    delays = []
    await asyncio.sleep(chance.uniform(0, KEY_SECONDS))
    for key in keys:
        pressed = time.perf_counter()
        await visitor.press(key)
        await asyncio.sleep(KEY_SECONDS * chance.uniform(0.5, 1.5))
        painted = visitor.screen.painted
        delays.append(1000 * (painted - pressed) if painted > pressed else math.inf)
    return delays
