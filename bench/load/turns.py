"""Measures each build in a process of its own. They take turns, so that the machine's drift favours none."""

import asyncio
import contextlib
import math
import os
import pickle
import sys
from collections.abc import AsyncIterator, Sequence
from typing import Any

from bench.load.builds import Build

STRETCH_SECONDS = 6


def run_in_turns(builds: Sequence[Build], module: str, *arguments: str) -> list[list[Any]]:
    """Runs the module for each build, in the order A B B A A B, and returns what each passes to `report`."""
    figures: dict[Build, list[Any]] = {}
    with contextlib.ExitStack() as stack:
        running = [(build, stack.enter_context(build.start(module, *arguments))) for build in builds]
        while running:
            for build, process in running:
                assert process.stdin and process.stdout
                try:
                    os.write(process.stdin.fileno(), b"\n")
                    if (answer := pickle.load(process.stdout)) is not None:
                        figures[build] = answer
                except (EOFError, BrokenPipeError):
                    raise SystemExit(f"the benchmark failed on {build.name}") from None
            running = [(build, process) for build, process in reversed(running) if build not in figures]
    return [figures[build] for build in builds]


async def wait_for_turn() -> None:
    if not await asyncio.to_thread(os.read, sys.stdin.fileno(), 1):
        raise asyncio.CancelledError  # the benchmark has ended


async def pass_turn() -> None:
    """Lets the other build run. Meanwhile this one's clients still answer their host."""
    report(None)
    await wait_for_turn()


async def stretches(seconds: float) -> AsyncIterator[float]:
    """Divides the seconds into short stretches, and yields each in a turn of its own."""
    count = math.ceil(seconds / STRETCH_SECONDS)
    for _ in range(count):
        await pass_turn()
        yield seconds / count
    await pass_turn()  # so that what follows cannot come between the two builds' last stretches


def report(figures: Sequence[object] | None) -> None:
    """Ends this build's turn. With figures, it was the last."""
    pickle.dump(figures, sys.stdout.buffer)
    sys.stdout.flush()
