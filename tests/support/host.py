"""A real `cardtable host` on loopback, in a process of its own."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from cardtable.net.limits import Limits

CARDTABLE = (sys.executable, "-c", "import sys; from cardtable.cli import main; sys.exit(main())")
# The usual host, but with a "fast" pace that no person could follow.
_HURRY = """
import sys
from cardtable.cli import main
from cardtable.net.race import race
from cardtable.net.table.play.turns import PACE_FACTORS
race.PACES["fast"], PACE_FACTORS["fast"] = 0.05, 0
race.PATIENCE_MS = 100
sys.exit(main())
"""
# A benchmark may run this on a commit that gives no warning of a stop.
_AT_ONCE = ("--limit", "warning_seconds=0.01") * hasattr(Limits, "warning_seconds")
HURRIED = (sys.executable, "-c", _HURRY)


class LiveHost:
    """`with LiveHost(folder, "--limit", "tables=2") as host: ...`. It keeps its ports across restarts.

    `namespace` is a command that enters a network namespace. There it takes its default address and ports.
    Elsewhere it has a web door only with `web`.
    """

    def __init__(
        self,
        folder: Path,
        *flags: str,
        namespace: Sequence[str] = (),
        program: Sequence[str] = CARDTABLE,
        web: bool = False,
    ) -> None:
        self.folder = folder
        self.ssh_port = self.port = self.web_port = 0
        self._web = web
        self.env = os.environ | {"CARDTABLE_HOME": str(folder)}
        self._flags = flags
        self._namespace = namespace
        self._program = program
        self._log = folder.with_name(f"{folder.name}.log")

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.port}"

    @property
    def ssh_url(self) -> str:
        return f"ssh://127.0.0.1:{self.ssh_port}"

    @property
    def web_url(self) -> str:
        return f"http://127.0.0.1:{self.web_port}/"

    @property
    def log(self) -> str:
        return self._log.read_text()

    def start(self) -> None:
        where = ["--bind", "127.0.0.1", "--ssh-port", str(self.ssh_port), "--port", str(self.port)]
        where += ["--web-port", str(self.web_port)] if self._web else ["--no-web"]
        flags = [*_AT_ONCE, *self._flags]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._namespace, *self._program, "host", *([] if self._namespace else where), *flags],
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        self.banner = ""
        while "Ctrl+C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"the host did not start:\n{self.log}"
            self.banner += line
        if ssh := re.search(r"ssh -p (\d+)", self.banner):
            self.ssh_port = int(ssh[1])
        if join := re.search(r"join (?!ssh:)\S+:(\d+)", self.banner):
            self.port = int(join[1])
        if web := re.search(r"In a browser(?: \(served here on port |: \S+?:)(\d+)", self.banner):
            self.web_port = int(web[1])

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()
            assert self.process.stdout
            self.process.stdout.close()

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def command(self, *arguments: str, seconds: float = 60) -> subprocess.CompletedProcess[str]:
        """Another cardtable command on the same data folder, such as `admin who`."""
        return subprocess.run(
            [*CARDTABLE, *arguments], env=self.env, capture_output=True, text=True, timeout=seconds
        )
