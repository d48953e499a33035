"""What each patch of Textual earns: `scripts/bench patches`. docs/architecture.md gives the method."""

import argparse
import asyncio
import gc
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module

import psutil
from textual import strip, widgets
from textual._compositor import Compositor
from textual.cache import FIFOCache
from textual.css.stylesheet import Stylesheet
from textual.message_pump import MessagePump

from cardtable.net.protocol import messages
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.payloads import as_payload
from cardtable.rules.cubirds import CUBIRDS
from cardtable.tui import warmup
from cardtable.tui.internals import caches, painting
from cardtable.tui.internals.screen import TunedScreen
from cardtable.tui.launch import visitor_app
from cardtable.tui.terminal import now
from cardtable.tui.terminal.driver import driver_for
from cardtable.tui.widgets.footer import Footer
from cardtable.tui.widgets.log import LogView

KEYS = (b"\r", b"\x1b[B", b"\x1b[B", b"\x7f")
STEPS = 24
STEP_SECONDS = 0.06
ROUNDS = 3
COLUMNS = ("first_frame_cpu_ms", "key_cpu_ms", "key_to_paint_ms", "move_cpu_ms", "private_mb")


def _unset(owner: type, *names: str) -> Callable[[], None]:
    def undo() -> None:
        for name in names:
            delattr(owner, name)

    return undo


def _stock_footer() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("cardtable.") and vars(module).get("Footer") is Footer:
            vars(module)["Footer"] = widgets.Footer


WITHOUT: dict[str, Callable[[], object]] = {
    "nothing": lambda: None,
    "cell patches": lambda: setattr(Compositor, "render_partial_update", painting._render_partial_update),
    "cacheless strips": lambda: setattr(strip, "FIFOCache", FIFOCache),
    "shared stylesheets": lambda: setattr(Stylesheet, "_parse_rules", caches._parse_rules),
    "remembered handlers": lambda: setattr(MessagePump, "_get_dispatch_methods", caches._dispatch_methods),
    "remembered bindings": _unset(TunedScreen, "_binding_chain", "active_bindings"),
    "painting when idle": _unset(TunedScreen, "_on_idle"),
    "no work for hidden screens": _unset(TunedScreen, "is_current", "_compositor_refresh"),
    "one layout for a new screen": _unset(
        TunedScreen, "_on_screen_resume", "_screen_resized", "_extend_compose"
    ),
    "tuned footer": _stock_footer,
    "tuned log": _unset(LogView, "rich_style", "virtual_size"),
}


class _Stage(warmup.Stage):
    written = 0.0

    def write(self, data: bytes) -> None:
        self.written = now()
        super().write(data)


async def _visit() -> list[float]:
    stage, chance = _Stage(), random.Random(1)
    app = visitor_app(stage, warmup.USUAL_TERMINAL, theme=None, lang=None, driver_class=driver_for(stage))
    running = asyncio.create_task(app.run_async())
    await stage.painted.wait()
    first_frame = time.process_time()
    state = CUBIRDS.deal(CUBIRDS.read_options({}), 4, 3)
    seats = tuple(map(messages.SeatView, ("Ann", "Bob", "Cleo", "Dan")))
    stage.tell(messages.TableView("KOBA", "game", Setup("cubirds", 4), "playing", seats, 0, 0))
    stage.tell(messages.Update(0, as_payload(CUBIRDS.view(state, 0)), [], recap=True))
    await asyncio.sleep(0.5)
    delays, before_keys = [], time.process_time()
    for step in range(STEPS):
        stage.type(KEYS[step % len(KEYS)], pressed := now())
        await asyncio.sleep(STEP_SECONDS)
        delays.append(stage.written - pressed if stage.written > pressed else STEP_SECONDS)
    before_moves = time.process_time()
    for step in range(STEPS):
        state, events = CUBIRDS.apply(state, chance.choice(CUBIRDS.legal_moves(state)))
        view = as_payload(CUBIRDS.view(state, 0))
        stage.tell(messages.Update(step + 1, view, as_payload(events), recap=False))
        await asyncio.sleep(STEP_SECONDS)
    keys, moves = (before_moves - before_keys) / STEPS, (time.process_time() - before_moves) / STEPS
    assert not running.done(), "the app stopped"
    times = [1000 * seconds for seconds in (first_frame, keys, statistics.mean(delays), moves)]
    return [*times, psutil.Process().memory_full_info().uss / 1e6]


def _measure(without: str) -> None:
    """As a host does it: warm up, then fork a visitor."""
    for module in ("screens.table.live", "screens.table.waiting"):
        import_module(f"cardtable.tui.{module}")
    WITHOUT[without]()
    _Stage.welcome = messages.Welcome(1, "Ann", settings="animation = false")
    asyncio.run(warmup.warm_up(None, None))
    gc.collect()
    gc.freeze()
    for _ in range(ROUNDS):
        if not (child := os.fork()):
            figures = asyncio.new_event_loop().run_until_complete(_visit())
            os.write(1, json.dumps(figures).encode() + b"\n")
            os._exit(0)
        os.waitpid(child, 0)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench patches", description=__doc__)
    parser.add_argument("--one", choices=WITHOUT, help="print the raw figures without just this")
    if one := parser.parse_args().one:
        _measure(one)
        return
    print(f"{'without':<30}", *(f"{column:>19}" for column in COLUMNS))
    for name in WITHOUT:
        lines = subprocess.check_output([sys.executable, "-m", "bench.patches", "--one", name]).splitlines()
        medians = map(statistics.median, zip(*map(json.loads, lines), strict=True))
        print(f"{name:<30}", *(f"{figure:19.1f}" for figure in medians), flush=True)


if __name__ == "__main__":
    main()
