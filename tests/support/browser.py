"""Real Chromium, on the web door's page."""

import asyncio
import contextlib
import shutil
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

import pytest
from playwright.async_api import Browser, Dialog, Page, async_playwright

from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import TableView
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer
from tests.support.terminal import PATIENCE_SECONDS

TAP_SECONDS = 0.45  # a button ignores a touch that comes sooner after the last, or after it has appeared
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed, so the page is untested")

_PHONE = {"is_mobile": True, "has_touch": True, "device_scale_factor": 2}
DEVICES: dict[str, dict[str, Any]] = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "upright": {"viewport": {"width": 390, "height": 664}, **_PHONE},
    "sideways": {"viewport": {"width": 750, "height": 342}, **_PHONE},
}
_MIDDLE_OF_BUTTON = """(keys) => {
    const buttons = [...document.querySelectorAll("#bar button")];
    const box = buttons.find((button) => keys.includes(button.value))?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
# It reaches for nothing but this machine.
_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost", "--no-proxy-server"]


@contextlib.asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS) as browser,
    ):
        yield browser


class Tab:
    """The screen is read from the canvas's text, and pressed where its cells are."""

    def __init__(self, page: Page, touch: bool) -> None:
        self.page, self.touch = page, touch
        self.errors: list[str] = []
        self.requests: list[str] = []
        self.dialogs: list[str] = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda note: self.errors.extend([note.text] * ("Content Security" in note.text)))
        page.on("dialog", self._agree_to_leave)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.requests.append(socket.url))

    async def _agree_to_leave(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog.type)
        await dialog.accept()

    async def text(self) -> str:
        """The app's screen, or the page's own notice while that covers it."""
        covered = await self.page.is_visible("#notice")
        return await self.page.text_content("#words" if covered else "#screen") or ""

    async def until(self, holds: Callable[[str], object], seconds: float = PATIENCE_SECONDS) -> str:
        deadline = time.monotonic() + seconds
        while not holds(text := await self.text()):
            assert time.monotonic() < deadline, f"gave up waiting, with this on the page:\n{text}"
            await asyncio.sleep(0.05)
        return text

    async def shows(self, words: str, seconds: float = PATIENCE_SECONDS) -> str:
        return await self.until(lambda text: words in text, seconds)

    async def cells(self) -> tuple[int, int]:
        columns, lines = (await self.page.get_attribute("#screen", "data-cells") or "").split("x")
        return int(columns), int(lines)

    async def point_of(self, column: int, line: int) -> tuple[float, float]:
        box, (columns, lines) = await self.page.locator("#screen").bounding_box(), await self.cells()
        assert box
        return box["x"] + (column + 0.5) * box["width"] / columns, box["y"] + (line + 0.5) * box[
            "height"
        ] / lines

    async def press_on(self, words: str) -> None:
        """Where they are lowest on the screen."""
        await self.shows(words)
        await asyncio.sleep(TAP_SECONDS * self.touch)
        lines = (await self.shows(words)).split("\n")
        line = max(number for number, text in enumerate(lines) if words in text)
        point = await self.point_of(lines[line].index(words), line)
        await (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    async def tap(self, label: str, times: int = 1) -> None:
        """The button with that label. Several taps come as fast as a finger can make them."""
        button = self.page.get_by_role("button", name=label).first
        await button.wait_for()
        await asyncio.sleep(TAP_SECONDS)
        box = await button.bounding_box()
        assert box
        for number in range(times):
            await asyncio.sleep(0.1 * bool(number))
            await self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    async def tap_button_for(self, *keys: str) -> None:
        """For the first of them that the app offers just now, if any."""
        if point := await self.page.evaluate(_MIDDLE_OF_BUTTON, list(keys)):
            await self.page.touchscreen.tap(*point)

    async def asks_for_text(self) -> None:
        await self.page.wait_for_selector("#text:focus" if self.touch else "#typist.wanted:focus")

    async def write(self, text: str) -> None:
        """In the text box that is open, and then Enter."""
        if self.touch:
            await self.page.fill("#text", text)
        else:
            await self.page.keyboard.type(text)
        await self.page.keyboard.press("Enter")


@contextlib.asynccontextmanager
async def tab(browser: Browser, url: str, device: str = "desktop", **options: Any) -> AsyncIterator[Tab]:
    """In a browser profile of its own. Any error of the page's fails the test."""
    async with await browser.new_context(**DEVICES[device] | options) as context:
        opened = Tab(await context.new_page(), touch=device != "desktop")
        await opened.page.goto(url)
        yield opened
        assert opened.errors == []


@contextlib.asynccontextmanager
async def at_a_table(
    browser: Browser, host: LiveHost, folder: Path, device: str, name: str, **options: Any
) -> AsyncIterator[tuple[LanPlayer, Tab]]:
    """As from a table's QR code, opposite Lana."""
    async with await LanPlayer.join(host.address, f"Lana {name}", folder) as lana:
        table = await lana.open(Setup("cubirds", 2, rated=False))
        async with tab(browser, f"{host.web_url}#{table.code.lower()}", device, **options) as page:
            await lana.expect(TableView, lambda table: all(table.seats))
            await page.asks_for_text()
            depth = await page.page.evaluate("history.state.depth")
            await page.write(name)
            await lana.expect(TableView, lambda table: table.seats[1] and table.seats[1].name == name)
            await page.until(lambda text: name in text and "Lana" in text)
            # The page steps back through its history as the dialog closes, which would cancel a reload.
            await page.page.wait_for_function("depth => history.state.depth < depth", arg=depth)
            yield lana, page
