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

import psutil

from bench.load.doors import Door, Visitor, visit
from bench.load.figures import Figure, Scale, Target, percentile, under
from bench.load.rig import cpu_seconds, loaded_host, pss_mb, until
from bench.load.turns import pass_turn, stretches
from cardtable.net.protocol.intents import Setup, StartGame
from cardtable.net.protocol.messages import TableView, Update
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer

CROWDS = (50, 100, *range(150, 501, 25))
SPARE_BYTES = 2e9  # of memory, without which a crowd stops growing
CROWD_SHARE = 0.4  # of the seconds, at each of those sizes
QUICK_MS = 50
AT_ONCE = 3  # of visitors arriving
KEY_SECONDS = 0.5
SETTLE_SECONDS = 3
KEYS = (b"\r", b"\x1b[B", b"\x1b[B", b"\x7f")  # pick up a bird, preview two captures, put it back


class _Crowd:
    """A host and its visitors."""

    def __init__(self, stack: contextlib.AsyncExitStack, folder: Path, door: Door) -> None:
        self._door = door
        self._stack, self._folder = stack, folder
        self.host = stack.enter_context(loaded_host(folder))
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
        await asyncio.sleep(SETTLE_SECONDS)

    async def type_for(self, seconds: float) -> None:
        async for stretch in stretches(seconds):
            await self._type_for_a_stretch(stretch)

    async def p99_of(self, seconds: float) -> float:
        self.delays.clear()
        await self.type_for(seconds)
        return percentile(self.delays, 0.99)

    async def _type_for_a_stretch(self, seconds: float) -> None:
        keys = list(itertools.islice(self._keys, round(seconds / KEY_SECONDS)))
        before = cpu_seconds(self.host)
        gc.disable()  # in this process only: its pauses would be charged to the host
        runs = await asyncio.gather(*(_type(visitor, keys, self._chance) for visitor in self.visitors))
        gc.enable()
        self.cpu += cpu_seconds(self.host) - before
        self.delays += itertools.chain(*runs)


async def typing(folder: Path, scale: Scale, door: Door = "ssh") -> list[Figure]:
    async with contextlib.AsyncExitStack() as stack:
        crowd = _Crowd(stack, folder, door)
        await pass_turn()  # PSS depends on what else is running, so both hosts are up before it is read
        await asyncio.sleep(SETTLE_SECONDS)
        empty_mb = pss_mb(crowd.host)
        await pass_turn()
        await crowd.grow_to(scale.visitors)
        await crowd.type_for(scale.seconds)
        figures = _key_figures(crowd, empty_mb)
        await pass_turn()
        return figures


def _key_figures(crowd: _Crowd, empty_mb: float) -> list[Figure]:
    delays, count = crowd.delays, len(crowd.visitors)
    quick = under(QUICK_MS)
    if count == Scale.visitors:  # the number for which these are stated
        quick += [Target("<=", 1.3, relative=True), Target("<=", 17, aim=True)]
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


async def crowding(folder: Path, scale: Scale, door: Door = "ssh") -> list[Figure]:
    """The crowd grows until its keys are late."""
    figures, carried = [], 0
    round_seconds = len(KEYS) * KEY_SECONDS  # whole rounds, so that newcomers begin with the first key
    seconds = math.ceil(scale.seconds * CROWD_SHARE / round_seconds) * round_seconds
    async with contextlib.AsyncExitStack() as stack:
        crowd = _Crowd(stack, folder, door)
        for count in sorted({*CROWDS, scale.visitors}):
            if psutil.virtual_memory().available < SPARE_BYTES:
                break
            await crowd.grow_to(count)
            if (p99 := await crowd.p99_of(seconds)) >= QUICK_MS:  # one stall of the machine decides nothing
                p99 = min(p99, await crowd.p99_of(seconds))
            figures.append(Figure(f"key_to_paint_p99_at_{count}_ms", p99))
            if p99 >= QUICK_MS:
                break
            carried = count
    many = [Target(">=", 100), Target(">=", 150, aim=True)]
    return [*figures, Figure("visitors_at_p99_under_50_ms", carried, many)]


async def idling(folder: Path, scale: Scale, door: Door = "ssh") -> list[Figure]:
    async with contextlib.AsyncExitStack() as stack:
        crowd = _Crowd(stack, folder, door)
        await crowd.grow_to(scale.visitors)
        before = cpu_seconds(crowd.host)
        await asyncio.sleep(scale.seconds)
        cpu = cpu_seconds(crowd.host) - before
    calm = under(5 * scale.visitors / Scale.visitors)
    return [Figure("idle_percent_of_core", 100 * cpu / scale.seconds, calm)]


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
    await visitor.press(b"\r\x7f")  # accepts their name; if it is not asked, picks up a bird and puts it back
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
