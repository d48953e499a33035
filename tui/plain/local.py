"""Plain mode on this process's own standard streams: a terminal, a pipe or a file."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from cardtable.net.client.daily_tries import DailyTries
from cardtable.net.link import Door, Link
from cardtable.net.protocol.intents import Setup
from cardtable.tui.plain.client import MOST_WAITING, PlainClient
from cardtable.tui.plain.screens.daily import PlainDaily
from cardtable.tui.prefs.profile import Profile
from cardtable.tui.terminal import now
from cardtable.tui.words import language_of

READ_BYTES = MOST_WAITING // 2


async def run_locally(
    link: Link,
    door: Door,
    profile: Profile,
    presets: Mapping[str, Setup] | None = None,
    game: str | None = None,
    data_folder: Path | None = None,
    daily: bool = False,
) -> str | None:
    """Returns the host's parting words, if it hung up. Only solo play has a `data_folder`."""
    with _key_by_key() as echo:
        language = language_of(os.environ) or "en"
        client = PlainClient(link, door, lambda _session: profile, _write, echo=echo, language=language)
        loop = asyncio.get_running_loop()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError):  # Windows
                loop.add_signal_handler(getattr(signal, name), client.interrupt)
        threading.Thread(target=_read, args=(client, loop), name="standard input", daemon=True).start()
        deal = PlainDaily(client, DailyTries(client.session, data_folder), daily) if data_folder else None
        return await client.run(presets, game, deal)


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def _read(client: PlainClient, loop: asyncio.AbstractEventLoop) -> None:
    """In a thread, since a loop cannot wait on a file, nor on Windows's console."""
    read = _windows_keys() or (lambda: os.read(0, READ_BYTES))
    with suppress(RuntimeError):  # the loop has closed
        with suppress(OSError):
            while data := read():
                fed = threading.Event()
                loop.call_soon_threadsafe(client.feed, data, now())
                loop.call_soon_threadsafe(fed.set)
                fed.wait()
                while client.lines_waiting > MOST_WAITING - READ_BYTES:
                    time.sleep(0.05)
        loop.call_soon_threadsafe(client.end_input, now())


def _windows_keys() -> Callable[[], bytes] | None:
    if sys.platform == "win32" and os.isatty(0):
        import msvcrt

        def read() -> bytes:
            while (key := msvcrt.getwch()) == "\0":
                msvcrt.getwch()  # the rest of a function key
            return key.encode(errors="replace")

        return read
    return None


@contextmanager
def _key_by_key() -> Iterator[bool]:
    """Whether keys now come as they are typed, and need an echo."""
    if sys.platform == "win32" or not os.isatty(0):
        yield os.isatty(0)
    else:
        import termios

        before, wanted = termios.tcgetattr(0), termios.tcgetattr(0)
        wanted[3] &= ~(termios.ICANON | termios.ECHO)
        wanted[6][termios.VMIN], wanted[6][termios.VTIME] = 1, 0
        termios.tcsetattr(0, termios.TCSANOW, wanted)
        try:
            yield True
        finally:
            with suppress(termios.error):  # the terminal has gone
                termios.tcsetattr(0, termios.TCSADRAIN, before)
