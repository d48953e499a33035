import subprocess
import sys

from tests.support.terminal import PATIENCE_SECONDS

# In a process of its own, since it empties Textual's caches.
WITHOUT_GIVING_UP = """
import asyncio
from cardtable.tui import warmup

warmup.PAINT_SECONDS = None
asyncio.run(warmup.warm_up(None, None))
"""


def test_it_notices_each_screen_being_painted_so_that_the_first_visitor_does_not_wait():
    assert subprocess.run([sys.executable, "-c", WITHOUT_GIVING_UP], timeout=PATIENCE_SECONDS).returncode == 0
