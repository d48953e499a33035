"""What tui/internals.py assumes of Textual."""

import asyncio
import contextlib
import random
import signal

import pyte
import pytest
from rich.color import ColorSystem
from rich.style import Style
from textual import events
from textual.css.stylesheet import Stylesheet
from textual.strip import Strip
from textual.widgets import Static

from cardtable.tui.look import DEFAULT_THEME, Display, Look, load_theme
from cardtable.tui.terminal import LEAVE
from cardtable.tui.terminal.driver import driver_for
from cardtable.tui.terminal.guarded_app import GuardedApp
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.widgets.spans import Span
from tests.support.doors import PROBE
from tests.support.terminal import Terminal


class Wire:
    size = (80, 24)
    output = b""

    def attach(self, typed, resized, ended):
        self.type, self.end = typed, ended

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

    on_key = on_cursor_position = on_ready


@contextlib.asynccontextmanager
async def listener(kind=Listener):
    app = kind()
    running = asyncio.create_task(app.run_async())
    await app.heard.get()
    yield app
    app.wire.end()
    await running


@pytest.mark.parametrize(
    ("data", "kind"),
    [(b"3", events.Key), (b"\x1b[<0;2;1M", events.MouseDown), (b"\x1b[1;1R", events.CursorPosition)],
)
async def test_an_event_has_the_time_at_which_its_bytes_arrived(data, kind):
    async with listener() as app:
        app.wire.type(data, 12.5)
        event = await app.heard.get()
    assert (type(event), event.time) == (kind, 12.5)


@pytest.mark.parametrize(
    "sequence",
    [
        b"\x1b[?62;4c",
        b"\x1b[0n",
        b"\x1b[99999999999u",
        b"\x1b[1:2;3:4u",
        b"\x1b[48;0;0;0;0t\x1b[<0;9;9M",
        b"\x1bO1",
    ],
)
async def test_an_odd_sequence_is_neither_keys_nor_a_crash(sequence):
    async with listener() as app:
        app.wire.type(sequence + b"x", 0)
        assert (await app.heard.get()).key == "x"
        assert app.size == (80, 24)


async def test_escape_alone_is_a_key():
    async with listener() as app:
        app.wire.type(b"\x1b", 0)
        assert (await app.heard.get()).key == "escape"


async def test_the_cursor_query_follows_the_frame():
    async with listener() as app:
        app.query_one(Pad).update("second")
        app.call_after_refresh(app.ask_cursor)
        while b"\x1b[6n" not in app.wire.output:
            await asyncio.sleep(0.01)
    assert b"second" in app.wire.output.partition(b"\x1b[6n")[0]


class Scribbles(Painted):
    def paint(self, canvas, model):
        for x, y, text, ink in model:
            canvas.write(x, y, Span(text, ink))


class Easel(Listener):
    CSS = """
    Screen { layers: base over }
    Scribbles { margin: 1 3; height: 4; width: 30 }
    Pad { layer: over; width: 9; height: 2 }
    """
    look = Look(load_theme(DEFAULT_THEME, None), Display.detect({"TERM": "xterm-256color"}))

    def compose(self):
        yield Scribbles()
        yield Pad("on top")

    async def cells(self):
        """What a terminal shows once all that is pending has been painted."""
        for node in (self.query_one(Scribbles), self.screen):
            painted = asyncio.Event()
            node.call_after_refresh(painted.set)
            await painted.wait()
        screen = pyte.Screen(*self.wire.size)
        pyte.ByteStream(screen).feed(self.wire.output)
        return [[screen.buffer[y][x] for x in range(40)] for y in range(6)]


async def test_patches_leave_the_screen_as_a_full_repaint_would():
    chance = random.Random(0)
    async with listener(Easel) as app:
        scribbles = app.query_one(Scribbles)
        for _ in range(15):
            for _ in range(2):  # within one frame
                words = chance.sample(["owl", "日本語", "a鳥b", "flamingo"], 3)
                inks = chance.choices(["text", "accent"], k=3)
                scribbles.show(
                    [
                        (chance.randrange(20), chance.randrange(1, 4), *pair)
                        for pair in zip(words, inks, strict=True)
                    ]
                )
            patched = await app.cells()
            app.screen.refresh()
            assert patched == await app.cells()


async def test_a_small_change_sends_few_bytes_and_never_covers_what_is_on_top():
    async with listener(Easel) as app:
        await app.cells()
        before = len(app.wire.output)
        app.query_one(Scribbles).show([(25, 2, "x", "text")])
        assert (await app.cells())[3][28].data == "x"
        assert app.wire.output[before:].count(b" ") < 10
        app.query_one(Scribbles).show([(0, 0, "underneath", "text")])
        assert "".join(cell.data for cell in (await app.cells())[1]).strip() == "eath"


def test_a_style_keeps_no_colour_depth_from_an_earlier_app():
    style = Style(color="#ff0000")
    assert "38;2;255;0;0" in Strip.render_style(style, "x", ColorSystem.TRUECOLOR)
    assert "38;5;196" in Strip.render_style(style, "x", ColorSystem.EIGHT_BIT)


def test_parsed_css_is_shared_only_between_like_variables():
    def rule(colour):
        sheet = Stylesheet(variables={"ink": colour})
        sheet.add_source("Pad { color: $ink }", ("here", ""))
        return sheet.rules[0]

    assert rule("red") is rule("red")
    assert rule("red").styles.color != rule("blue").styles.color


async def test_the_app_reaches_nothing_on_the_machine(tmp_path, monkeypatch):
    reached = []
    monkeypatch.setattr("webbrowser.open", reached.append)
    monkeypatch.setattr("os.kill", lambda *arguments: reached.append(arguments))
    async with listener() as app:
        app.wire.type(b"\x10", 0)
        assert (await app.heard.get()).key == "ctrl+p"
        for action in ("command_palette", "suspend_process", f"screenshot('a.svg', '{tmp_path}')"):
            await app.run_action(action)
        app.open_url("about:blank")
        for save in (app.save_screenshot, app.deliver_screenshot):
            with pytest.raises(PermissionError):
                save("b.svg", tmp_path)
        assert len(app.screen_stack) == 1
    assert reached == list(tmp_path.iterdir()) == []


async def test_a_crash_is_one_line_for_the_player_and_a_traceback_without_locals_for_the_log(caplog, capfd):
    def crash():
        hand = "".join(["three ", "owls"])
        raise RuntimeError(len(hand))

    async with listener() as app:
        app.call_later(crash)
    assert (app.return_code, app.return_value) == (1, app.crash_line())
    assert app.wire.output.endswith(LEAVE.encode())
    assert capfd.readouterr() == ("", "")
    assert "RuntimeError: 10" in caplog.text
    assert "three owls" not in caplog.text


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
async def test_a_local_terminal_survives_latin_1_and_is_restored_after_a_signal(ending, tmp_path):
    env = {"TEXTUAL_SCREENSHOT": "0", "TEXTUAL_SCREENSHOT_LOCATION": str(tmp_path), "TEXTUAL": "devtools"}
    with Terminal(PROBE, env=env) as terminal:
        await terminal.shows("ready")
        terminal.type(b"\xe9")
        await terminal.shows("<é>")
        terminal.resize(100, 30)
        await terminal.shows("100x30")
        terminal.process.send_signal(ending)
        assert await terminal.exit_status() == 0
        assert terminal.text == "None"
        assert terminal.modes == terminal.modes_before
    assert list(tmp_path.iterdir()) == []
