"""Company for the duels: the host benchmark's typists, and programs that only want the processor."""

import asyncio
import contextlib
import itertools
import multiprocessing
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bench.fair.tables import in_process
from bench.load.doors import Visitor
from bench.load.visitors import KEY_SECONDS, KEYS, seat_visitor
from tests.support.host import LiveHost


@contextlib.contextmanager
def busy_visitors(host: LiveHost, folder: Path, count: int) -> Iterator[None]:
    seated = multiprocessing.Event()

    async def visit() -> None:
        async with contextlib.AsyncExitStack() as stack:
            visitors = [await seat_visitor(stack, host, folder, number) for number in range(count)]
            seated.set()
            random = Random(1)
            await asyncio.gather(asyncio.Future(), *(_keep_typing(visitor, random) for visitor in visitors))

    process = in_process(visit)
    try:
        while process.is_alive() and not seated.wait(0.2):
            pass
        if process.is_alive():
            yield
        if not process.is_alive():
            raise SystemExit("the other visitors did not last the run")
    finally:
        process.terminate()
        process.join()


@contextlib.contextmanager
def busy_programs(count: int) -> Iterator[None]:
    async def spin() -> None:
        while True:
            sum(range(1_000_000))
            await asyncio.sleep(0)

    programs = [in_process(spin) for _ in range(count)]
    try:
        yield
    finally:
        for program in programs:
            program.terminate()
            program.join()


async def _keep_typing(visitor: Visitor, random: Random) -> None:
    for key in itertools.cycle(KEYS):
        await asyncio.sleep(KEY_SECONDS * random.uniform(0.5, 1.5))
        await visitor.press(key)
