"""This process's own terminal, on POSIX."""

import asyncio
import contextlib
import os
import select
import signal
import termios
import time
import tty
from collections.abc import Callable

_INPUT, _OUTPUT = 0, 1
_ENDINGS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)


class LocalTerminal:
    @property
    def size(self) -> tuple[int, int]:
        try:
            columns, lines = os.get_terminal_size(_OUTPUT)
        except OSError:
            columns = lines = 0
        return columns or 80, lines or 24

    def attach(
        self, typed: Callable[[bytes, float], None], resized: Callable[[], None], ended: Callable[[], None]
    ) -> None:
        def read() -> None:
            try:
                data = os.read(_INPUT, 4096)
            except BlockingIOError:
                return
            except OSError:
                data = b""
            if data:
                typed(data, time.monotonic())
            else:
                loop.remove_reader(_INPUT)
                ended()

        loop = asyncio.get_running_loop()
        self._modes = termios.tcgetattr(_INPUT)
        tty.setraw(_INPUT, termios.TCSANOW)
        loop.add_reader(_INPUT, read)
        loop.add_signal_handler(signal.SIGWINCH, resized)
        for ending in _ENDINGS:
            loop.add_signal_handler(ending, ended)

    def write(self, data: bytes) -> None:
        with contextlib.suppress(OSError):  # the window was closed
            while data:
                select.select([], [_OUTPUT], [])  # another program may have left it non-blocking
                with contextlib.suppress(BlockingIOError):
                    data = data[os.write(_OUTPUT, data) :]

    def detach(self) -> None:
        loop = asyncio.get_running_loop()
        loop.remove_reader(_INPUT)
        for number in (signal.SIGWINCH, *_ENDINGS):
            loop.remove_signal_handler(number)
        # A closing window sends a second SIGHUP, which must not cut short the saving of a game.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        with contextlib.suppress(termios.error):
            termios.tcsetattr(_INPUT, termios.TCSAFLUSH, self._modes)
