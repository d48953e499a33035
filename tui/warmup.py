"""Runs the app once, for nobody, so that what it loads and caches is shared by every process forked later."""

import asyncio
import pkgutil
from collections.abc import Callable, Iterator
from importlib import import_module

from msgspec import to_builtins

from cardtable.bots import ROSTERS
from cardtable.net.protocol import VERSION, messages
from cardtable.net.protocol.frames import MessageReader, frame
from cardtable.net.protocol.intents import Intent, Setup
from cardtable.net.text import plain
from cardtable.rules import GAMES
from cardtable.tui import screens, words
from cardtable.tui.internals.caches import forget_small_answers
from cardtable.tui.launch import visitor_app
from cardtable.tui.look import Display, shared_look
from cardtable.tui.look.variables import css_variables
from cardtable.tui.terminal.driver import driver_for

USUAL_TERMINAL = {"TERM": "xterm-256color"}
USUAL_PAGE = USUAL_TERMINAL | {"COLORTERM": "truecolor"}
PAINT_SECONDS = 2  # the longest wait for one screen
SCREEN_BYTES = 4000  # a write of more is a new screen


class Stage:
    """Both the link and the terminal."""

    welcome = messages.Welcome(VERSION, "Ann")
    size = (120, 40)

    def __init__(self) -> None:
        self.painted = asyncio.Event()
        self._reader = MessageReader()
        list(self._reader.feed(frame(self.welcome)))

    def tell(self, message: messages.Message) -> None:
        """By way of a frame, since the codec studies each type when it first meets it."""
        self._receive(*self._reader.feed(frame(message)))

    def listen(self, receive: Callable[[messages.Message], None]) -> None:
        self._receive = receive

    def send(self, intent: Intent) -> None:
        pass

    async def close(self) -> None:
        pass

    def attach(self, typed: Callable[[bytes, float], None], resized: object, ended: object) -> None:
        self.type = typed

    def write(self, data: bytes) -> None:
        if len(data) > SCREEN_BYTES:
            self.painted.set()

    def detach(self) -> None:
        pass


async def warm_up(theme: str | None, lang: str | None) -> None:
    plain("é राम")  # loads Unicode's tables
    for package in screens, words:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    list(ROSTERS.values())  # each loads when it is first wanted
    stage = Stage()
    app = visitor_app(stage, USUAL_TERMINAL, theme=theme, lang=lang, driver_class=driver_for(stage))
    running = asyncio.create_task(app.run_async())
    await _next_screen(stage)
    for scene in _scenes():
        for message in scene:
            stage.tell(message)
        await _next_screen(stage)
    app.exit()
    await running
    app.stylesheet.parse_ahead(css_variables(shared_look(app.look.theme, Display.detect(USUAL_PAGE))))
    forget_small_answers()


async def _next_screen(stage: Stage) -> None:
    waiting = asyncio.create_task(stage.painted.wait())
    await asyncio.wait([waiting], timeout=PAINT_SECONDS)
    waiting.cancel()
    stage.painted.clear()


def _scenes() -> Iterator[list[messages.Message]]:
    """More would cost memory: a child copies a whole page for each cached object that it finds."""
    for name, game in GAMES.items():
        seats = tuple(map(messages.SeatView, ("Ann", "Bob", "Cleo", "Dan")))[: game.seats[-1]]
        options = game.read_options({})
        setup = Setup(name, len(seats), to_builtins(options))
        view = game.view(game.deal(options, len(seats), 0), 0)
        yield [messages.TableView("KOBA", name, setup, "waiting", seats, 0, 0)]
        yield [
            messages.TableView("KOBA", name, setup, "playing", seats, 0, 0),
            messages.Update(0, view, [], race=messages.RaceView(0)),
        ]
