"""A warmed process that forks a child for each visitor, and the host's handle on it.

multiprocessing's forkserver would block the host's loop at each start, and is shared with the bots' pool.
"""

import asyncio
import contextlib
import gc
import itertools
import logging
import os
import signal
import socket
import struct
import subprocess
import sys
from collections.abc import Sequence
from typing import NoReturn

from cardtable.net.doors.child.process import RunApp, serve_visitor

NICENESS = 5  # the tables come before the painting of them
REAP_SECONDS = 0.05
STOP_SECONDS = 5

# A visit's number. With two sockets attached it means "start"; alone, "end".
_ORDER = struct.Struct("Q")
# Colours and language are the visitor's, so nothing else of the host's environment is passed on.
_INHERITED = ("PATH", "HOME", "PYTHON", "XDG_", "CARDTABLE_", "LD_LIBRARY_PATH", "TZ")

log = logging.getLogger("cardtable")


class Forkserver:
    """`command` runs a program that warms up and then calls `serve_forks`."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._visits = itertools.count()
        self._launch()

    async def warmed(self) -> bool:
        return bool(await asyncio.get_running_loop().sock_recv(self._orders, 1))

    def start_child(self) -> tuple[int, socket.socket, socket.socket]:
        """The visit's number, and the child's sockets to the lobby and to its terminal. Raises OSError."""
        if self._process.poll() is not None:
            log.error(
                "the visitors' forkserver ended with status %s; starting another", self._process.returncode
            )
            self._orders.close()
            self._launch()
        visit = next(self._visits)
        with contextlib.ExitStack() as ours, contextlib.ExitStack() as theirs:
            pairs = [
                (ours.enter_context(a), theirs.enter_context(b))
                for a, b in (socket.socketpair() for _ in range(2))
            ]
            socket.send_fds(self._orders, [_ORDER.pack(visit)], [pair[1].fileno() for pair in pairs])
            ours.pop_all()
        return visit, pairs[0][0], pairs[1][0]

    def end_child(self, visit: int) -> None:
        try:
            self._orders.send(_ORDER.pack(visit))
        except BlockingIOError:
            asyncio.get_running_loop().call_later(REAP_SECONDS, self.end_child, visit)
        except OSError:
            pass  # it is gone, and the child will end when it finds its sockets closed

    async def close(self) -> None:
        self._orders.close()
        try:
            await asyncio.to_thread(self._process.wait, STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _launch(self) -> None:
        self._orders, theirs = socket.socketpair()
        self._orders.setblocking(False)
        env = {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)}
        with theirs:
            # In a group of its own, so that Ctrl+C reaches only the host, which then tells everyone.
            # Not a session of its own: Linux weighs niceness only within a session.
            self._process = subprocess.Popen(
                self._command, stdin=theirs.fileno(), env=env | {"PYTHONUTF8": "1"}, process_group=0
            )


def serve_forks(run_app: RunApp) -> None:
    """Until the host closes the socket on standard input, or dies."""
    orders = socket.socket(fileno=os.dup(0))
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    # A child is reaped only after its "end", so its id cannot have passed to another process by then.
    children: dict[int, int] = {}
    dying: list[int] = []
    gc.collect()
    gc.freeze()  # or each child's collector would touch, and so copy, every shared page
    with contextlib.suppress(ConnectionError):
        orders.send(b"!")
        while True:
            dying = [pid for pid in dying if not os.waitpid(pid, os.WNOHANG)[0]]
            orders.settimeout(REAP_SECONDS if dying else None)
            try:
                order, descriptors, _, _ = socket.recv_fds(orders, _ORDER.size, 2)
            except TimeoutError:
                continue
            if not order:
                break
            [visit] = _ORDER.unpack(order)
            if descriptors:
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
