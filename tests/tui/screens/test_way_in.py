"""From the command to the first deal."""

from contextlib import asynccontextmanager

import pytest

from cardtable.cli import parse
from cardtable.commands.solo import ready_tables
from cardtable.net.client.memory import SoloLink
from cardtable.tui.launch import solo_app
from tests.support.app import ENV, User, profile_in, solo, visiting
from tests.support.host import LiveHost
from tests.support.terminal import Terminal, needs_ssh, ssh_command


@asynccontextmanager
async def started(folder, *flags):
    link = SoloLink(folder, 7)
    await link.open("Ada")
    app = solo_app(link, profile_in(folder, None), folder, ready_tables(parse(["solo", *flags])), env=ENV)
    async with app.run_test(size=(80, 24)) as pilot:
        await (user := User(pilot)).settle()
        yield user
    await link.close()


async def dealt(user):
    await user.until(lambda: user.app.session.position)
    return user.app.session.table


@pytest.mark.parametrize(("key", "game"), [("enter", "cubirds"), ("2", "gobbit")])
async def test_with_flags_a_newcomer_is_asked_only_which_game(tmp_path, key, game):
    async with started(tmp_path, "--bots", "3") as user:
        assert len(user.app.screen_stack) == 1
        offered = [item.label for item in user.app.focused.items]
        assert offered == ["Play CuBirds", "Play Gobb'It", "Learn CuBirds", "Learn Gobb'It"]
        await user.press(key)
        table = await dealt(user)
        assert (table.setup.game, len(table.seats)) == (game, 4)


@pytest.mark.parametrize(
    ("flags", "keys", "auto"),
    [
        (["--game", "cubirds"], ["enter"], False),
        (["--bots", "1"], ["enter"], True),
        (["--level", "AUTO"], ["enter"], True),
        ([], ["enter", "enter"], True),
    ],
)
async def test_every_question_leads_to_auto_and_a_named_game_still_to_normal(tmp_path, flags, keys, auto):
    async with started(tmp_path, *flags) as user:
        await user.press(*keys)
        bot = next(seat for seat in (await dealt(user)).seats if seat.bot)
        assert (bot.auto, bot.bot) == (auto, "easy" if auto else "normal")


@pytest.mark.parametrize("size", [(80, 23), (44, 36)], ids=str)
async def test_each_first_screen_names_plain_mode_in_its_first_lines(tmp_path, size):
    async with solo(tmp_path, size=size, settings='language = "fr"') as user:
        assert "cardtable solo --plain" in "".join(user.text.split("\n")[:6])
    async with visiting(tmp_path, size, settings="", returning=False) as user:
        assert "Your name" in user.text and "cardtable join --plain" in "".join(user.text.split("\n")[:6])


async def test_plain_mode_is_named_only_on_a_first_visit(tmp_path):
    async with solo(tmp_path) as user:
        assert "Screen reader" not in user.text
    async with visiting(tmp_path) as user:
        assert "Screen reader" not in user.text


async def test_the_whole_menu_is_one_key_from_the_question(tmp_path):
    async with started(tmp_path, "--bots", "3") as user:
        await user.press("escape")
        assert "Join friends" in user.text


async def test_two_keys_deal_for_a_newcomer_and_one_continues_that_game(tmp_path):
    async with started(tmp_path) as user:
        await user.press("enter", "enter")
        first = await dealt(user)
    async with started(tmp_path) as user:
        await user.sees("▶ Continue CuBirds")
        await user.press("enter")
        assert (await dealt(user)).game_id == first.game_id


@needs_ssh
async def test_three_keys_deal_for_a_newcomer_over_ssh(tmp_path):
    with LiveHost(tmp_path) as host, Terminal(ssh_command(host.ssh_port)) as terminal:
        for asked in ("Your name", "Enter  choose", "▶ Fill with bots and start"):
            await terminal.shows(asked)
            terminal.type("\r")
        await terminal.shows("choose a bird")
