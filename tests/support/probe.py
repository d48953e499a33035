"""An app that lists what reaches it. With the argument "forkserver" it stands behind the SSH door."""

import os
import sys
import time

from textual import events
from textual.widgets import Static

from cardtable.net.doors.child.fork_loop import serve_forks
from cardtable.net.doors.child.relay import Finished
from cardtable.net.protocol.messages import Goodbye
from cardtable.tui.terminal.driver import driver_for
from cardtable.tui.terminal.guarded_app import GuardedApp


class Probe(GuardedApp):
    def __init__(self, link=None, **options):
        super().__init__(**options)
        self.link = link
        self.seen = []

    def compose(self):
        yield Static(markup=False)

    def on_mount(self):
        if self.link:
            self.link.listen(lambda message: isinstance(message, Goodbye) and self.exit())
        self.note("ready")

    def on_resize(self, event):
        self.note(f"{event.size.width}x{event.size.height}")

    def on_cursor_position(self):
        self.note("answer")

    def on_paste(self, event):
        self.note(f"paste={event.text}")

    def on_mouse_down(self, event):
        self.note(f"click={event.screen_x},{event.screen_y}")

    def on_key(self, event: events.Key):
        match event.character:
            case "Q":
                self.exit("bye")
            case "C":
                hand = "".join(["three ", "owls"])
                raise RuntimeError(f"a fault with {len(hand)} letters")
            case "H":
                self.note("hanging")
                self.set_timer(0.2, lambda: time.sleep(600))
            case "A":
                self.ask_cursor()
            case "F":
                self.set_interval(0.01, lambda: self._driver.write("\x1b[m" * 100_000))
            case "E":
                names = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LD_PRELOAD")
                self.note(" ".join(f"{name}={os.environ.get(name)}" for name in names))
            case "Z":
                self.note(f"offset={time.localtime().tm_gmtoff}")
            case "P":
                self.note(f"pid={os.getpid()};")
            case _:
                self.note(f"<{event.key}>")

    def note(self, text):
        self.seen.append(text)
        for static in self.query(Static):
            static.update(" ".join(self.seen))


async def run_app(link, terminal, env):
    app = Probe(link, driver_class=driver_for(terminal))
    line = await app.run_async()
    return Finished(app.return_code or 0, line)


if __name__ == "__main__":
    if sys.argv[1:] == ["forkserver"]:
        serve_forks(run_app)
    else:
        print(Probe().run())
