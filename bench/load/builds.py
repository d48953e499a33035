"""The two versions that are compared: the working tree, and the released commit."""

import compileall
import contextlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tests.support.released import RELEASED, ROOT

_PACKAGES = ("cardtable", "rules", "bots", "net", "tui", "themes")
_LIST_LIMITS = "from cardtable.net.limits import Limits; print(*vars(Limits()))"


class NotExported(Exception):
    pass


@dataclass(frozen=True)
class Build:
    name: str
    root: Path

    @property
    def env(self) -> dict[str, str]:
        """With `python -P`, this decides which `cardtable` a process and its children import."""
        return {"PYTHONPATH": str(self.root)}

    @cached_property
    def limits(self) -> list[str]:
        command = [sys.executable, "-P", "-c", _LIST_LIMITS]
        return subprocess.run(
            command, env=self.env, stdout=subprocess.PIPE, text=True, check=True
        ).stdout.split()

    def compile(self) -> None:
        """So that no timed start has source to compile."""
        for package in _PACKAGES:
            compileall.compile_dir(self.root / package, quiet=1)


CURRENT = Build("current", ROOT)


@contextlib.contextmanager
def released() -> Iterator[Build]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASED], capture_output=True)
        except OSError as error:
            raise NotExported(f"git: {error.strerror}") from None
        if archive.returncode:
            raise NotExported(archive.stderr.decode(errors="replace").strip())
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Build("released", Path(folder))
