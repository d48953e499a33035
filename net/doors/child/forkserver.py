"""The host's handle on a warmed process that forks a child for each visitor.

multiprocessing's forkserver would block the host's loop at each start, and is shared with the bots' pool.
"""

import asyncio
import contextlib
import io
import itertools
import logging
import os
import socket
import subprocess
import threading
from collections import deque
from collections.abc import Sequence

from cardtable.net.doors.child.fork_loop import ORDER

RETRY_SECONDS = 0.05
STOP_SECONDS = 5
CHILD_DESCRIPTORS = 4  # in the host: two socket pairs, until the far ends have been handed over

# Colours and language are the visitor's, so nothing else of the host's environment is passed on.
_INHERITED = ("PATH", "HOME", "PYTHON", "XDG_", "CARDTABLE_", "LD_LIBRARY_PATH", "TZ")
# Without the columns that tracebacks point to, what a child uses lies closer, and it copies fewer pages.
_INTERPRETER = {"PYTHONUTF8": "1", "PYTHONNODEBUGRANGES": "1"}
# So that glibc gives back what a whole frame took, and keeps no freed scraps on inherited pages for reuse.
_MALLOC = ("mmap_threshold=32768", "trim_threshold=16384", "top_pad=0", "tcache_count=0", "mxfast=0")
_ALLOCATOR = {"GLIBC_TUNABLES": ":".join(f"glibc.malloc.{setting}" for setting in _MALLOC)}

log = logging.getLogger("cardtable")


class Forkserver:
    """`command` runs a program that warms up and then calls `serve_forks`."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._visits = itertools.count()
        self._loop = asyncio.get_running_loop()
        self._warm: asyncio.Future[bool] = self._loop.create_future()
        # macOS may destroy a socket that is closed here while it is still on its way.
        self._on_their_way: deque[contextlib.ExitStack] = deque()
        self._launch()

    async def warmed(self) -> bool:
        return await self._warm

    def start_child(self) -> tuple[int, socket.socket, socket.socket]:
        """The visit's number, and the child's sockets to the lobby and to its terminal. Raises OSError."""
        if self._orders.fileno() < 0 or self._process.poll() is not None:
            log.error("the visitors' forkserver has ended; starting another")
            self._disconnect()
            self._launch()
        visit = next(self._visits)
        with contextlib.ExitStack() as ours, contextlib.ExitStack() as theirs:
            pairs = [
                (ours.enter_context(a), theirs.enter_context(b))
                for a, b in (socket.socketpair() for _ in range(2))
            ]
            socket.send_fds(self._orders, [ORDER.pack(visit)], [pair[1].fileno() for pair in pairs])
            ours.pop_all()
            self._on_their_way.append(theirs.pop_all())
        return visit, pairs[0][0], pairs[1][0]

    def end_child(self, visit: int) -> None:
        try:
            self._orders.send(ORDER.pack(visit))
        except BlockingIOError:
            self._loop.call_later(RETRY_SECONDS, self.end_child, visit)
        except OSError:
            pass  # it is gone, and the child will end when it finds its sockets closed

    async def close(self) -> None:
        self._disconnect()
        try:
            await asyncio.to_thread(self._process.wait, STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _launch(self) -> None:
        orders, theirs = socket.socketpair()
        env = {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)}
        with theirs:
            # In a session of its own, so that Ctrl+C reaches only the host, which then tells everyone.
            # And where Linux shares the processor out by session, painting uses none of the tables' share.
            self._process = subprocess.Popen(
                self._command,
                stdin=theirs.fileno(),
                stderr=subprocess.PIPE,
                env=env | _INTERPRETER | _ALLOCATOR,
                start_new_session=True,
            )
        self._orders = orders
        orders.setblocking(False)
        self._on_their_way.append(contextlib.ExitStack())  # for the byte that says it is warm
        self._loop.add_reader(orders, self._read_answers)
        threading.Thread(target=_log_errors, args=[self._process.stderr], daemon=True).start()

    def _read_answers(self) -> None:
        try:
            answers = self._orders.recv(4096)
        except OSError:
            answers = b""
        if not self._warm.done():
            self._warm.set_result(bool(answers))
        for _ in range(min(len(answers), len(self._on_their_way))):
            self._on_their_way.popleft().close()
        if not answers:
            self._disconnect()

    def _disconnect(self) -> None:
        if self._orders.fileno() >= 0:
            self._loop.remove_reader(self._orders)
            self._orders.close()
        while self._on_their_way:
            self._on_their_way.popleft().close()


def _log_errors(errors: io.BufferedReader) -> None:
    """The children write through the host's log, which they can neither flood nor be blocked by."""
    with errors:
        while text := errors.read1().decode(errors="replace"):
            log.error("in a visitor's process: %s", text.rstrip())
