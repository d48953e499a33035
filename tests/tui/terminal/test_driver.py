import asyncio

import pytest
from textual import events

from cardtable.tui.terminal import SHOW_CURSOR, now
from tests.tui.terminal.wire import Pad, listener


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


def test_now_is_the_clock_of_events():
    assert now() <= events.Key("a", "a").time <= now()


async def test_the_real_cursor_can_be_shown_and_outlasts_a_wiped_screen():
    async with listener() as app:
        app.show_cursor(True)
        assert app.wire.output.endswith(SHOW_CURSOR.encode())
        app.wire.output = b""
        app.wire.resized()
        while b"first" not in app.wire.output:
            await asyncio.sleep(0.01)
        assert SHOW_CURSOR.encode() in app.wire.output
        app.show_cursor(False)
    assert app.wire.output.endswith(SHOW_CURSOR.encode())


@pytest.mark.parametrize(
    ("answer", "change"),
    [(b"\x1b[2;4R", []), (b"\x1b[2;7R", ["narrow"]), (b"\x1b[2;10R", ["ascii"]), (b"", [])],
)
async def test_the_answer_about_widths_is_never_taken_for_the_stopwatchs(answer, change):
    async with listener() as app:
        app.ask_widths()
        app.ask_cursor()
        app.wire.type(answer, 1)
        app.wire.type(b"\x1b[1;1Rx", 2)
        *changes, stopwatch, key = [await app.heard.get() for _ in range(len(change) + 2)]
    assert ([it.charset for it in changes], stopwatch.time, key.key) == (change, 2, "x")
