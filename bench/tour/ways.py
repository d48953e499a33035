"""The ways to the app: each opens a tourist's window on a data folder, over a line."""

import contextlib
import time
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from typing import Literal

from bench.fair.links import LinkKind
from bench.fair.proxy import DelayProxy
from bench.load.rig import NO_LIMIT, loaded_host
from bench.tour import clubs
from bench.tour.tourist import Tourist
from bench.tour.windows import Transcript, Window, page, terminal
from cardtable.net.doors.lan import hashed
from tests.support.host import CARDTABLE, LiveHost
from tests.support.lan import LanPlayer
from tests.support.terminal import make_key, ssh_command
from tests.support.web import TOKEN

import asyncssh  # isort: skip

Way = Literal["solo", "ssh", "ssh-C", "page", "plain", "cli"]
Line = Literal["free", "thin"]

ROUND_TRIP_MS = 100
LINES: dict[Line, LinkKind] = {
    "free": LinkKind("ssh", 0),
    "thin": LinkKind("ssh", ROUND_TRIP_MS, fault="thin"),
}
PARTNER = "Bob"
_HURRIED_LIMITS = ("lookups_per_minute", "pages_per_minute")  # a tour is quicker than any person


def host_for(folder: Path) -> LiveHost:
    return loaded_host(folder, "--no-announce", *(f"--limit={name}={NO_LIMIT}" for name in _HURRIED_LIMITS))


@contextlib.asynccontextmanager
async def alone(home: Path) -> AsyncIterator[tuple[Tourist, float]]:
    """Yields the tourist, and when they set out."""
    window, began = Window(), time.perf_counter()
    async with terminal(window, [*CARDTABLE, "solo", "--seed", "1"], {"CARDTABLE_HOME": str(home)}):
        yield Tourist(window, None, None), began


@contextlib.asynccontextmanager
async def at_host(host: LiveHost, way: Way, line: Line) -> AsyncIterator[tuple[Tourist, float]]:
    """Starts the host, with one other player in its lobby. Yields the tourist, and when they set out."""
    scratch = host.folder.parent
    key = None if way == "page" else make_key(scratch / "key")
    device = asyncssh.read_private_key(key).get_fingerprint() if key else hashed("browser", TOKEN)
    assert device
    clubs.enrol(host.folder, device)
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(host)
        partner = await stack.enter_async_context(await LanPlayer.join(host.address, PARTNER, scratch))
        proxy = DelayProxy(LINES[line], host.ssh_port if key else host.web_port, Random(0))
        port, window = await proxy.start(), Transcript() if way == "plain" else Window()
        began = time.perf_counter()
        if key:
            # OpenSSH otherwise holds each key back for up to 20 ms, from version 9.5.
            unhidden = "-oIgnoreUnknown=ObscureKeystrokeTiming", "-oObscureKeystrokeTiming=no"
            options = "-t", *unhidden, *["-C"] * (way == "ssh-C")
            command = ssh_command(port, *options, key=key, command="plain" * (way == "plain"))
            await stack.enter_async_context(terminal(window, command, {}))
        else:
            await stack.enter_async_context(page(window, port, TOKEN))
        yield Tourist(window, lambda: proxy.bytes_from_host, partner), began
