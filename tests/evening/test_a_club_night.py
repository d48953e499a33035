"""A night of seven through the real ssh, a browser and plain mode, with a late eighth and a restart."""

import asyncio
import contextlib
import json
import re
import sys

from tests.evening.test_an_evening import ENTER, HURRIED, YOUR_MOVE, Friend
from tests.support.browser import chromium, needs_chromium, tab
from tests.support.host import LiveHost
from tests.support.terminal import Terminal, make_key, needs_ssh, ssh_command

pytestmark = [needs_ssh, needs_chromium]

IN_THE_APP, IN_PLAIN_MODE = ("Ada", "Bob"), ("Cy", "Dee", "Eve", "Fay")


class Listener(Terminal):
    """Plain mode, through an ssh that has no terminal."""

    def __init__(self, host, name, code=""):
        key = host.folder.with_name(name)
        super().__init__(ssh_command(host.ssh_port, "-T", user=name, key=key, command=code))
        self._answered = 0

    @property
    def text(self):
        return self.output.decode(errors="replace")

    def take_a_turn(self):
        news = self.text[self._answered :]
        if (
            re.search(r"^1: (?!review|leave|Play [CG]).*\n(\d+: .*\n)*$", news, re.MULTILINE)
            and "next?" not in news[-150:]
        ):
            self._answered += len(news)
            self.type("1\n")


async def play_until(done, friends, listeners, page):
    try:
        async with asyncio.timeout(150):
            while not done():
                for friend in friends:
                    if YOUR_MOVE.search(friend.text):
                        await friend.press(ENTER)
                for listener in listeners:
                    listener.take_a_turn()
                if YOUR_MOVE.search(await page.text()):
                    await page.page.keyboard.press("Enter")
                await asyncio.sleep(0.1)
    except TimeoutError:
        print(*(one.text[-2000:] for one in (*friends, *listeners)), await page.text(), sep="\n=====\n")
        raise


async def test_seven_and_a_late_eighth_over_a_restart(tmp_path):
    for name in (*IN_THE_APP, *IN_PLAIN_MODE, "Hal"):
        make_key(tmp_path / name)
    async with contextlib.AsyncExitStack() as stack:
        flags = "--limit", "night_break_seconds=4"
        host = stack.enter_context(
            LiveHost(tmp_path / "host", *flags, program=(sys.executable, "-c", HURRIED), web=True)
        )
        browser = await stack.enter_async_context(chromium())

        def arrive(kind, names, code=""):
            return [stack.enter_context(kind(host, name, code)) for name in names]

        (ada,) = arrive(Friend, IN_THE_APP[:1])
        await ada.shows("Your name")
        ada.type(ENTER)
        await ada.until(lambda: "Your name" not in ada.text)
        await ada.choose("Daily deal")
        await ada.choose("Open a club night")
        for row, value in (("Game  ", "▶ CuBirds"), ("Rounds", "2 rounds"), ("Start  ", "in 10 minutes")):
            await ada.choose(row)
            await ada.choose(value)
            await ada.shows("Open it")
        await ada.choose("Open it")
        await ada.shows("You will be taken to your seat")
        code = re.search(r"Invite friends +(\w+)", ada.text)[1]

        (bob,) = arrive(Friend, IN_THE_APP[1:])
        await bob.shows("Your name")
        bob.type(ENTER)
        await bob.until(lambda: "Your name" not in bob.text and "Join Club night" in bob.text)
        bob.type("n")
        listeners = arrive(Listener, IN_PLAIN_MODE, code)
        page = await stack.enter_async_context(tab(browser, f"{host.web_url}#{code}"))
        await page.asks_for_text()
        await page.write("Gil")
        await page.shows("7 players")
        await ada.choose("Start the round now")
        await bob.shows("round 1/2")

        listeners += arrive(Listener, ["Hal"], code)
        await play_until(lambda: "round 2 starts" in host.log, [ada, bob], listeners, page)
        await ada.shows("round 2/2")
        host.kill()
        host.start()
        friends, listeners = arrive(Friend, IN_THE_APP), arrive(Listener, (*IN_PLAIN_MODE, "Hal"))
        await play_until(lambda: f"night {code} is over" in host.log, friends, listeners, page)

        night = json.loads(host.command("nights", "--json").stdout)
        assert sorted(len(table["placings"]) for table in night["tables"]) == [3, 4, 4, 4]
        assert sorted(one["games"] for one in night["standings"]) == [1] + [2] * 7
        winner = night["standings"][0]
        for screen in (*friends, page):
            await screen.shows("Podium")
            await screen.shows(f"{winner['points']} pts")
        for listener in listeners:
            await listener.shows(f"{winner['points']} points")
        games = [json.loads(line) for line in host.command("history", "--json").stdout.splitlines()]
        assert len(games) == 4 and all(game["rated"] and game["winners"] for game in games)
    assert "ERROR" not in host.log
