"""One visitor's process: their terminal on one socket, and the lobby on another."""

import asyncio
import os
import socket
import time
from collections.abc import Awaitable, Callable, Mapping

from cardtable.net.client.line import ConnectError, Line
from cardtable.net.doors.child.relay import (
    Arrival,
    Finished,
    Note,
    Painted,
    Probe,
    Racing,
    Relay,
    Resized,
    Surface,
    Typed,
)
from cardtable.net.link import Link


class RemoteTerminal:
    def __init__(self) -> None:
        self.size = (0, 0)
        self.surface: Surface = "terminal"
        self.code: str | None = None  # of the table that the visitor asked for
        self.relay = Relay(self._receive, self._lost)
        self.arrival: asyncio.Future[Arrival] = asyncio.get_running_loop().create_future()
        self.closed = asyncio.Event()
        self._early: list[Typed] = []
        self.detach()

    def attach(
        self, typed: Callable[[bytes, float], None], resized: Callable[[], None], ended: Callable[[], None]
    ) -> None:
        self._typed, self._resized, self._ended = typed, resized, ended
        while self._early:
            self._receive(self._early.pop(0))

    def detach(self) -> None:
        self._typed = lambda data, time: self._early.append(Typed(data, time))
        self._resized = self._ended = lambda: None

    def write(self, data: bytes) -> None:
        self.relay.send(Painted(data))

    def _receive(self, note: Note) -> None:
        match note:
            case Typed():
                self._typed(note.data, note.time)
            case Resized():
                self.size = note.size
                self._resized()
            case Probe():
                self.relay.send(note)
            case Racing() if os.getsid(0) != os.getpid():
                # Linux may share the processor out by session, and a slap cannot wait for the other apps.
                os.setsid()
            case Arrival():
                self.size, self.surface, self.code = note.size, note.surface, note.hello.code
                self.arrival.set_result(note)

    def _lost(self) -> None:
        self.arrival.cancel()
        self.closed.set()
        self._ended()


RunApp = Callable[[Link, RemoteTerminal, Mapping[str, str]], Awaitable[Finished]]


async def serve_visitor(run_app: RunApp, to_lobby: socket.socket, to_terminal: socket.socket) -> None:
    loop = asyncio.get_running_loop()
    terminal = RemoteTerminal()
    await loop.create_unix_connection(lambda: terminal.relay, sock=to_terminal)
    arrival = await terminal.arrival
    os.environ.update(arrival.env)
    time.tzset()
    _, line = await loop.create_unix_connection(lambda: Line(arrival.hello), sock=to_lobby)
    try:
        await line.greeted()
    except ConnectError:
        return  # the door knows why, and tells the visitor
    terminal.relay.send(await run_app(line, terminal, arrival.env))
    terminal.relay.close()
    await terminal.closed.wait()
