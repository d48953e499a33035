"""A person's window on the app, in a terminal or on the page. It notes when each byte arrives."""

import asyncio
import contextlib
import os
import re
import subprocess
import termios
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence

import pyte

from bench.load.rig import WINDOW
from bench.tour.steps import ESCAPE
from tests.support.web import greeting, scripted_page

_CURSOR_QUERY = b"\x1b[6n"
# Colours are most of pyte's work, and it cannot read what the page is told beside its cells.
_UNSEEN = re.compile(rb"\x1b\[[0-9;:]*m|\x1b\][^\a\x1b]*(?:\a|\x1b\\)")
_UNFINISHED = re.compile(rb"\x1b(?:\[[0-?]*|\][^\a\x1b]*)?\Z")
_SIZED = re.compile(rb"\x1b\]66;w=\d+;([^\a]*)\a")  # text that comes to a page with its width


class Window:
    """It reads its output only when asked, so that reading delays no byte."""

    send: Callable[[bytes], object]
    escape = ESCAPE  # what that key sends

    def __init__(self) -> None:
        self.received = 0
        self.painted = 0.0  # when the last byte came, leaving out the host's pings
        self._unread = b""
        self._screen = pyte.Screen(*WINDOW)
        self._screen.write_process_input = self.type  # type: ignore[method-assign, assignment]
        self._stream = pyte.ByteStream(self._screen)
        self._lines = [""] * WINDOW[1]

    def type(self, keys: str) -> None:
        self.send((self.escape if keys == ESCAPE else keys).encode())

    def feed(self, data: bytes) -> None:
        if data.replace(_CURSOR_QUERY, b""):
            self.painted = time.perf_counter()
            self.received += len(data)
        self._unread += data
        if _CURSOR_QUERY in self._unread[-len(data) - len(_CURSOR_QUERY) :]:
            self._read()

    def forget(self) -> None:
        """Called before a timed key. A screen keeps its cells."""

    @property
    def text(self) -> str:
        self._read()
        for y in self._screen.dirty:
            row = self._screen.buffer[y]
            self._lines[y] = "".join(row[x].data for x in range(WINDOW[0]))
        self._screen.dirty.clear()
        return "\n".join(self._lines)

    def _read(self) -> None:
        end = cut.start() if (cut := _UNFINISHED.search(self._unread)) else len(self._unread)
        whole, self._unread = self._unread[:end], self._unread[end:]
        self._stream.feed(_UNSEEN.sub(b"", _SIZED.sub(rb"\1", whole)))


class Transcript(Window):
    """Plain mode's window. Its text is what has been said since the last timed line."""

    _said = b""

    def feed(self, data: bytes) -> None:
        super().feed(data)
        self._said += data

    def forget(self) -> None:
        self._said = b""

    @property
    def text(self) -> str:
        return self._said.decode(errors="replace").replace("\r", "")


@contextlib.asynccontextmanager
async def terminal(window: Window, command: Sequence[str], env: Mapping[str, str]) -> AsyncIterator[None]:
    loop, (master, slave) = asyncio.get_running_loop(), os.openpty()
    termios.tcsetwinsize(master, WINDOW[::-1])
    window.send = lambda keys: os.write(master, keys)
    loop.add_reader(master, lambda: window.feed(os.read(master, 1 << 16)))
    inherited = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    env = {"TERM": "xterm-256color", "LANG": "C.UTF-8", **inherited, **env}
    with subprocess.Popen(
        command, stdin=slave, stdout=slave, stderr=slave, env=env, start_new_session=True
    ) as process:
        try:
            yield
        finally:
            process.kill()
            loop.remove_reader(master)
            os.close(master)
            os.close(slave)


@contextlib.asynccontextmanager
async def page(window: Window, port: int, token: str) -> AsyncIterator[None]:
    """Its socket offers permessage-deflate, as a browser's does."""
    hello = greeting(token=token, size=WINDOW)
    async with scripted_page(port, hello, window.feed, compression="deflate") as opened:
        typed: asyncio.Queue[bytes] = asyncio.Queue()

        async def send_keys() -> None:
            while True:
                await opened.socket.send(await typed.get())

        window.send, window.escape = typed.put_nowait, "\x1b[27u"
        sending = asyncio.create_task(send_keys())
        try:
            yield
        finally:
            sending.cancel()
