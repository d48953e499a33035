"""The host's log: one line for each event, on standard error."""

import contextlib
import logging
import logging.handlers
import os
import queue
import sys
import threading
from collections.abc import Iterator

MAX_WAITING_LINES = 10_000
FLUSH_SECONDS = 1

FORMAT = "%(asctime)s %(levelname)s %(message)s"
DATE_FORMAT = "%Y-%m-%d %H:%M:%S"


class _Dropping(logging.handlers.QueueHandler):
    def enqueue(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(queue.Full):
            super().enqueue(record)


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
    logging.basicConfig(format=FORMAT, datefmt=DATE_FORMAT, handlers=[_Dropping(waiting)])
    logging.getLogger("cardtable").setLevel(logging.INFO)
    try:
        yield
    finally:
        with contextlib.suppress(queue.Full):
            waiting.put_nowait(None)
        writer.join(FLUSH_SECONDS)
