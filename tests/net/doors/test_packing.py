import subprocess
import sys

import pytest

# Leaves a gap beside every few old objects, and counts the pages that new ones then lie on.
SCATTERING = """
import contextlib, mmap, sys
from cardtable.net.doors.child.packing import packed

old = [bytes(200) for _ in range(20_000)]
del old[::20]
with packed() if sys.argv[1] == "packed" else contextlib.nullcontext():
    new = [bytes(200) for _ in range(500)]
    print(len({id(thing) // mmap.PAGESIZE for thing in new}) * mmap.PAGESIZE // (500 * 240))
"""


@pytest.mark.parametrize(("state", "close_together"), [("packed", True), ("as it is", False)])
def test_new_objects_lie_close_together_in_a_packed_process(state, close_together):
    spread = int(subprocess.check_output([sys.executable, "-c", SCATTERING, state]))
    assert (spread <= 2) == close_together
