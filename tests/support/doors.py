"""A host in the test's own loop, with the probe in place of the app, for testing the doors alone."""

import asyncio
import contextlib
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import msgpack
import psutil

from cardtable.net.host.admin import Who, ask_host
from cardtable.net.host.public_url import PublicUrls
from cardtable.net.limits import Limits
from cardtable.net.protocol import VERSION
from cardtable.net.server import HostConfig, run_host
from cardtable.tui.terminal import LEAVE

PROBE = [sys.executable, "-P", str(Path(__file__).with_name("probe.py"))]
# Says that it is warm, and waits: for tests that never use the SSH door.
NO_APP = ["sh", "-c", "echo >&0; exec cat >/dev/null"]
HELLO = {"type": "Hello", "version": VERSION}


@dataclass
class Doors:
    folder: Path
    ssh_port: int
    port: int | None
    web_port: int | None
    shared_connection: Path  # for ssh -S, which needs a short one

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    @property
    def ssh_url(self):
        return f"ssh://127.0.0.1:{self.ssh_port}"

    async def who(self):
        return (await asyncio.to_thread(ask_host, self.folder, Who())).here

    async def holds(self, count):
        """Waits until so many are connected."""
        async with asyncio.timeout(30):
            while len(entries := await self.who()) != count:
                await asyncio.sleep(0.02)
        return entries


@contextlib.asynccontextmanager
async def doors(
    folder,
    *,
    probe=False,
    port=0,
    ssh_port=0,
    password=None,
    keys_file=None,
    descriptors=500,
    web=None,
    public=(),
    **limits,
):
    folder.mkdir(exist_ok=True, parents=True)
    config = HostConfig(
        folder=folder,
        name="test",
        forkserver_command=[*PROBE, "forkserver"] if probe else NO_APP,
        restore_terminal=LEAVE.encode(),
        limits=Limits(**limits),
        descriptors=descriptors,
        bind="127.0.0.1",
        ssh_port=ssh_port,
        lan_port=port,
        lan=True,
        announce=True,
        password=password,
        keys_file=keys_file,
        web=web,
        public=PublicUrls.read(public),
    )
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        async with run_host(config) as reach:
            yield Doors(folder, reach.ssh_port, reach.lan_port, reach.web_port, Path(scratch, "ssh"))


async def child_of(terminal):
    await terminal.shows("ready")
    terminal.type("P")
    await terminal.shows(";")
    return psutil.Process(int(re.search(r"pid=(\d+)", terminal.text)[1]))


def packed(value):
    payload = msgpack.packb(value)
    return len(payload).to_bytes(4) + payload


class RawClient:
    """Speaks to the LAN door with the msgpack package, and does only what it is told."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    def send(self, *values):
        self.writer.write(b"".join(value if isinstance(value, bytes) else packed(value) for value in values))

    async def expect(self, *kinds):
        async with asyncio.timeout(30):
            while True:
                length = int.from_bytes(await self.reader.readexactly(4))
                message = msgpack.unpackb(await self.reader.readexactly(length))
                if message["type"] in kinds:
                    return message

    async def farewell(self):
        return (await self.expect("Goodbye"))["reason"]


@contextlib.asynccontextmanager
async def raw_client(host, *first, source="127.0.0.1"):
    client = RawClient(*await asyncio.open_connection("127.0.0.1", host.port, local_addr=(source, 0)))
    client.send(*first)
    try:
        yield client
    finally:
        client.writer.transport.abort()
