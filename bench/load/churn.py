"""Visits that come and go, and what they leave behind."""

import asyncio
import signal
from pathlib import Path
from typing import NamedTuple

from bench.load.figures import Figure, Scale
from bench.load.rig import family, loaded_host, pss_mb, ssh_visitor
from cardtable.net.protocol.intents import LeaveTable, Setup
from cardtable.net.protocol.messages import LeftTable
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer

AT_ONCE = 4
WARM_UP_VISITS = 100
SETTLE_SECONDS = 3
CTRL_C = b"\x03"


class _Holdings(NamedTuple):
    processes: int
    tasks: int
    descriptors: int
    pss_mb: float


async def measure(folder: Path, scale: Scale) -> list[Figure]:
    with loaded_host(folder) as host:
        before = await _after_visits(host, folder, range(WARM_UP_VISITS))
        after = await _after_visits(host, folder, range(WARM_UP_VISITS, WARM_UP_VISITS + scale.visits))
    return [
        Figure("children_left", after.processes - 2, under=1),  # beside the host and its forkserver
        Figure("tasks_left", after.tasks - 1, under=1),  # beside the main one
        Figure("descriptors_left", after.descriptors - before.descriptors, under=1),
        Figure("pss_before_mb", before.pss_mb),
        Figure("pss_growth_mb", after.pss_mb - before.pss_mb, under=2),
    ]


async def _after_visits(host: LiveHost, folder: Path, numbers: range) -> _Holdings:
    async def visit_in_turn(share: range) -> None:
        for number in share:
            await asyncio.gather(_by_ssh(host, number), _by_lan(host, folder, number))

    await asyncio.gather(*(visit_in_turn(numbers[first::AT_ONCE]) for first in range(AT_ONCE)))
    await asyncio.sleep(SETTLE_SECONDS)
    host.process.send_signal(signal.SIGUSR1)
    assert host.process.stdout
    while not (tasks := host.process.stdout.readline()).strip():
        assert tasks, "the host has stopped"
    processes = family(host)
    return _Holdings(
        len(processes), int(tasks), sum(process.num_fds() for process in processes), pss_mb(host)
    )


async def _by_ssh(host: LiveHost, number: int) -> None:
    """A third quit, a third hang up, and a third hang up before the first frame."""
    async with ssh_visitor(host, "Your name") as visitor:
        if number % 3:
            await visitor.screen.shown()
        if number % 3 == 1:
            visitor.channel.write(CTRL_C)
            await visitor.channel.wait_closed()


async def _by_lan(host: LiveHost, folder: Path, number: int) -> None:
    async with await LanPlayer.join(host.address, f"Caller {number}", folder) as player:
        await player.open(Setup("cubirds", 2))
        player.send(LeaveTable())
        await player.expect(LeftTable)
