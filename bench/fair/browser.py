"""A scripted player in real Chromium. It sees the cards when the canvas does, and presses real keys."""

import asyncio
import contextlib
import time
from collections.abc import Coroutine
from pathlib import Path

from bench.fair.contests import Hand, Key
from bench.fair.proxy import LOOPBACK
from bench.fair.screen import KEYS, read_table
from tests.support.browser import chromium, tab

WATCHER = Path(__file__).with_name("watcher.js")


class BrowserPlayer:
    def __init__(self, window: tuple[int, int]) -> None:
        self._viewport = {"width": window[0] * 8, "height": window[1] * 16}
        self._stack = contextlib.AsyncExitStack()
        self._pressing: set[asyncio.Task[None]] = set()
        self._leaving = False

    async def sit(self, port: int, name: str, code: str, hand: Hand) -> None:
        def shown(text: str, epoch_ms: float) -> None:
            if sight := read_table(text.split("\n"), name):
                hand.see(sight, _monotonic(epoch_ms))

        def pressed(key: str, epoch_ms: float) -> None:
            if key not in (KEYS["flip"], "Enter"):
                hand.landed(_monotonic(epoch_ms))

        browser = await self._stack.enter_async_context(chromium())
        self._tab = await self._stack.enter_async_context(
            tab(browser, "about:blank", viewport=self._viewport)
        )
        page = self._tab.page
        await page.expose_function("noteShown", shown)
        await page.expose_function("notePressed", pressed)
        await page.goto(f"http://{LOOPBACK}:{port}/#{code}")
        await page.evaluate(WATCHER.read_text())
        await self._tab.asks_for_text()
        await self._tab.write(name)

    def press(self, key: Key) -> None:
        if not self._leaving:  # a hand may still be on its way while the browser closes
            self._start(self._tab.page.keyboard.press(KEYS[key]))

    async def leave(self) -> None:
        self._leaving = True
        for task in self._pressing:
            task.cancel()
        await self._stack.aclose()

    def _start(self, deed: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(deed)
        self._pressing.add(task)
        task.add_done_callback(self._pressing.discard)


def _monotonic(epoch_ms: float) -> float:
    return epoch_ms / 1000 - time.time() + time.monotonic()
