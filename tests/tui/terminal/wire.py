"""A small app on the real driver, with a terminal that a test holds both ends of."""

import asyncio
import contextlib

from textual.widgets import Static

from cardtable.tui.terminal.driver import driver_for
from cardtable.tui.terminal.guarded_app import GuardedApp


class Wire:
    size = (80, 24)
    output = b""

    def attach(self, typed, resized, ended):
        self.type, self.resized, self.end = typed, resized, ended

    def write(self, data):
        self.output += data

    def detach(self):
        pass


class Pad(Static):
    def on_mouse_down(self, event):
        self.app.heard.put_nowait(event)


class Listener(GuardedApp):
    def __init__(self):
        self.wire = Wire()
        super().__init__(driver_class=driver_for(self.wire))
        self.heard = asyncio.Queue()

    def compose(self):
        yield Pad("first")

    def on_ready(self, event):
        self.heard.put_nowait(event)

    on_key = on_cursor_position = on_display_changed = on_ready


@contextlib.asynccontextmanager
async def listener(kind=Listener):
    app = kind()
    running = asyncio.create_task(app.run_async())
    await app.heard.get()
    yield app
    app.wire.end()
    await running
