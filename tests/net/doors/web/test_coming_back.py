"""What real Chromium keeps through a reload, a restart, a cleared storage and a second tab."""

import asyncio
import re

import pytest

from cardtable.net.protocol.club_intents import Invite
from cardtable.net.protocol.club_messages import LobbySaid
from cardtable.net.protocol.intents import CallOff, Say, Setup, StartGame
from cardtable.net.protocol.messages import Said, TableView, Update
from tests.support.browser import Tab, at_a_table, chromium, needs_chromium, tab
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer

pytestmark = needs_chromium


@pytest.fixture
def host(tmp_path):
    with LiveHost(tmp_path / "host", web=True) as host:
        yield host
    assert "ERROR" not in host.log


@pytest.fixture
async def browser():
    async with chromium() as browser:
        yield browser


async def deal(lana, page):
    lana.send(StartGame(fill=False))
    await lana.expect(Update)
    lana.play_cubirds()
    await page.shows("Your turn")


async def named(page, name):
    await page.asks_for_text()
    await page.write(name)
    await page.until(lambda text: name in text and "Your name" not in text)


async def test_a_reload_keeps_the_chosen_bird_and_asks_first_only_in_a_game(browser, host, tmp_path):
    async with at_a_table(browser, host, tmp_path, "desktop", "Ida") as (lana, page):
        await page.page.reload()
        await page.shows("Ida")
        assert page.dialogs == []
        await deal(lana, page)
        lana.send(Say("Good luck"))
        await page.page.keyboard.press("Enter")
        aiming = await page.until(lambda text: "Good luck" in text and " here → " in text)
        await page.page.reload()
        await page.shows(next(line for line in aiming.split("\n") if " here → " in line))
        assert "Good luck" in await page.text() and page.dialogs == ["beforeunload"]


@pytest.mark.parametrize("device", ["desktop", "upright"])
async def test_a_draft_and_the_chat_outlive_the_hosts_restart(browser, host, tmp_path, device):
    async with at_a_table(browser, host, tmp_path, device, "Ida") as (lana, page):
        await deal(lana, page)
        lana.send(Say("Good luck"))
        await page.shows("Good luck")
        await (page.tap("chat") if page.touch else page.page.keyboard.press("t"))
        await page.asks_for_text()
        await page.page.keyboard.type("And to")
        await asyncio.sleep(0.5)
        await asyncio.to_thread(host.stop)
        await page.shows("The host has stopped")
        await asyncio.to_thread(host.start)
        await page.shows("Good luck")
        await page.asks_for_text()
        await lana.expect(TableView, lambda table: not any(seat.away for seat in table.seats))
        await page.page.keyboard.type(" you\n")
        assert (await lana.expect(Said, lambda said: said.name == "Ida")).text == "And to you"


async def test_after_a_restart_each_device_is_where_it_was(browser, host, tmp_path):
    async with at_a_table(browser, host, tmp_path, "upright", "Ida") as (lana, phone):
        await phone.tap("leave")
        for words in ("Ladder and profile", "Your devices", "Link another device"):
            await phone.press_on(words)
        code = re.search(r"/#(\S+)", await phone.shows("/#"))[1]
        async with tab(browser, f"{host.web_url}#{code}") as desktop:
            await desktop.press_on("▶ OK")
            await phone.page.goto(f"{host.web_url}#{lana.table.code}")
            await lana.expect(TableView, lambda table: not table.seats[1])
            await lana.expect(TableView, lambda table: table.seats[1])
            await deal(lana, phone)
            await desktop.page.keyboard.press("t")
            await desktop.asks_for_text()
            await desktop.page.keyboard.type("unsent")
            await desktop.shows("unsent")
            await asyncio.to_thread(host.stop)
            await desktop.shows("The host has stopped")
            await asyncio.to_thread(host.start)
            await phone.shows("triples")
            assert "Quick play" in await desktop.shows("unsent")
            assert "triples" in await phone.text()


@pytest.mark.parametrize("device", ["upright", "sideways"])
async def test_a_question_can_be_read_over_a_phones_keyboard(browser, host, tmp_path, device):
    async with at_a_table(browser, host, tmp_path, device, "Ida") as (lana, page):
        await deal(lana, page)
        await page.tap("chat")
        await page.asks_for_text()
        lana.send(lana.table.offered(CallOff))
        await page.page.locator("#asked", has_text="call the game off").wait_for()


async def test_the_cookie_is_enough_and_so_is_an_earlier_releases_token(browser, host):
    async with tab(browser, host.web_url) as page:
        await named(page, "Erin")
        (cookie,) = await page.page.context.cookies()
        assert cookie["httpOnly"] and cookie["sameSite"] == "Strict"
        stored = await page.page.evaluate("JSON.stringify(localStorage)")
        await page.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        await asyncio.to_thread(lambda: (host.stop(), host.start()))
        await page.page.reload()
        assert "Your name" not in await page.shows("Erin")
    async with tab(browser, "about:blank") as page:
        await page.page.add_init_script(f"Object.assign(localStorage, {stored})")
        await page.page.goto(host.web_url)
        assert "Your name" not in await page.shows("Erin")


async def test_a_second_tab_asks_and_takes_the_same_seat(browser, host, tmp_path):
    async with at_a_table(browser, host, tmp_path, "desktop", "Ida") as (lana, first):
        await deal(lana, first)
        second = Tab(await first.page.context.new_page(), touch=False)
        await second.page.goto(host.web_url)
        await second.shows("Move here?")
        assert "Your turn" in await first.text()
        await second.page.click("#go")
        await second.shows("Your turn")
        await first.shows("You have moved to another tab")
        assert lana.table.watchers == () and second.errors == []


async def test_back_closes_what_is_open_and_stays_on_the_site(browser, host):
    async with tab(browser, host.web_url, "upright") as page:
        await page.shows("Your name")
        await page.page.evaluate("history.back()")  # which is no answer
        await asyncio.sleep(1.2)
        await page.page.keyboard.type("Zoe\n")  # over the suggestion, not after it
        await page.until(lambda text: "Zoe" in text and "Your name" not in text)
        assert not re.search(r"\dZoe", await page.text())
        await page.press_on("Enter a code")
        await page.asks_for_text()
        await page.page.evaluate("history.back()")
        await page.page.wait_for_selector("#entry", state="hidden")
        assert page.page.url == host.web_url and "Zoe" in await page.text()


async def test_the_keys_of_an_invitation_work(browser, host, tmp_path):
    async with (
        await LanPlayer.join(host.address, "Lana", tmp_path) as lana,
        tab(browser, host.web_url) as page,
    ):
        await named(page, "Ida")
        await page.page.keyboard.press("t")
        await page.asks_for_text()
        await page.write("Anyone?")
        speaker = (await lana.expect(LobbySaid, lambda said: said.lines)).lines[0].speaker
        await lana.open(Setup("cubirds", 2))
        lana.send(Invite(speaker))
        await page.shows("^G")
        await asyncio.sleep(1.5)  # a quicker answer is taken to be meant for something else
        await page.page.keyboard.press("Control+g")
        await lana.expect(TableView, lambda table: all(table.seats))


async def test_a_personal_link_leads_back_after_the_host_has_moved(browser, host):
    async with tab(browser, host.web_url) as page:
        await named(page, "Erin")
        for words in ("Ladder and profile", "Your devices", "Get a personal link"):
            await page.press_on(words)
        code = re.search(r"/#(\S+)", await page.shows("/#"))[1]
    async with tab(browser, f"http://localhost:{host.web_port}/") as page:
        await page.asks_for_text()
        await page.write("Erin")
        await page.shows("Is that you?")
    async with tab(browser, f"http://localhost:{host.web_port}/#{code}") as page:
        assert "Your name" not in await page.shows("Erin")
        await page.page.wait_for_function("!location.hash")  # or it would be passed on with the address


async def test_a_banned_browser_is_told_for_how_long(browser, host, tmp_path):
    async with at_a_table(browser, host, tmp_path, "desktop", "Ida") as (_, page):
        await asyncio.to_thread(host.command, "admin", "ban", "Ida", "--for", "3d")
        told = page.page.get_by_text("You are banned from this host. It ends in 3 days.")
        await told.wait_for()
        await page.page.reload()
        await told.wait_for()
