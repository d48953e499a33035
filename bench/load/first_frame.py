"""The wait for a first screen, beside that for the smallest Textual app."""

import asyncio
import os
import statistics
import subprocess
import sys
import termios
import time
from collections.abc import Sequence
from pathlib import Path

from bench.load.figures import Figure, Scale
from bench.load.rig import WINDOW, Screen, loaded_host, ssh_visitor
from tests.support.host import CARDTABLE

ROUNDS = 15
BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("one widget")

Bare().run()
"""


async def measure(folder: Path, scale: Scale) -> list[Figure]:
    bare, ssh, solo = [], [], []
    with loaded_host(folder) as host:
        for _ in range(ROUNDS):
            bare.append(await _start_up([sys.executable, "-c", BARE_APP], "one widget", folder))
            solo.append(await _start_up([*CARDTABLE, "solo"], "CuBirds", folder))
            async with ssh_visitor(host, "Your name") as visitor:
                ssh.append(await visitor.screen.shown() - visitor.logged_in)
            await asyncio.sleep(0.2)
    bare_ms, ssh_ms, solo_ms = (1000 * statistics.median(times) for times in (bare, ssh, solo))
    return [
        Figure("bare_start_ms", bare_ms),
        Figure("ssh_first_frame_ms", ssh_ms),
        Figure("solo_first_frame_ms", solo_ms),
        Figure("ssh_first_frame_ratio", ssh_ms / bare_ms, under=0.5),
        Figure("solo_first_frame_ratio", solo_ms / bare_ms, under=1.5),
    ]


async def _start_up(command: Sequence[str], words: str, folder: Path) -> float:
    loop, screen = asyncio.get_running_loop(), Screen(words)
    master, slave = os.openpty()
    termios.tcsetwinsize(master, WINDOW[::-1])
    loop.add_reader(master, lambda: screen.feed(os.read(master, 1 << 16)))
    env = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "CARDTABLE_HOME": str(folder / "solo")}
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=env) as process:
        try:
            return await screen.shown() - started
        finally:
            process.kill()
            loop.remove_reader(master)
            os.close(master)
            os.close(slave)
