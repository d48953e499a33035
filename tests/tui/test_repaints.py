"""What a terminal is left showing by partial repaints is what a whole one would show."""

import asyncio
import random
import re
from collections import Counter
from contextlib import asynccontextmanager

import pyte
import pytest

from cardtable.net.protocol import messages
from cardtable.net.protocol.intents import Say
from cardtable.rules import GAMES
from cardtable.tui.launch import visitor_app
from cardtable.tui.terminal import now
from cardtable.tui.terminal.driver import driver_for
from cardtable.tui.terminal.shown import shown_by
from tests.support.app import QUIET
from tests.support.linked_club import LinkedClub
from tests.support.positions import birds_table

NAMES = ["Ada", "漢字の名前", "Cy"]
DIGRESSIONS = ["t漢 a", "\x1b", "l", "\x1b", "?", "\x1b", "o", "\x1b[B ", "\x1b", "\x1b"]


class Window:
    def __init__(self, size):
        self.size, self.screen, self.received = size, pyte.Screen(*size), 0
        self._stream = pyte.ByteStream(self.screen)

    def write(self, data):
        self.received += len(data)
        self._stream.feed(data)

    def attach(self, typed, resized, ended):
        self.type, self.resized = lambda keys: typed(keys.encode(), now()), resized

    def detach(self):
        pass

    @property
    def cells(self):
        """A blank's ink cannot be seen."""
        rows = ([self.screen.buffer[y][x] for x in range(self.size[0])] for y in range(self.size[1]))
        return [[cell if cell.data.strip() else cell.bg for cell in row] for row in rows]


@asynccontextmanager
async def visit(folder, size):
    async with LinkedClub(folder) as club:
        link, window = await club.link_with_settings(QUIET), Window(size)
        app = visitor_app(
            link, {"TERM": "xterm-256color"}, theme=None, lang=None, driver_class=driver_for(window)
        )
        running = asyncio.create_task(app.run_async())
        while "Lobby" not in "".join(window.screen.display):
            await asyncio.sleep(0.01)
        try:
            yield app, club, window
        finally:
            app.exit()
            await running


async def painted(app):
    calm, deadline = 0, now() + 30
    while calm < 2:
        assert now() < deadline and app.return_code is None
        await asyncio.sleep(0.01)
        shown = [screen for screen in app.screen_stack if screen.is_current]
        waiting = any(s._dirty_widgets or s._layout_required or s._repaint_required for s in shown)
        calm = calm + 1 if app.is_quiet and not waiting else 0


async def assert_whole(app, window, moment):
    await painted(app)
    patched, text = window.cells, "\n".join(window.screen.display)
    shown_by(app.console).forget()
    window.screen.erase_in_display(2)
    app.screen.refresh()
    await painted(app)
    assert patched == window.cells, f"{moment}:\n{text}"


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
@pytest.mark.parametrize("name", GAMES)
async def test_through_a_game_and_its_dialogs(tmp_path, name, size):
    game, chance = GAMES[name], random.Random(2)
    state = game.deal(game.read_options({"lay": "all"} if name == "cubirds" else {}), 3, 1)
    async with visit(tmp_path, size) as (app, club, window):
        await club.play(state, *NAMES)
        for number in range(2, 22):
            await any_move(club, name, chance)
            if number % 4 == 0:
                await club.does(NAMES[1], Say("words " * number))
            if number >= 12:
                window.type(keys := DIGRESSIONS[number - 12])
                await asyncio.sleep(0.1 * (keys == "\x1b"))  # until it is known to be the Escape key
            await assert_whole(app, window, number)


@pytest.mark.parametrize("seed", range(3))
async def test_through_random_keys_in_the_lobby(tmp_path, seed):
    chance, keys = (
        random.Random(seed),
        [*"lo?sp\r\r\r\t漢", "\x1b[A", "\x1b[B", "\x1b[B", "\x1b[C", "\x1b[27u"],
    )
    async with visit(tmp_path, (100, 30)) as (app, _club, window):
        for _ in range(10):
            for key in (typed := chance.choices(keys, k=3)):
                window.type(key)
                await painted(app)
            await assert_whole(app, window, typed)


@pytest.mark.parametrize("size", [(100, 30), (100, 26), (90, 30)], ids=str)
async def test_a_terminal_that_is_resized_or_comes_back_is_sent_everything(tmp_path, size):
    async with visit(tmp_path, (100, 30)) as (app, _club, window):
        await painted(app)
        window.size = size
        window.screen.resize(*reversed(size))
        window.screen.erase_in_display(2)
        window.resized()
        while app.screen.size != size:
            await asyncio.sleep(0.01)
        await assert_whole(app, window, size)


async def test_what_is_on_the_terminal_is_not_sent_again(tmp_path):
    async with visit(tmp_path, (120, 40)) as (app, _club, window):
        await assert_whole(app, window, "at first")
        before = window.received
        app.screen.refresh()
        await painted(app)
        assert window.received - before < 50


async def any_move(club, game, chance):
    update, mover = club["Ada"].last(messages.Update), NAMES[club["Ada"].view.turn]
    if game == "cubirds":
        await club.does(mover, chance.choice(club[mover].view.legal_moves()))
    elif chance.random() < 0.5 and not update.race.frozen:
        await club.scramble((chance.choice(NAMES), chance.randrange(3), 400))
    else:
        await club.flips(mover)


async def test_as_species_come_into_the_hand_and_leave_it(tmp_path):
    state = birds_table(hands=("owl duck parrot", "parrot " * 6), deck="duck toucan flamingo owl")
    chance, hands = random.Random(1), set()
    async with visit(tmp_path, (80, 24)) as (app, club, window):
        await club.play(state, *NAMES[:2])
        while len(hands) < 6:
            await any_move(club, "cubirds", chance)
            hands.add(hand := frozenset(map(str.title, +Counter(club["Ada"].view.hand))))
            await assert_whole(app, window, hand)
            names = re.findall(r"\w+", window.screen.display[app.screen.query_one("Hand").region.bottom - 1])
            assert sorted(names) == sorted(hand)
            window.type("\x1b[C")
            await asyncio.sleep(0.03)
