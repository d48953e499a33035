"""The page in real Chromium, with the real app behind it."""

import asyncio
import contextlib
import json

import pytest
import pytest_asyncio
from msgspec import to_builtins

from cardtable.net.protocol.intents import Rename, Say, StartGame
from cardtable.net.protocol.messages import Said, Update
from cardtable.tui.browser.state import PageState
from tests.support.browser import TAP_SECONDS, at_a_table, chromium, needs_chromium, tab
from tests.support.host import LiveHost
from tests.support.web import make_certificate

pytestmark = [needs_chromium, pytest.mark.asyncio(loop_scope="module")]

WORDS = "你好 שלום नमस्ते 🙂 é"
EXTENT = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight, visualViewport.scale]"
PIXEL = """([x, y]) => {
    const canvas = document.querySelector("canvas"), [columns, lines] = canvas.dataset.cells.split("x");
    const place = [(x + 0.5) * canvas.width / columns, (y + 0.25) * canvas.height / lines];
    return [...canvas.getContext("2d").getImageData(...place, 1, 1).data.slice(0, 3)];
}"""
SCRIPTS_FETCHED = """performance.getEntriesByType("resource")
    .filter((file) => file.name.endsWith(".js")).map((file) => file.transferSize > 0)"""
# Notes the corner's colour whenever the page sends a cursor answer.
WATCH_ANSWERS = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
    const typed = typeof data === "string" ? "" : new TextDecoder().decode(data);
    if (typed.endsWith("R")) window.atAnswer = (%s)([0, 0]);
    send.call(this, data);
};"""
COLOURS = {"panel": "#000", "text": "#fff"}
STATE = to_builtins(PageState("", "", "en", COLOURS, 1, 0, False, [(0, 15, 12, 8)], [], "", []))


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with LiveHost(tmp_path_factory.mktemp("page") / "host", web=True) as host:
        yield host
    assert "ERROR" not in host.log


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@contextlib.asynccontextmanager
async def before_a_script(browser, host, device):
    """The page, with the test in the host's place. Yields it, a way to paint, and what it has typed."""
    typed, sockets = [], asyncio.Queue()

    def take(socket):
        socket.on_message(lambda message: isinstance(message, bytes) and typed.append(message.decode()))
        sockets.put_nowait(socket)

    async with tab(browser, "about:blank", device) as page:
        await page.page.route_web_socket("**/ws", take)
        await page.page.add_init_script(WATCH_ANSWERS % PIXEL)
        await page.page.goto(host.web_url)
        socket = await sockets.get()
        socket.send(f"\x1b]7448;{json.dumps(STATE)}\aready".encode())
        await page.shows("ready")
        yield page, lambda output: socket.send(output.encode()), typed


async def test_on_a_desktop_it_takes_keys_clicks_and_any_script_and_fits_the_window(browser, host, tmp_path):
    async with at_a_table(browser, host, tmp_path, "desktop", "Zoé") as (lana, page):
        await page.press_on(" chat")
        await page.asks_for_text()
        await page.write(WORDS)
        assert (await lana.expect(Said)).text == WORDS
        lana.send(Rename("<b>Lana</b>"))
        await page.until(lambda text: WORDS in text and "<b>Lana" in text)
        await page.page.set_viewport_size({"width": 500, "height": 900})
        await page.until(lambda text: 44 <= max(map(len, text.split("\n"))) < 80 and "Zoé" in text)
        assert {url.split("/")[2] for url in page.requests} == {f"127.0.0.1:{host.web_port}"}
        token = await page.page.evaluate("Object.values(localStorage)[0]")
        assert len(token) == 64
        assert token not in "".join([*page.requests, page.page.url, host.log])


async def test_it_fetches_one_script_and_on_a_return_none(browser, host):
    async with tab(browser, host.web_url) as page:
        assert await page.page.evaluate(SCRIPTS_FETCHED) == [True]
        await page.page.goto("about:blank")
        await page.page.goto(host.web_url)
        assert await page.page.evaluate(SCRIPTS_FETCHED) == [False]
        await page.asks_for_text()


async def test_on_a_phone_it_has_real_buttons_and_a_real_box_and_follows_rotation(browser, host, tmp_path):
    async with at_a_table(browser, host, tmp_path, "upright", "Noé", locale="fr-CA") as (lana, page):
        assert await page.page.get_attribute("html", "lang") == "fr"
        chat = page.page.get_by_role("button", name="discuter")
        box = await chat.bounding_box()
        assert min(box["width"], box["height"]) >= 42
        await page.tap("discuter")
        await page.asks_for_text()
        await page.write(WORDS)
        assert (await lana.expect(Said)).text == WORDS
        for width, height, least in [(390, 664, (44, 36)), (750, 342, (80, 23)), (320, 520, (44, 36))]:
            await page.page.set_viewport_size({"width": width, "height": height})
            lana.send(Say(f"at {width}"))
            await page.until(
                lambda text, least=least, width=width: (
                    f"at {width}" in text and (text.count("\n") < 30) == (least[1] < 30)
                )
            )
            columns, lines = await page.cells()
            assert least[0] <= columns < least[0] + 12
            assert lines >= least[1]
            assert await page.page.evaluate(EXTENT) == [width, height, 1]


async def test_the_title_calls_and_a_silent_line_is_mended(browser, host, tmp_path):
    async with at_a_table(browser, host, tmp_path, "desktop", "Ida") as (lana, page):
        sockets = []

        def through_a_network(socket):
            sockets.append((socket, socket.connect_to_server()))

        await page.page.route_web_socket("**/ws", through_a_network)
        await page.page.reload()
        await page.shows("Ida")
        lana.send(StartGame(fill=False))
        await lana.expect(Update)
        lana.play_cubirds()
        await page.shows("Your turn")
        assert "your turn" in (await page.page.title()).lower()
        for end in sockets[0]:
            end.on_message(lambda message: None)  # the network has changed, and nobody is told
        await page.page.evaluate("dispatchEvent(new Event('online'))")
        await page.shows("Reconnecting")
        await page.shows("Your turn")
        assert len(sockets) == 2


async def test_the_cursor_answer_follows_the_paint(browser, host):
    async with before_a_script(browser, host, "desktop") as (page, paint, typed):
        paint("\x1b[1;1H\x1b[0;38;2;200;10;20m▀\x1b]66;w=2;你\a\x1b[6n")
        await page.until(lambda _: "\x1b[1;4R" in typed)
        assert await page.page.evaluate("atAnswer") == [200, 10, 20]


async def test_a_key_says_how_long_after_the_last_cursor_answer_it_was_pressed(browser, host):
    async with before_a_script(browser, host, "desktop") as (page, paint, typed):
        await page.page.evaluate("performance.now = () => window.now; window.now = 5000")
        paint("\x1b[6n")
        await page.until(lambda _: any(each.endswith("R") for each in typed))
        await page.page.evaluate("window.now += 312")
        await page.page.keyboard.press("1")
        await page.until(lambda _: "\x1b[7448;312y1" in typed)


async def test_a_slap_counts_when_the_finger_lands_and_a_swipe_only_scrolls(browser, host):
    async with before_a_script(browser, host, "upright") as (page, _, typed):
        fingers = await page.page.context.new_cdp_session(page.page)

        async def finger(kind, *cells):
            points = [dict(zip("xy", await page.point_of(*cell), strict=True)) for cell in cells]
            await fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        def touches():
            return [each for each in typed if each.endswith("x")]

        await asyncio.sleep(TAP_SECONDS)
        await finger("touchStart", (9, 19))
        await page.until(lambda _: touches() == ["\x1b[7448;1;10;20x"])
        await finger("touchEnd")
        await finger("touchStart", (30, 19))
        await finger("touchMove", (30, 14))
        await finger("touchEnd")
        await finger("touchStart", (30, 3))
        await finger("touchEnd")
        await page.until(lambda _: touches()[1:] == ["\x1b[7448;1;31;4x"])
        assert "".join(typed).count("\x1b[<65;31;20M") in (4, 5)


async def test_over_https_it_asks_for_the_password_once_and_outlasts_a_restart(browser, tmp_path):
    (tmp_path / "password").write_text("sésame")
    chain, key = make_certificate(tmp_path / "tls")
    flags = ("--password-file", tmp_path / "password", "--web-cert", chain, "--web-key", key)
    with LiveHost(tmp_path / "host", *flags, web=True) as host:
        url = f"https://localhost:{host.web_port}/"
        assert url in host.banner
        async with tab(browser, url, ignore_https_errors=True) as page:
            for guess, answer in [("sesamy", "not the password"), ("sésame", "Your name")]:
                await page.page.fill("#password", guess)
                await page.page.click("#go")
                await page.shows(answer)
            await page.write("Eve")
            await page.until(lambda text: "Eve" in text and "Your name" not in text)
            stopping = asyncio.create_task(asyncio.to_thread(host.stop))
            await page.shows("The host has stopped")
            await stopping
            host.start()
            await page.shows("Eve")
            host.command("admin", "remove", "Eve")
            await page.shows("The host removed you")
            await page.page.click("#go")
            await page.shows("Eve")


async def test_a_phone_can_copy_its_tables_link_and_a_double_tap_does_not_leave(browser, host, tmp_path):
    clipboard = {"permissions": ["clipboard-read"]}
    async with at_a_table(browser, host, tmp_path, "upright", "Pia", **clipboard) as (lana, page):
        await page.shows(f"{host.web_url}#{lana.table.code}")
        await page.tap("invite")
        await page.tap("Share the link")
        await page.page.get_by_role("button", name="Link copied").wait_for()
        assert (
            await page.page.evaluate("navigator.clipboard.readText()") == f"{host.web_url}#{lana.table.code}"
        )
        await page.tap("close", times=2)  # the second lands where Leave has appeared
        await page.page.get_by_role("button", name="leave").wait_for()
        lana.send(Say("still here"))
        await page.shows("still here")
        assert all(lana.table.seats)
