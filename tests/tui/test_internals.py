"""What tui/internals assumes of Textual."""

import asyncio
import random
import re
import time

import pyte
import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import Compositor, LayoutUpdate
from textual.css.stylesheet import Stylesheet, StylesheetParseError
from textual.dom import DOMNode
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from cardtable.net.protocol.intents import Setup
from cardtable.tui.internals import ordered_input
from cardtable.tui.internals.ordered_input import OrderedInputApp
from cardtable.tui.internals.stylesheet import SharedStylesheet
from cardtable.tui.look import DEFAULT_THEME, Display, Look, load_theme
from cardtable.tui.terminal import ENTER
from cardtable.tui.terminal.shown import shown_by
from cardtable.tui.widgets.paint.canvas import Canvas, Painted
from cardtable.tui.words.spans import Span
from tests.support.app import solo, visiting
from tests.tui.terminal.wire import Listener, Pad, listener


class Scribbles(Painted):
    app = Widget.app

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
        return [[as_seen(screen.buffer[y][x]) for x in range(40)] for y in range(6)]


def as_seen(cell):
    """A space shows no ink."""
    blank = cell.data == " " and not (cell.reverse or cell.underscore)
    return cell._replace(fg="", bold=False) if blank else cell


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
            shown_by(app.console).forget()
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
    assert "38;2;255;0;0" in painted([Segment("x", style)], "truecolor")
    assert "38;5;196" in painted([Segment("x", style)], "256")


def painted(segments, depth):
    return LayoutUpdate([[Strip(segments)]], Region(0, 0, 80, 1)).render_segments(Console(color_system=depth))


@pytest.mark.parametrize("depth", ["standard", "256", "truecolor"])
def test_only_changes_of_colour_are_sent_and_every_cell_looks_as_before(depth):
    def cells(output):
        pyte.Stream(screen := pyte.Screen(80, 1)).feed(output)
        return [as_seen(screen.buffer[0][x]) for x in range(80)]

    chance, sent, whole = random.Random(1), 0, 0
    for _ in range(100):
        inks, marks = ["red", "#102030", "default", "white"], ["", "", "", "bold", "reverse", "underline"]
        names = (
            f"{chance.choice(marks)} {chance.choice(inks)} on {chance.choice(inks[:3])}" for _ in range(40)
        )
        segments = [
            Segment(chance.choice(["  ", "ab"]), chance.choice([Style.parse(name)] * 9 + [None]))
            for name in names
        ]
        system = Console(color_system=depth)._color_system
        each_in_full = "".join(
            f"\x1b[0;{Strip.render_ansi(s, system) if s else ''}m{text}" for text, s, _ in segments
        )
        output = painted(segments, depth)
        assert cells(output) == cells(each_in_full.replace(";m", "m"))
        sent, whole = sent + len(output), whole + len(each_in_full)
    assert sent < whole


@pytest.mark.parametrize("typed", ["hi 👍🏽 ok", "नमस्ते दुनिया", "🇫🇷", "👩‍👩‍👧"])
def test_text_that_a_terminal_draws_at_another_width_leaves_no_mark(typed):
    def paint(*texts):
        update = LayoutUpdate([[Strip([*map(Segment, texts)])]], Region(0, 0, 40, 1))
        # This terminal gives every character a cell of its own.
        stream.feed(re.sub("[^\x00-\x7f]", "#", update.render_segments(console)))

    console, stream = Console(), pyte.Stream(screen := pyte.Screen(40, 1))
    stream.feed(ENTER)
    for text in ("", typed, ""):
        paint("|", text, " " * (20 - cell_len(text)), "|", " " * 18)
    assert screen.display == [f"|{'':20}|{'':18}"]


def styled(sheet, **marks):
    sheet.apply(node := DOMNode(**marks))
    return node.styles.get_rules()


def test_parsed_css_is_shared_only_between_like_variables():
    def colour(**variables):
        sheet = SharedStylesheet(variables)
        sheet.add_source(".shared { color: $ink }", ("here", ""))
        return styled(sheet, classes="shared")["color"], sheet.rules[0].styles

    assert colour(ink="red", unused="a")[1] is colour(ink="red", unused="b")[1]
    assert (colour(ink="red")[0].hex, colour(ink="blue")[0].hex) == ("#FF0000", "#0000FF")


def test_the_shared_stylesheet_styles_a_widget_as_textuals_does():
    chance, marks = random.Random(0), ["*", "DOMNode", ".a", ".b", ".a.b", "#one", ".b, #one", "#other"]
    for _ in range(40):
        sheets = Stylesheet(), SharedStylesheet({})
        for number in range(5):
            properties = chance.choices(["width", "height"], k=3)
            css = " ".join(
                f"{chance.choice(marks)} {{ {name}: {chance.randrange(50)} }}" for name in properties
            )
            source = css, ("here", str(number)), chance.random() < 0.5, -chance.randrange(3)
            for sheet in sheets:
                sheet.add_source(*source)
            for node in {}, {"classes": "a"}, {"classes": "a b c"}, {"classes": "b", "id": "one"}:
                assert styled(sheets[0], **node) == styled(sheets[1], **node)


def test_a_mistake_in_the_css_is_raised():
    sheet = SharedStylesheet({})
    sheet.add_source("* { colour: red }")
    with pytest.raises(StylesheetParseError):
        sheet.parse()


async def test_a_dialog_opens_and_closes_in_one_frame_each(tmp_path, monkeypatch):
    frames, paint = [], Compositor.render_full_update
    async with visiting(tmp_path) as user:
        monkeypatch.setattr(
            Compositor, "render_full_update", lambda *a, **k: frames.append(1) or paint(*a, **k)
        )
        for count, key in enumerate(("o", "escape", "question_mark", "escape"), 1):
            await user.press(key)
            await asyncio.sleep(0.1)
            assert len(frames) == count


async def test_a_choice_and_what_it_leads_to_are_one_frame(tmp_path, monkeypatch):
    frames, paint = [], Compositor.render_full_update
    monkeypatch.setattr(OrderedInputApp.linger_for_answer, "__defaults__", (5,))  # however slow the machine
    async with visiting(tmp_path) as user:
        await user.press("question_mark")
        monkeypatch.setattr(
            Compositor, "render_full_update", lambda *a, **k: frames.append(1) or paint(*a, **k)
        )
        await user.press("enter")
        await asyncio.sleep(0.1)
        assert len(frames) == 1 and "The aim" in user.text


async def test_a_solo_game_is_not_painted_between_conceding_and_its_end(tmp_path, monkeypatch):
    ended, paint = [], Compositor.render_full_update
    monkeypatch.setattr(OrderedInputApp.linger_for_answer, "__defaults__", (5,))
    monkeypatch.setattr(ordered_input, "PATIENCE_SECONDS", 5)
    async with solo(tmp_path, Setup("cubirds", 2, {}, 1, "easy")) as user:
        await user.sees("choose a bird")
        game = user.app.screen
        await user.press("escape")
        await user.click("Concede")
        await user.press("down")
        user.link._store._database.write(lambda _: time.sleep(0.1))  # a slow disk
        monkeypatch.setattr(
            Compositor, "render_full_update", lambda *a, **k: ended.append(game.over) or paint(*a, **k)
        )
        user.type("enter")
        while not ended:  # `press` would spin, and keep the store's thread from running
            await asyncio.sleep(0.02)
        assert ended[0]


@pytest.mark.parametrize("seed", range(20))
def test_a_canvas_names_every_cell_that_differs_and_no_line_that_does_not(seed):
    chance, look = (
        random.Random(seed),
        Look(load_theme(DEFAULT_THEME, None), Display.detect({"TERM": "xterm-256color"})),
    )
    before, after = Canvas(look, 61, 4, "table"), Canvas(look, 61, 4, "table")
    for canvases in [(before, after)] * 6 + [(after,)] * 3:
        span = Span(
            chance.choice(["a", "▀▄", "Ābc", "名前", "e\u0301", "𝒜"]), chance.choice([None, "accent"])
        )
        x, y = chance.randrange(61), chance.randrange(4)
        for canvas in canvases:
            canvas.write(x, y, span)

    def cells(canvas, y):
        return list(zip(*canvas.cells(y, 0, 61), strict=True))

    areas = after.changes(before)
    differing = {(x, y) for y in range(4) for x in range(61) if cells(before, y)[x] != cells(after, y)[x]}
    assert differing and all(any(area.contains(*cell) for area in areas) for cell in differing)
    assert {y for area in areas for y in area.line_range} == {y for _, y in differing}


async def test_news_behind_a_dialog_repaints_nothing_of_its_box(tmp_path, monkeypatch):
    async with visiting(tmp_path) as user:
        await user.press("o")
        dialog, repainted = user.app.screen, []
        monkeypatch.setattr(dialog, "refresh", lambda *regions, **_: repainted.extend(regions))
        user.app.screen_stack[0].query_one("#columns").refresh()
        await user.until(lambda: repainted)
        assert not any(region.overlaps(dialog.query_one("#box").region) for region in repainted)


async def test_a_list_that_has_dropped_down_follows_a_change_of_size(tmp_path):
    async with visiting(tmp_path, (80, 24)) as user:
        await user.press("o", "down", "enter")
        await user.resize(44, 36)
        resized = user.text
        await user.press("escape", "enter")
        assert "contrast" in resized and resized == user.text
