"""The host's log: one line for each event, on standard error."""

import contextlib
import logging
import logging.handlers
import os
import queue
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

MAX_WAITING_LINES = 10_000
FLUSH_SECONDS = 1
BURST_BYTES = 100_000
BYTES_PER_SECOND = 100

FORMAT = "%(asctime)s %(levelname)s %(message)s"
DATE_FORMAT = "%Y-%m-%d %H:%M:%S"


@dataclass
class _Allowance:
    counted: float
    left: float = BURST_BYTES
    left_out: int = 0


class BoundedHandler(logging.handlers.QueueHandler):
    """Each place in the code that logs has an allowance of its own, so one flood hides no other news."""

    def __init__(self, waiting: queue.Queue[logging.LogRecord | None], clock: Callable[[], float]) -> None:
        super().__init__(waiting)
        self._clock = clock
        self._allowances: defaultdict[tuple[str, int], _Allowance] = defaultdict(lambda: _Allowance(clock()))

    def emit(self, record: logging.LogRecord) -> None:
        allowance = self._allowances[record.pathname, record.lineno]
        now = self._clock()
        allowance.left = min(allowance.left + (now - allowance.counted) * BYTES_PER_SECOND, BURST_BYTES)
        allowance.counted = now
        if allowance.left <= 0:
            allowance.left_out += 1
            return
        record = self.prepare(record)
        if allowance.left_out:
            record.msg = f"{record.msg} [{allowance.left_out} more of this kind were left out]"
        allowance.left -= len(record.getMessage())
        allowance.left_out = 0
        with contextlib.suppress(queue.Full):
            self.enqueue(record)


@contextlib.contextmanager
def logging_to_stderr() -> Iterator[None]:
    """From a thread, so that a paused terminal or an unread pipe cannot stop the tables."""
    waiting: queue.Queue[logging.LogRecord | None] = queue.Queue(MAX_WAITING_LINES)

    def write() -> None:
        while record := waiting.get():
            with contextlib.suppress(OSError):
                os.write(sys.stderr.fileno(), f"{record.getMessage()}\n".encode(errors="replace"))

    writer = threading.Thread(target=write, name="log", daemon=True)
    writer.start()
    logging.basicConfig(
        format=FORMAT, datefmt=DATE_FORMAT, handlers=[BoundedHandler(waiting, time.monotonic)]
    )
    logging.getLogger("cardtable").setLevel(logging.INFO)
    try:
        yield
    finally:
        with contextlib.suppress(queue.Full):
            waiting.put_nowait(None)
        writer.join(FLUSH_SECONDS)
