"""Plain mode without a terminal: bytes go in, and its lines are read back."""

import asyncio
import re
import time
import unicodedata
from contextlib import asynccontextmanager

from cardtable.net.client.daily_tries import DailyTries
from cardtable.net.client.memory import SoloLink
from cardtable.tui.plain.client import PlainClient
from cardtable.tui.plain.screens.daily import PlainDaily
from tests.support.app import profile_in
from tests.support.linked_club import LinkedClub

FAST = 'pace = "fast"\n'


def unfit_to_hear(text):
    """Escape and control codes, box drawing and any other symbol."""
    odd = {each for each in text if unicodedata.category(each)[0] in "CS" or each in "·…*_#[]{}\\"}
    return odd - {"\n"}


class Listener:
    def __init__(self, link, door, profile, echo=False):
        self.output, self._read = "", 0
        self.client = PlainClient(link, door, lambda _: profile, self._write, echo=echo)
        self.session = self.client.session

    def _write(self, text):
        self.output += text

    def types(self, text):
        self.client.feed(text.encode() if isinstance(text, str) else text, time.monotonic())

    async def until(self, holds):
        async with asyncio.timeout(60):
            try:
                while not (found := holds()):
                    assert not self.running.done(), self.running.result()
                    await asyncio.sleep(0.002)
            except BaseException:
                print(self.output[-3000:])
                raise
        return found

    async def hears(self, pattern):
        """All that has been said since the last call, up to the end of the line that matches."""
        match = await self.until(lambda: re.compile(f"(?:{pattern}).*\n").search(self.output, self._read))
        text, self._read = self.output[self._read : match.end()], match.end()
        return text

    async def says(self, line):
        """All that the line brings."""
        await self.settles()
        self._read = len(self.output)
        self.types(line + "\n")
        await self.settles()
        return self.output[self._read :]

    async def settles(self):
        await asyncio.sleep(0)
        await self.until(lambda: self.client.is_quiet)

    async def choices(self, line):
        """The labels of the list that the line brings."""
        return re.findall(r"^\d+: (.*)", await self.says(line), re.MULTILINE)

    async def chooses(self, label):
        """From the latest list that has it."""
        await self.settles()
        return await self.says(re.findall(rf"^(\d+): .*{label}", self.output, re.MULTILINE)[-1])


@asynccontextmanager
async def listening(link, door, folder, settings=FAST, echo=False, preset=None):
    folder.mkdir(exist_ok=True)
    listener = Listener(link, door, profile_in(folder, settings), echo)
    presets = {preset.game: preset} if preset else {}
    daily = (
        PlainDaily(listener.client, DailyTries(listener.session, folder), False) if door == "solo" else None
    )
    listener.running = asyncio.create_task(listener.client.run(presets, preset and preset.game, daily))
    try:
        await listener.settles()
        yield listener
    finally:
        listener.client.interrupt()
        await listener.running
        await link.close()


@asynccontextmanager
async def solo(folder, preset=None, seed=3, **how):
    folder.mkdir(exist_ok=True)
    link = SoloLink(folder, seed)
    await link.open("Ada")
    async with listening(link, "solo", folder, preset=preset, **how) as listener:
        yield listener


@asynccontextmanager
async def plain_at(club, folder, door="lan", **how):
    """Ada's plain client. `me` is what the host has told her."""
    async with listening(link := await club.link(), door, folder, **how) as listener:
        listener.club, listener.link, listener.me = club, link, link.person
        with club.shown_to(listener.settles):
            yield listener


@asynccontextmanager
async def visiting(folder, **how):
    """`plain_at` a club of its own."""
    async with LinkedClub(folder / "host") as club, plain_at(club, folder, **how) as listener:
        yield listener
