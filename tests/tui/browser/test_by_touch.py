"""Every screen as a phone has it. The real page, in Chromium, is given each one's buttons to tap."""

import asyncio
import json
import re

import pytest
from msgspec import to_builtins
from textual.events import Key, Paste
from textual.geometry import Offset

from cardtable.net.doors.web.files import PAGE_FOLDER
from cardtable.net.protocol import club_intents, intents, messages
from cardtable.tui.browser.driver import BACK, Touch
from cardtable.tui.browser.touch_app import TouchApp
from cardtable.tui.screens import routes
from tests.support.app import QUIET, in_a_browser
from tests.support.browser import chromium, needs_chromium, tab
from tests.support.evening import BIRDS, takes_turn
from tests.support.positions import birds_table, showing
from tests.tui.tours import TOURS

pytestmark = pytest.mark.usefixtures("short_games_count")

SIZES = {"upright": (44, 36), "sideways": (80, 23)}
KEY_NAMES = (
    r"\^[A-Z]|←|↑ ?↓"
    r"|\b(?:Enter(?! ?a\b| *[│▐])|Space|Esc|Tab|PgUp|F[1-3]|[Pp]ress|Entrée|Espace|Échap|Appuyez)\b"
)
# The page's clock stands still, unless the test moves it.
OWN_CLOCK = "window.now = 0; performance.now = () => window.now;"
BUTTONS = """() => [...document.querySelectorAll("#bar button")].map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const whole = button.scrollWidth <= button.clientWidth && button.scrollHeight <= button.clientHeight;
    return { label: button.textContent, x, y, width, height, whole };
})"""


def state_of(user):
    return user.app.page_state(user.app.screen)


def labels(user, row=None):
    return [button.label for button in state_of(user).actions if row in (None, button.row)]


def touch_of(user, label):
    (keys,) = [button.keys for button in state_of(user).actions if button.label == label]
    return Touch(int(keys.rpartition(";")[2][:-1]))


async def send(user, *events):
    for event in events:
        user.app.post_message(event)
    await user.settle()


async def tap(user, label):
    await send(user, touch_of(user, label))


def place_of(user, text):
    return next(Offset(line.index(text), y) for y, line in enumerate(user.text.split("\n")) if text in line)


class PageOnItsOwn:
    """The page, with the test in the host's place."""

    def __init__(self, opened):
        self.page, self._sockets, self._typed = opened.page, asyncio.Queue(), asyncio.Queue()

    async def load(self):
        def take(socket):
            socket.on_message(lambda sent: isinstance(sent, bytes) and self._typed.put_nowait(sent.decode()))
            self._sockets.put_nowait(socket)

        async def serve(route):
            path = PAGE_FOLDER / (route.request.url.rpartition("/")[2] or "index.html")
            await (route.fulfill(path=path) if path.exists() else route.fulfill())

        await self.page.route("**/*", serve)
        await self.page.route_web_socket("**/ws", take)
        await self.page.add_init_script(OWN_CLOCK)
        await self.page.goto("http://localhost/")
        self._socket = await self._sockets.get()

    async def show(self, state):
        """Returns its buttons."""
        self._socket.send(f"\x1b]7448;{json.dumps(to_builtins(state))}\a".encode())
        await self.typed()
        return await self.page.evaluate(BUTTONS)

    async def typed(self):
        """The touches that it has reported since the last call."""
        self._socket.send(b"\x1b[6n")
        sent = [await self._typed.get()]
        while not sent[-1].endswith("R"):
            sent.append(await self._typed.get())
        return [each.rpartition("y")[2] for each in sent if each.endswith("x")]

    async def tap(self, button, after_ms):
        await self.page.evaluate("(ms) => window.now += ms", after_ms)
        await self.page.touchscreen.tap(button["x"] + button["width"] / 2, button["y"] + button["height"] / 2)


@needs_chromium
@pytest.mark.parametrize(("device", "language"), [("upright", "fr"), ("sideways", "en")])
@pytest.mark.parametrize("tour", TOURS)
async def test_every_button_is_large_names_no_key_and_takes_a_double_tap_as_one(
    tmp_path, tour, device, language
):
    screens = []
    async with in_a_browser(tmp_path, TouchApp, SIZES[device], f'{QUIET}language = "{language}"') as user:
        async for name in TOURS[tour](user):
            assert user.clipped == [], name
            assert not re.findall(KEY_NAMES, "\n".join([user.text, *labels(user)])), name
            screens.append((name, state_of(user)))
    async with chromium() as browser, tab(browser, "about:blank", device) as opened:
        await (page := PageOnItsOwn(opened)).load()
        window = opened.page.viewport_size
        for name, state in screens:
            state.shared = ""  # that button is the page's own
            buttons, expected = await page.show(state), []
            for action, button in zip(
                sorted(state.actions, key=lambda it: it.row != "move"), buttons, strict=True
            ):
                assert button["whole"] and min(button["width"], button["height"]) >= 42, (name, button)
                assert button["y"] >= 0 and button["x"] + button["width"] <= window["width"], (name, button)
                if not action.types:  # which moves the buttons aside at once
                    await page.tap(button, 1000)
                    await page.tap(button, 200)
                    expected += [action.keys] * (1 if action.timing == "tap" else 2)
            assert await page.typed() == expected, name


@needs_chromium
async def test_what_has_just_appeared_under_the_finger_ignores_it_and_only_a_slap_acts_on_landing(tmp_path):
    async with in_a_browser(tmp_path, TouchApp, SIZES["upright"]) as user:
        lobby = state_of(user)
        await user.club.play(showing("snake:red", "chameleon:red"))
        race = state_of(user)
    async with chromium() as browser, tab(browser, "about:blank", "upright") as opened:
        await (page := PageOnItsOwn(opened)).load()
        fingers = await opened.page.context.new_cdp_session(opened.page)

        async def finger(kind, *points):
            touches = [{"x": x, "y": y} for x, y in points]
            await fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
            return await page.typed()

        async def landing_and_lifting(point, dragged=(0, 0)):
            await opened.page.evaluate("window.now += 1000")
            landed = await finger("touchStart", point)
            await finger("touchMove", (point[0] + dragged[0], point[1] + dragged[1]))
            return len(landed), len(await finger("touchEnd"))

        first, *_ = await page.show(lobby)
        await page.tap(first, 250)
        assert await page.typed() == []
        for point in ((first["x"] + 30, first["y"] + 20), await opened.point_of(9, 19)):
            assert await landing_and_lifting(point) == (0, 1)
            assert (
                await landing_and_lifting(point, (40, 0))
                == await landing_and_lifting(point, (0, -40))
                == (0, 0)
            )
        await page.tap(first, 1000)
        defend, *_ = await page.show(race)
        await page.tap(defend, 200)
        assert len(await page.typed()) == 1
        x, y, _, _ = race.slaps[0]
        for point in ((defend["x"] + 30, defend["y"] + 20), await opened.point_of(x + 1, y + 1)):
            assert await landing_and_lifting(point) == (1, 0)


async def test_a_touch_that_was_meant_for_what_has_gone_does_nothing(tmp_path):
    async with in_a_browser(tmp_path, TouchApp, SIZES["upright"]) as user:
        await user.club.play(birds_table(rows=("owl toucan",) * 4, hands=("duck duck robin", "duck")))
        await tap(user, "choose")
        lay = touch_of(user, "lay")
        await send(user, lay)
        await send(user, Touch(lay.number))
        assert labels(user, "move") == ["draw", "no draw"]
        before = state_of(user).scene
        await tap(user, "menu")
        await send(user, Touch(before, place_of(user, "Back to the game")))
        assert "Back to the game" in user.text
        await send(user, Touch(state_of(user).scene, place_of(user, "Back to the game")))
        assert "Back to the game" not in user.text


async def test_a_tutorials_step_is_never_skipped(tmp_path):
    async with in_a_browser(tmp_path, TouchApp, SIZES["upright"]) as user:
        await send(user, routes.OpenLesson("cubirds"))
        onward = touch_of(user, "go on")
        await send(user, onward, Touch(onward.number))
        assert "2/" in user.text


async def test_a_lit_card_belongs_to_the_end_that_captures_it(tmp_path):
    async with in_a_browser(tmp_path, TouchApp) as user:
        rows = ("owl toucan magpie parrot duck", *["owl toucan"] * 3)
        await user.club.play(birds_table(rows=rows, hands=("duck robin", "duck")))
        await user.press("1")
        last_lit = place_of(user, "Duck") - Offset(6, 0)  # in the row's far half
        await send(user, Touch(state_of(user).scene, last_lit))
        assert user.me.view.hand.keys() >= {"owl", "parrot"}


@pytest.mark.parametrize("device", SIZES)
async def test_an_invitation_and_a_take_back_are_answered_by_buttons(tmp_path, device):
    async with in_a_browser(tmp_path, TouchApp, SIZES[device]) as user:
        club = user.club
        await club.open("cubirds", "Bob", None, None)
        await club.does("Bob", club_intents.Invite(user.me.visitor.speaker))
        assert labels(user, "answer") == ["go", "not now"]
        await tap(user, "go")
        assert club["Bob"].names[1] == "Ada"
        await club.play(BIRDS, "Bob", "Ada", "Cy")
        await takes_turn(club, "Bob")
        await club.does("Bob", intents.TakeBack(user.table.game_id))
        assert labels(user, "answer") == ["allow", "refuse"]
        await tap(user, "allow")
        assert user.table.take_back.waiting_for == (2,)


async def test_sideways_the_experts_gestures_are_buttons(tmp_path):
    async with in_a_browser(tmp_path, TouchApp) as user:
        await user.club.play(showing("snake:red", "chameleon:red", cemetery="snake:blue:name", expert=True))
        await tap(user, "Chameleon")
        assert [(it.label, it.badge) for it in state_of(user).actions if it.timing == "gesture"] == [
            ("Mouchtik", ""),
            ("Chameleon", "✓"),
            ("Snake", ""),
            ("Gorilla", ""),
        ]


async def test_no_stray_touch_ends_someone_elses_pause(tmp_path):
    async with in_a_browser(tmp_path, TouchApp, SIZES["upright"]) as user:
        await user.club.play(showing("", ""))
        await user.club.does("Bob", intents.Pause(True))
        await send(user, *(Touch(state_of(user).scene, Offset(22, y)) for y in (3, 25)))
        await tap(user, "play on")
        assert user.table.paused and labels(user, "move") == ["Keep waiting", "Play on"]
        await tap(user, "Play on")
        assert user.table.paused_by is None


async def test_chat_in_a_game_shows_on_its_button_and_is_then_read_whole(tmp_path):
    def badge():
        return next(button.badge for button in state_of(user).actions if button.label == "chat")

    async with in_a_browser(tmp_path, TouchApp, SIZES["upright"]) as user:
        await user.club.play(BIRDS, "Bob", "Ada", "Cy")
        await user.club.does("Bob", intents.Say("A long line " * 9 + "to its end"), intents.Say("Another"))
        await takes_turn(user.club, "Bob")
        assert badge() == "2"
        await tap(user, "chat")
        assert "to its end" in user.text and "Another" in user.text
        await send(user, Touch(BACK))
        assert badge() == "" and "Your turn" in user.text


async def test_back_closes_what_is_on_top_and_asks_before_it_leaves_a_game(tmp_path):
    async with in_a_browser(tmp_path, TouchApp, SIZES["upright"]) as user:
        assert state_of(user).depth == 0
        await user.club.play(BIRDS)
        await tap(user, "rules")
        assert state_of(user).depth == 2
        await send(user, Touch(BACK))
        assert state_of(user).depth == 1 and state_of(user).playing
        await send(user, Touch(BACK))
        assert labels(user, "move") == ["Stay", "Leave"]


async def test_a_line_that_was_refused_goes_back_to_the_pages_box(tmp_path):
    async with in_a_browser(tmp_path, TouchApp, SIZES["upright"]) as user:
        await tap(user, "chat")
        for number in range(6):
            await send(user, Paste(f"Line {number}"), Key("enter", "\r"))
        assert user.link.take_refusals() == ["too_much_chat"]
        assert (state_of(user).box.text, state_of(user).box.suggested) == ("Line 5", False)
        assert user.me.last(messages.Said) is None
