"""Every screen at its fullest: how it looks, and that nothing on it is cut off."""

import re

import pytest
from rich.cells import cell_len
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from textual.widgets import DataTable, Input

from cardtable.tui.look.roles import INKS_ON
from cardtable.tui.screens.page import Page
from cardtable.tui.screens.qr_page import QrCode
from cardtable.tui.screens.table.waiting import WaitingScreen
from cardtable.tui.widgets.paint.canvas import Painted
from tests.support.app import QUIET, solo, visiting
from tests.tui.tours import TOURS


class Text(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


def at_sizes(*sizes):
    return pytest.mark.parametrize("size", sizes, ids=[f"{width}x{height}" for width, height in sizes])


pytestmark = pytest.mark.usefixtures("short_games_count")
FOUR_SIZES = at_sizes((44, 36), (80, 24), (120, 40), (200, 60))


async def choose_portraits_afresh(user):
    """They are kept from earlier frames, and which of those were drawn depends on the machine's speed."""
    for screen in user.app.screen_stack:
        if isinstance(screen, WaitingScreen):
            user.app.portraits = {}
            screen.redraw()
            await user.settle()


@FOUR_SIZES
@pytest.mark.parametrize("tour", TOURS)
async def test_snapshots(tmp_path, snapshot, tour, size):
    screens = []
    async with visiting(tmp_path, size) as user:
        async for name in TOURS[tour](user):
            await choose_portraits_afresh(user)
            assert user.clipped == [], name
            screens.append(f"=== {name}\n{user.text}\n")
    undated = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm", "".join(screens))
    assert undated == snapshot(extension_class=Text)


@FOUR_SIZES
async def test_the_title(tmp_path, snapshot, size):
    async with solo(tmp_path, size=size) as user:
        await user.sees("Play CuBirds")
        assert user.text == snapshot(extension_class=Text)


@at_sizes((44, 36), (80, 23), (112, 30), (200, 60))
@pytest.mark.parametrize("tour", TOURS)
async def test_nothing_overflows_in_french(tmp_path, tour, size):
    async with visiting(tmp_path, size, QUIET + 'language = "fr"') as user:
        async for name in TOURS[tour](user):
            assert user.clipped == [], name
            assert {cell_len(strip.text) for strip in user.strips} == {size[0]}, name


@pytest.mark.parametrize("tour", TOURS)
async def test_the_ascii_theme_under_no_color_has_only_ascii_and_no_colour(tmp_path, tour):
    settings = QUIET + 'language = "fr"\ntheme = "ascii"'
    async with visiting(tmp_path, settings=settings, env={"TERM": "xterm", "NO_COLOR": "1"}) as user:
        async for name in TOURS[tour](user):
            assert user.text.isascii(), name
            styles = [segment.style for strip in user.strips for segment in strip if segment.style]
            assert not any(style.color or style.bgcolor for style in styles), name


async def test_a_small_window_says_what_it_needs_and_recovers(tmp_path):
    async with solo(tmp_path, size=(60, 15)) as user:
        await user.sees("It needs 80x23 or 44x36.")
        await user.press("enter")
        await user.resize(80, 23)
        await user.sees("Play CuBirds")
        assert "New table" not in user.text


OWN_THEME = '[colours]\ntable = "#1b2447"\npanel = "#11172e"\nselect = "#ffb86b"\nframe = "#8899ff"'


@pytest.mark.parametrize("term", ["xterm", "xterm-256color"])
@pytest.mark.parametrize("tour", TOURS)
async def test_stock_widgets_use_only_the_themes_colours(tmp_path, tour, term):
    (tmp_path / "themes").mkdir()
    (tmp_path / "themes/mine.toml").write_text(OWN_THEME)
    async with visiting(tmp_path, settings=QUIET + 'theme = "mine"', env={"TERM": term}) as user:
        look = user.app.look
        styles = [look.style(ink, surface) for surface, inks in INKS_ON.items() for ink in inks]
        allowed = {shown_as(colour) for style in styles for colour in (style.color, style.bgcolor)}
        async for name in TOURS[tour](user):
            for widget in user.app.screen.walk_children(with_self=False):
                if widget.region and not (widget.children or isinstance(widget, Painted | QrCode)):
                    strips = widget.render_lines(widget.outer_size.region)
                    used = {segment.style for strip in strips for segment in strip if segment.text.strip()}
                    colours = {shown_as(colour) for style in used for colour in (style.color, style.bgcolor)}
                    assert colours <= allowed, (name, widget)


def shown_as(colour):
    return colour and (colour.triplet if colour.number is None else colour.number)


async def test_any_stock_widget_works_on_a_screen_and_takes_the_theme(tmp_path):
    class Stock(Page):
        def compose(self):
            yield from (Input(), DataTable())

    async with visiting(tmp_path, settings=QUIET + 'theme = "light"') as user:
        await user.app.push_screen(screen := Stock())
        screen.query_one(DataTable).add_columns("Name")
        screen.query_one(DataTable).add_row("Bob")
        await user.press(*"quit")
        assert screen.query_one(Input).value == "quit"
        screen.query_one(DataTable).focus()
        await user.settle()
        assert "quit" in user.on_surface("panel") and "Bob" in user.on_surface("select")
