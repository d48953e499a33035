"""Fifty SSH visitors, each at a table of CuBirds on their own turn."""

import asyncio
import contextlib
import itertools
import math
import random
import time
from collections.abc import AsyncIterator
from pathlib import Path

from bench.load.figures import Figure, Scale, percentile
from bench.load.rig import SshVisitor, cpu_seconds, loaded_host, pss_mb, ssh_visitor, until
from cardtable.net.protocol.intents import Setup, StartGame
from cardtable.net.protocol.messages import TableView, Update
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer

VISITORS = 50
KEY_SECONDS = 0.5
SETTLE_SECONDS = 3
KEYS = (b"\r", b"\x1b[B", b"\x1b[B", b"\x7f")  # pick up a bird, preview two captures, put it back


async def typing(folder: Path, scale: Scale) -> list[Figure]:
    with loaded_host(folder) as host:
        empty = pss_mb(host)
        async with seated_visitors(host, folder) as visitors:
            chance, cpu = random.Random(1), cpu_seconds(host)
            runs = await asyncio.gather(*(_type(visitor, chance, scale.seconds) for visitor in visitors))
            cpu, full = cpu_seconds(host) - cpu, pss_mb(host)
    delays = [delay for run in runs for delay in run]
    return [
        Figure("key_to_paint_p50_ms", percentile(delays, 0.5)),
        Figure("key_to_paint_p99_ms", percentile(delays, 0.99), under=50),
        Figure("keys_unpainted", delays.count(math.inf), under=1),
        Figure("cpu_per_key_ms", 1000 * cpu / len(delays)),
        Figure("pss_per_visitor_mb", (full - empty) / VISITORS, under=20),
        Figure("pss_of_empty_host_mb", empty),
    ]


async def idling(folder: Path, scale: Scale) -> list[Figure]:
    with loaded_host(folder) as host:
        async with seated_visitors(host, folder):
            before = cpu_seconds(host)
            await asyncio.sleep(scale.seconds)
            return [
                Figure("idle_percent_of_core", 100 * (cpu_seconds(host) - before) / scale.seconds, under=5)
            ]


@contextlib.asynccontextmanager
async def seated_visitors(host: LiveHost, folder: Path) -> AsyncIterator[list[SshVisitor]]:
    async with contextlib.AsyncExitStack() as stack:
        visitors = [await seat_visitor(stack, host, folder, number) for number in range(VISITORS)]
        await asyncio.sleep(SETTLE_SECONDS)
        yield visitors


async def seat_visitor(
    stack: contextlib.AsyncExitStack, host: LiveHost, folder: Path, number: int
) -> SshVisitor:
    """Opposite a LAN player, who has made the first move."""
    partner = await stack.enter_async_context(await LanPlayer.join(host.address, f"Partner {number}", folder))
    table = await partner.open(Setup("cubirds", 2))
    visitor = await stack.enter_async_context(ssh_visitor(host, "Your turn", table.code))
    await partner.expect(TableView, lambda table: all(table.seats))
    partner.send(StartGame(fill=False))
    await partner.expect(Update)
    partner.play_cubirds(number)
    await until(lambda: partner.view.turn != partner.table.you)
    await visitor.screen.shown()
    return visitor


async def _type(visitor: SshVisitor, chance: random.Random, seconds: float) -> list[float]:
    """A key's delay runs to the last byte that arrives before the next key."""
    delays = []
    await asyncio.sleep(chance.uniform(0, KEY_SECONDS))
    for key in itertools.islice(itertools.cycle(KEYS), round(seconds / KEY_SECONDS)):
        pressed = time.perf_counter()
        visitor.channel.write(key)
        await asyncio.sleep(KEY_SECONDS * chance.uniform(0.5, 1.5))
        painted = visitor.screen.painted
        delays.append(1000 * (painted - pressed) if painted > pressed else math.inf)
    return delays
