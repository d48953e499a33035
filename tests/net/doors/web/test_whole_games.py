"""A browser, `ssh` and `cardtable join` at one table, through both games, with a reload in each."""

import asyncio
import time

import pytest

from cardtable.net.protocol.intents import ChangeSetup, Ready, SetAutoFlip, Setup, StartGame
from cardtable.net.protocol.messages import TableView, Update
from cardtable.net.protocol.payloads import read_payload
from cardtable.rules.gobbit import GOBBIT
from cardtable.rules.gobbit.events import Slapped
from tests.support.browser import DEVICES, chromium, needs_chromium, tab
from tests.support.host import CARDTABLE, HURRIED, LiveHost
from tests.support.lan import LanPlayer
from tests.support.terminal import PATIENCE_SECONDS, Terminal, needs_ssh, ssh_command

pytestmark = [needs_chromium, needs_ssh]

NAMES = ["Lana", "Wendy", "Sasha", "Jo"]  # Lana is a script, who deals and sees how the games go
WENDY, SASHA, JO = 1, 2, 3


class Evening:
    def __init__(self, lana, wendy, sasha, jo):
        self.lana, self.wendy, self.terminals = lana, wendy, {SASHA: sasha, JO: jo}

    async def until_the_end(self, pause):
        """Yields again and again, for as long as the game goes on."""
        position, moved = None, 0
        while not self.lana.update.outcome:
            if self.lana.update.position != position:
                position, moved = self.lana.update.position, time.monotonic()
            if time.monotonic() - moved > PATIENCE_SECONDS:
                screens = [await self.wendy.text(), *(each.text for each in self.terminals.values())]
                pytest.fail("\n\n".join(["the game has stalled:", *screens]))
            yield
            await asyncio.sleep(pause)

    async def deal(self):
        self.lana.send(StartGame(fill=False))
        await self.lana.expect(Update, lambda update: not update.outcome)

    async def press(self, seat, key):
        """On a phone, Enter has no button where it only takes a flock or a draw."""
        if seat != WENDY:
            self.terminals[seat].type(key)
        elif self.wendy.touch:
            await self.wendy.tap_button_for("\rfd" if key == "\r" else key)
        else:
            await self.wendy.page.keyboard.press(key)

    async def reload(self):
        await self.wendy.page.reload()
        await self.lana.expect(TableView, lambda table: table.seats[WENDY].away)
        await self.lana.expect(TableView, lambda table: not table.seats[WENDY].away)
        await self.wendy.shows("Wendy")

    async def all_see_the_end(self):
        await self.lana.expect(TableView, lambda table: table.status == "over")
        assert [seat.name for seat in self.lana.table.seats if not seat.away and not seat.covered] == NAMES
        winner = self.lana.update.outcome.winners[0]
        await self.wendy.shows("You win" if winner == WENDY else f"{NAMES[winner]} wins")
        for seat, terminal in self.terminals.items():
            await terminal.shows("You win" if winner == seat else f"{NAMES[winner]} wins")

    async def play_cubirds(self):
        lana, reloaded = self.lana, False
        await self.deal()
        lana.play_cubirds()
        async for _ in self.until_the_end(0.03):
            if lana.view.turn:
                await self.press(lana.view.turn, "\r")  # picks a bird, lays it at its best end, draws, flocks
            if lana.update.position > 12 and not reloaded:
                reloaded = True
                await self.reload()
        assert reloaded
        await self.all_see_the_end()

    async def play_gobbit(self):
        lana, slappers = self.lana, set()

        def note_slaps():
            events = read_payload(lana.update.events, list[GOBBIT.event_types])
            slappers.update(event.seat for event in events if isinstance(event, Slapped))

        lana.on_update = note_slaps
        lana.send(ChangeSetup(Setup("gobbit", 4, {"target": 1}, pace="fast", rated=False)))
        await lana.expect(TableView, lambda table: table.setup.game == "gobbit")
        await self.deal()
        lana.send(Ready())
        lana.send(SetAutoFlip(True))
        while lana.table.unready:
            await self.press(lana.table.unready[0], " ")
            await asyncio.sleep(0.2)
        await lana.expect(Update, lambda update: update.position > 0)
        await self.reload()
        async for _ in self.until_the_end(0.3):
            for seat in {WENDY, SASHA, JO} - slappers:
                await self.press(seat, "g")
        assert {WENDY, SASHA, JO} <= slappers
        await self.all_see_the_end()


@pytest.mark.parametrize("device", DEVICES)
async def test_both_games_at_one_table(tmp_path, device):
    with LiveHost(tmp_path / "host", program=HURRIED, web=True) as host:
        async with await LanPlayer.join(host.address, "Lana", tmp_path) as lana, chromium() as browser:
            code = (await lana.open(Setup("cubirds", 4, {"lay": "all"}, pace="fast", rated=False))).code
            async with tab(browser, f"{host.web_url}#{code}", device) as wendy:
                await wendy.asks_for_text()
                await wendy.write("Wendy")
                with Terminal(ssh_command(host.ssh_port, "-t", user="Sasha", command=code)) as sasha:
                    await lana.expect(TableView, lambda table: table.seats[SASHA])
                    join = [*CARDTABLE, "join", host.ssh_url, "--name", "Jo", "--code", code]
                    with Terminal(
                        join, env={"CARDTABLE_HOME": str(tmp_path / "jo"), "HOME": str(tmp_path)}
                    ) as jo:
                        await jo.shows(code)
                        evening = Evening(lana, wendy, sasha, jo)
                        await evening.play_cubirds()
                        await evening.play_gobbit()
    assert "ERROR" not in host.log
