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
from collections.abc import Iterator
from dataclasses import dataclass, field

MAX_WAITING_LINES = 10_000
FLUSH_SECONDS = 1
BURST_BYTES = 100_000
BYTES_PER_SECOND = 100

FORMAT = "%(asctime)s %(levelname)s %(message)s"
DATE_FORMAT = "%Y-%m-%d %H:%M:%S"


@dataclass
class _Allowance:
    left: float = BURST_BYTES
    counted: float = field(default_factory=time.monotonic)
    left_out: int = 0


class BoundedHandler(logging.handlers.QueueHandler):
    """Each place in the code that logs has an allowance of its own, so one flood hides no other news."""

    def __init__(self, waiting: queue.Queue[logging.LogRecord | None]) -> None:
        super().__init__(waiting)
        self._allowances: defaultdict[tuple[str, int], _Allowance] = defaultdict(_Allowance)

    def emit(self, record: logging.LogRecord) -> None:
        allowance = self._allowances[record.pathname, record.lineno]
        now = time.monotonic()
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
    logging.basicConfig(format=FORMAT, datefmt=DATE_FORMAT, handlers=[BoundedHandler(waiting)])
    logging.getLogger("cardtable").setLevel(logging.INFO)
    try:
        yield
    finally:
        with contextlib.suppress(queue.Full):
            waiting.put_nowait(None)
        writer.join(FLUSH_SECONDS)
