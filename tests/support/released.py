"""The released cardtable, taken from the repository's history, to be run beside this one."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.support.host import RELEASED_MARK

RELEASED = "e431c7fcd35e969815c5f4fd8c3661c3b8695626"
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def released(tmp_path_factory: pytest.TempPathFactory) -> tuple[str, ...]:
    """A command that starts a Python whose `cardtable` and `tests` are the released ones."""
    try:
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASED], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and commit {RELEASED[:7]} in the history")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    python = ("env", RELEASED_MARK, f"PYTHONPATH={folder}", sys.executable, "-P")
    where = subprocess.check_output(
        [*python, "-c", "import cardtable.net as n; print(n.__file__)"], text=True
    )
    assert Path(where.strip()).is_relative_to(folder)
    return python
