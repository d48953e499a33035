"""The wait for a first screen, beside that for the smallest Textual app."""

import asyncio
import contextlib
import os
import statistics
import subprocess
import sys
import termios
import time
from collections.abc import Sequence
from pathlib import Path

from bench.load.builds import Build
from bench.load.doors import door_of, visit
from bench.load.figures import Figure, Scale, Target, under
from bench.load.rig import WINDOW, Screen, loaded_host

ROUNDS = 15
SOLO = "import sys; from cardtable.cli import main; sys.exit(main(['solo']))"
BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("one widget")

Bare().run()
"""


async def measure(builds: Sequence[Build], folder: Path, scale: Scale) -> list[list[Figure]]:
    bare: list[float] = []
    ssh: dict[Build, list[float]] = {build: [] for build in builds}
    web: dict[Build, list[float]] = {build: [] for build in builds}
    solo: dict[Build, list[float]] = {build: [] for build in builds}
    with contextlib.ExitStack() as stack:
        hosts = {build: stack.enter_context(loaded_host(folder / build.name, build)) for build in builds}
        for number in range(ROUNDS):
            bare.append(await _start_up(BARE_APP, "one widget", builds[0], folder))
            for build in builds[:: -1 if number % 2 else 1]:
                solo[build].append(await _start_up(SOLO, "CuBirds", build, folder))
                for door, times in ((door_of(build, "ssh"), ssh), (door_of(build, "web"), web)):
                    async with visit(hosts[build], door, "Your name") as visitor:
                        times[build].append(await visitor.screen.shown() - visitor.came_in)
                    await asyncio.sleep(0.2)
    return [_figures(bare, ssh[build], web[build], solo[build]) for build in builds]


def _figures(*series: Sequence[float]) -> list[Figure]:
    bare_ms, ssh_ms, web_ms, solo_ms = (1000 * statistics.median(times) for times in series)
    quick = [Target("<=", 0.5), Target("<=", 0.25, aim=True)]
    return [
        Figure("bare_start_ms", bare_ms),
        Figure("ssh_first_frame_ms", ssh_ms),
        Figure("web_first_frame_ms", web_ms),
        Figure("solo_first_frame_ms", solo_ms),
        Figure("ssh_first_frame_ratio", ssh_ms / bare_ms, quick),
        Figure("web_first_frame_ratio", web_ms / bare_ms, quick),
        Figure("solo_first_frame_ratio", solo_ms / bare_ms, under(1.5)),
    ]


async def _start_up(program: str, words: str, build: Build, folder: Path) -> float:
    loop, screen = asyncio.get_running_loop(), Screen(words)
    master, slave = os.openpty()
    termios.tcsetwinsize(master, WINDOW[::-1])
    loop.add_reader(master, lambda: screen.feed(os.read(master, 1 << 16)))
    env = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "CARDTABLE_HOME": str(folder / build.name / "solo")}
    command = [sys.executable, "-P", "-c", program]
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=env | build.env) as process:
        try:
            return await screen.shown() - started
        finally:
            process.kill()
            loop.remove_reader(master)
            os.close(master)
            os.close(slave)
