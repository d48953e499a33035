"""Inside the forkserver: it forks a child for each visit, which runs the app, and kills it at the end."""

import asyncio
import contextlib
import logging
import os
import signal
import socket
import struct
import sys
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NoReturn

from cardtable.net.client.line import ConnectError, Line
from cardtable.net.doors.child.packing import packed
from cardtable.net.doors.child.relay import (
    CHILD_READ_BYTES,
    Arrival,
    Finished,
    Note,
    PageDraft,
    Painted,
    Probe,
    Racing,
    Relay,
    Resized,
    Returned,
    Surface,
    Typed,
    read_in_pieces,
)
from cardtable.net.link import Link

NICENESS = 5  # the tables come before the painting of them
REAP_SECONDS = 0.05

# A visit's number. With two sockets attached it means "start"; alone, "end".
# The forkserver answers with one byte when it is warm, and with one for each "start".
ORDER = struct.Struct("Q")

log = logging.getLogger("cardtable")


class RemoteTerminal:
    def __init__(self) -> None:
        self.size = (0, 0)
        self.surface: Surface = "terminal"
        self.code: str | None = None  # of the table that the visitor asked for
        self.drafts: Sequence[PageDraft] = ()  # that a page came with
        self.on_return: Callable[[Sequence[PageDraft]], None] = lambda drafts: None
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
            case Returned():
                self.size = note.size
                self.on_return(note.drafts)
                self._resized()
            case Probe():
                self.relay.send(note)
            case Racing() if os.getsid(0) != os.getpid():
                # Linux may share the processor out by session, and a slap cannot wait for the other apps.
                os.setsid()
            case Arrival():
                self.size, self.surface, self.code = note.size, note.surface, note.hello.code
                self.drafts = note.drafts
                self.arrival.set_result(note)

    def _lost(self) -> None:
        self.arrival.cancel()
        self.closed.set()
        self._ended()


RunApp = Callable[[Link, RemoteTerminal, Mapping[str, str]], Awaitable[Finished]]


async def serve_visitor(run_app: RunApp, to_lobby: socket.socket, to_terminal: socket.socket) -> None:
    loop = asyncio.get_running_loop()
    terminal = RemoteTerminal()
    transport, _ = await loop.create_unix_connection(lambda: terminal.relay, sock=to_terminal)
    read_in_pieces(transport, CHILD_READ_BYTES)
    arrival = await terminal.arrival
    os.environ.update(arrival.env)
    time.tzset()
    transport, line = await loop.create_unix_connection(lambda: Line(arrival.hello), sock=to_lobby)
    read_in_pieces(transport, CHILD_READ_BYTES)
    try:
        await line.greeted()
    except ConnectError:
        return  # the door knows why, and tells the visitor
    terminal.relay.send(await run_app(line, terminal, arrival.env))
    terminal.relay.close()
    await terminal.closed.wait()


def serve_forks(run_app: RunApp) -> None:
    """Forks a child for each request, until the host closes the socket on standard input, or dies."""
    orders = socket.socket(fileno=os.dup(0))
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    # A child is reaped only after its "end", so its id cannot have passed to another process by then.
    children: dict[int, int] = {}
    dying: list[int] = []
    with packed(), contextlib.suppress(ConnectionError):
        orders.send(b"!")
        while True:
            dying = [pid for pid in dying if not os.waitpid(pid, os.WNOHANG)[0]]
            orders.settimeout(REAP_SECONDS if dying else None)
            try:
                order, descriptors, _, _ = socket.recv_fds(orders, ORDER.size, 2)
            except TimeoutError:
                continue
            if not order:
                break
            [visit] = ORDER.unpack(order)
            if descriptors:
                orders.sendall(b"!")
                if pid := _fork(run_app, orders, descriptors):
                    children[visit] = pid
            elif pid := children.pop(visit, 0):
                os.kill(pid, signal.SIGKILL)
                dying.append(pid)
    for pid in children.values():
        os.kill(pid, signal.SIGKILL)
    for pid in (*children.values(), *dying):
        os.waitpid(pid, 0)


def _fork(run_app: RunApp, orders: socket.socket, descriptors: list[int]) -> int | None:
    try:
        if pid := os.fork():
            return pid
        orders.close()
        _be_child(run_app, descriptors)
    except OSError as error:
        log.error("cannot start a process for a visitor: %s", error.strerror)
        return None
    finally:
        for descriptor in descriptors:
            os.close(descriptor)


def _be_child(run_app: RunApp, descriptors: list[int]) -> NoReturn:
    try:
        os.nice(NICENESS)
        to_lobby, to_terminal = (socket.socket(fileno=descriptor) for descriptor in descriptors)
        asyncio.run(serve_visitor(run_app, to_lobby, to_terminal))
    except Exception:
        log.exception("a visitor's process crashed")
    finally:
        sys.stderr.flush()
        os._exit(0)
