"""What each patch of Textual earns: `scripts/bench patches`. docs/architecture.md gives the method."""

import asyncio
import contextlib
import cProfile
import json
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator

import psutil
from msgspec.structs import replace
from textual import strip, widgets
from textual._compositor import Compositor
from textual.cache import FIFOCache

from cardtable.net.doors.child.packing import packed
from cardtable.net.protocol import messages
from cardtable.net.protocol.intents import Setup
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.state import State
from cardtable.tui import warmup
from cardtable.tui.internals import painting
from cardtable.tui.internals.screen import TunedScreen
from cardtable.tui.internals.stylesheet import SharedStylesheet
from cardtable.tui.launch import visitor_app
from cardtable.tui.screens.table.live import LiveScreen
from cardtable.tui.terminal import now
from cardtable.tui.terminal.driver import driver_for
from cardtable.tui.widgets.footer import Footer
from cardtable.tui.widgets.log import LogView

KEYS = (b"\r", b"\x1b[B", b"\x1b[B", b"\x7f")
STEPS = 12
STEP_SECONDS = 0.1
COLUMNS = ("first frame", "behind a dialog", "a key", "a move", "wakes a key", "MB")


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
    "shared stylesheets": _unset(SharedStylesheet, "parse", "reparse", "apply"),
    "remembered bindings": _unset(TunedScreen, "_binding_chain", "active_bindings"),
    "no work for hidden screens": _unset(TunedScreen, "is_current", "_compositor_refresh"),
    "one layout for a new screen": _unset(
        TunedScreen, "_on_screen_resume", "_screen_resized", "_extend_compose"
    ),
    "painting when idle": _unset(TunedScreen, "_on_idle"),
    "tuned footer": _stock_footer,
    "tuned log": _unset(LogView, "rich_style", "virtual_size"),
}


class Stage(warmup.Stage):
    welcome = replace(warmup.Stage.welcome, settings="animation = false")


async def _calls_for_each(steps: Iterable[object], counting: bool) -> float:
    """Calls, since a shared machine's speed drifts by more than most of these patches save."""
    profile, count = cProfile.Profile(), 0
    with profile if counting else contextlib.nullcontext():
        for _ in steps:
            count += 1
            await asyncio.sleep(STEP_SECONDS * (1 + 9 * (count == 1)))
    return sum(entry.callcount for entry in profile.getstats()) / count


def _keys(stage: Stage) -> Iterator[None]:
    for step in range(STEPS):
        stage.type(KEYS[step % len(KEYS)], now())
        yield


def _moves(stage: Stage, state: State) -> Iterator[None]:
    chance = random.Random(1)
    for step in range(STEPS):
        state, events = CUBIRDS.apply(state, chance.choice(CUBIRDS.legal_moves(state)))
        stage.tell(messages.Update(step + 1, CUBIRDS.view(state, 0), events))
        yield


def _arrivals(stage: Stage) -> Iterator[None]:
    for count in range(STEPS):
        stage.tell(messages.LobbyView((), 0, ("Ann",) * count, count))
        yield


async def _visit(counting: bool) -> list[float]:
    stage = Stage()
    app = visitor_app(stage, warmup.USUAL_TERMINAL, theme=None, lang=None, driver_class=driver_for(stage))
    running = asyncio.create_task(app.run_async())
    first_frame = await _calls_for_each([running], counting)
    behind_a_dialog = await _calls_for_each(_arrivals(stage), counting)
    stage.type(b"\x1b", now())  # closes the dialog
    await asyncio.sleep(0.5)
    state = CUBIRDS.deal(CUBIRDS.read_options({}), 4, 3)
    seats = tuple(map(messages.SeatView, ("Ann", "Bob", "Cleo", "Dan")))
    stage.tell(messages.TableView("KOBA", "game", Setup("cubirds", 4), "playing", seats, 0, 0))
    stage.tell(messages.Update(0, CUBIRDS.view(state, 0), [], recap=True))
    await asyncio.sleep(0.5)
    assert isinstance(app.screen, LiveScreen), f"{app.screen} would take the keys"
    slept = psutil.Process().num_ctx_switches().voluntary
    key = await _calls_for_each(_keys(stage), counting)
    wakes = (psutil.Process().num_ctx_switches().voluntary - slept) / STEPS
    move = await _calls_for_each(_moves(stage, state), counting)
    assert not running.done(), "the app stopped"
    thousands = (calls / 1000 for calls in (first_frame, behind_a_dialog, key, move))
    return [*thousands, wakes, psutil.Process().memory_full_info().uss / 1e6]


def _forked_visit(without: str, counting: bool) -> Callable[[], list[float]]:
    """Returns the way to wait for its figures."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            WITHOUT[without]()
            figures = asyncio.new_event_loop().run_until_complete(_visit(counting))
            os.write(writing, json.dumps(figures).encode())
        finally:
            os._exit(0)
    os.close(writing)

    def wait() -> list[float]:
        os.waitpid(child, 0)
        with os.fdopen(reading) as answer:
            return list(json.load(answer))

    return wait


def main() -> None:
    asyncio.run(warmup.warm_up(None, None))
    print(f"{'thousands of calls, without':<30}", *(f"{column:>16}" for column in COLUMNS))
    with packed():
        for name in WITHOUT:
            counted, weighed = _forked_visit(name, counting=True), _forked_visit(name, counting=False)
            figures = (*counted()[:-2], *weighed()[-2:])
            print(f"{name:<30}", *(f"{figure:16.1f}" for figure in figures), flush=True)


if __name__ == "__main__":
    main()
