"""A TCP line with a delay: each packet takes its own time, and a late one holds up those behind it."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable
from random import Random

from bench.fair.links import LinkKind

LOOPBACK = "127.0.0.1"
PACKET_BYTES = 1448


class DelayProxy:
    def __init__(self, link: LinkKind, host_port: int, random: Random) -> None:
        self._link = link
        self._host_port = host_port
        self._random = random
        self.bytes_from_host = 0
        self._to_host: deque[tuple[float, float]] = deque(maxlen=256)  # when each packet came and went

    async def start(self) -> int:
        """Returns the port to connect to."""
        self._server = await asyncio.start_server(self._connect, LOOPBACK, 0)
        port: int = self._server.sockets[0].getsockname()[1]
        return port

    def arrival(self, pressed: float) -> float:
        """When a key pressed then reached the host: with the first packet to set out after it."""
        return next((went for came, went in self._to_host if came >= pressed), float("inf"))

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(asyncio.CancelledError):
            host_reader, host_writer = await asyncio.open_connection(LOOPBACK, self._host_port)
            await asyncio.gather(
                self._carry(reader, host_writer, self._note_arrival),
                self._carry(host_reader, writer, self._count),
            )

    def _note_arrival(self, came: float, data: bytes) -> None:
        self._to_host.append((came, time.monotonic()))

    def _count(self, came: float, data: bytes) -> None:
        self.bytes_from_host += len(data)

    async def _carry(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        note: Callable[[float, bytes], None],
    ) -> None:
        loop = asyncio.get_running_loop()
        on_the_way: deque[tuple[float, bytes]] = deque()

        def release() -> None:
            came, data = on_the_way.popleft()
            if not data:
                writer.close()
            elif not writer.is_closing():
                writer.write(data)
                note(came, data)

        free_at, due, data = 0.0, 0.0, b"?"
        while data:
            try:
                data = await reader.read(PACKET_BYTES if self._link.fault == "thin" else 1 << 16)
            except OSError:
                data = b""
            now = time.monotonic()
            free_at = max(free_at, now) + self._link.sending_ms(len(data)) / 1000
            due = max(due, free_at + self._link.delay_ms(self._random) / 1000)
            on_the_way.append((now, data))
            if due <= now:
                release()
            else:
                loop.call_at(due, release)
