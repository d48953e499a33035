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
# Prints the modules that a function of a loaded one would import, and that the warm-up has left out.
LEFT_OUT = """
import ast, asyncio, inspect, sys
from cardtable.commands.host_visitors import warm_up

asyncio.run(warm_up(None, None))
for name, module in sorted(sys.modules.items()):
    if name.startswith(("cardtable.tui", "cardtable.rules", "cardtable.bots.gobbit")):
        for node in ast.walk(ast.parse(inspect.getsource(module))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                print(*{getattr(node, "module", node.names[0].name)} - sys.modules.keys())
"""
NOT_FOR_VISITORS = {"cardtable.tui.lenient_toml.editing", "cardtable.tui.terminal.local"}


def test_it_loads_what_solo_play_puts_off_so_that_no_visitor_has_a_copy_of_their_own():
    left_out = subprocess.check_output([sys.executable, "-c", LEFT_OUT], text=True, timeout=PATIENCE_SECONDS)
    assert set(left_out.split()) == NOT_FOR_VISITORS


def test_it_notices_each_screen_being_painted_so_that_the_first_visitor_does_not_wait():
    assert subprocess.run([sys.executable, "-c", WITHOUT_GIVING_UP], timeout=PATIENCE_SECONDS).returncode == 0
