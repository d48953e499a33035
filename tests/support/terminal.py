"""A terminal for tests: a real command on a pty, with pyte for its screen."""

import asyncio
import contextlib
import os
import select
import shutil
import subprocess
import sys
import termios
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

import pyte
import pytest

PATIENCE_SECONDS = 30

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's ssh is not installed")

# Runs its arguments with standard input as their controlling terminal.
_TAKE_TERMINAL = (
    "import fcntl, os, signal, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); "
    "signal.signal(signal.SIGPIPE, signal.SIG_DFL); os.execvp(sys.argv[1], sys.argv[1:])"
)


def ssh_command(
    port: int, *options: str, user: str = "play", key: Path | None = None, command: str = ""
) -> list[str]:
    """To loopback, with none of this machine's ssh settings or keys."""
    settings = [
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
        "LogLevel=ERROR",
        "IdentityAgent=none",
    ]
    settings += [
        "SendEnv=LANG LC_* COLORTERM NO_COLOR",
        "IdentitiesOnly=yes",
        f"IdentityFile={key or 'none'}",
    ]
    flags = ["-F", "none", "-p", str(port), *options, *(f"-o{setting}" for setting in settings)]
    return ["ssh", *flags, "--", f"{user}@127.0.0.1", *([command] if command else [])]


def make_key(path: Path) -> Path:
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


class Terminal:
    """It answers ESC[6n and, like a VT100, has no alternate screen."""

    def __init__(
        self, command: Sequence[str], size: tuple[int, int] = (80, 24), env: Mapping[str, str] | None = None
    ) -> None:
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self.type  # type: ignore[method-assign, assignment]
        self.output = b""
        self.lock = threading.Lock()
        self._closing = False
        self._master, self._slave = os.openpty()
        self.modes_before = self.modes
        self.resize(*size)
        self.process = subprocess.Popen(
            [sys.executable, "-IS", "-c", _TAKE_TERMINAL, *command],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={"PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8", **(env or {})},
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def lines(self) -> list[str]:
        with self.lock:
            return [line.rstrip() for line in self.screen.display]

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip("\n")

    @property
    def modes(self) -> object:
        return termios.tcgetattr(self._master)

    def type(self, keys: str | bytes) -> None:
        os.write(self._master, keys.encode() if isinstance(keys, str) else keys)

    def click(self, column: int, line: int) -> None:
        """Counted from 0."""
        self.type(f"\x1b[<0;{column + 1};{line + 1}M\x1b[<0;{column + 1};{line + 1}m")

    def resize(self, columns: int, lines: int) -> None:
        with self.lock:
            self.screen.resize(lines or 24, columns or 80)
        termios.tcsetwinsize(self._master, (lines, columns))

    async def until(self, holds: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> None:
        deadline = time.monotonic() + seconds
        while not holds():
            assert time.monotonic() < deadline, f"gave up waiting, with this on screen:\n{self.text}"
            await asyncio.sleep(0.02)

    async def shows(self, text: str, seconds: float = PATIENCE_SECONDS) -> None:
        await self.until(lambda: text in self.text, seconds)

    async def exit_status(self) -> int:
        """Once the command has ended and all its output is on the screen."""
        await self.until(lambda: not self._reader.is_alive())
        return self.process.returncode

    def close(self) -> None:
        if not self._closing:
            self._closing = True
            self.process.kill()
            self._reader.join()
            os.close(self._master)
            os.close(self._slave)

    def _read(self) -> None:
        stream = pyte.ByteStream(self.screen)
        while True:
            ended = self.process.poll() is not None
            if select.select([self._master], [], [], 0.02)[0] and not self._closing:
                with contextlib.suppress(OSError), self.lock:
                    data = os.read(self._master, 1 << 16)
                    self.output += data
                    stream.feed(data)
            elif ended:
                return
