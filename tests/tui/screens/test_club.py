"""The ladder, a profile and its devices."""

import re

from textual.geometry import Region

from cardtable.net.protocol import club_intents as intents
from cardtable.net.protocol import club_messages as club
from cardtable.net.protocol import messages
from cardtable.tui.look import DEFAULT_THEME, Display, load_theme, shared_look
from cardtable.tui.screens.club.rating_card import draw_curve
from cardtable.tui.widgets.paint.canvas import Canvas
from tests.support.app import ENV, FULL_WELCOME, scripted, solo
from tests.support.host import LiveHost
from tests.support.terminal import Terminal, needs_ssh, ssh_command
from tests.tui.tours.lobby import ANCHORS, PROFILE, STANDINGS, devices


async def open_devices(user):
    await user.hears(FULL_WELCOME)
    await user.click("Ladder and profile")
    await user.click("Your devices")
    await user.hears(devices())
    user.link.sent.clear()


def test_a_curve_runs_from_the_oldest_rating_to_the_latest():
    canvas = Canvas(shared_look(load_theme(DEFAULT_THEME, None), Display.detect(ENV)), 13, 3, "panel")
    draw_curve(canvas, Region(6, 0, 7, 3), [1500, 1600, 1400, 1500])
    assert ["".join(canvas.cells(y, 0, 13)[0]) for y in range(3)] == [
        "1600 ┤ ╭─╮   ",
        "     │─╯ ╰╮ ●",
        "1400 ┤    ╰─╯",
    ]


async def test_the_ladder_finds_the_player_far_down_it_and_leads_to_a_profile(tmp_path):
    you = club.Standing("Ada", "mine", 1234, True, 3, 1, 871)
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME)
        await user.press("l")
        await user.hears(club.Ladder("cubirds", STANDINGS[:4], 900, you, ANCHORS))
        assert "▶ 871 Ada" in user.text and "1234?" in user.text
        await user.click("Bob")
        assert user.link.sent[1:] == [intents.AskLadder("gobbit"), intents.AskProfile("h3")]
        await user.hears(messages.Refused("no_such_profile"))
        assert "That profile cannot be found." in user.text


async def test_a_profile_keeps_its_own_figures_under_a_rivals(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME)
        await user.press("l", "p")
        await user.hears(PROFILE)
        await user.press("enter")
        await user.hears(club.Profile("Bob", "h3", False, ()))
        assert "No finished game yet." in user.text and "devices" not in user.text
        await user.press("escape")
        for fact in (
            "CuBirds · 1686",
            "1480?",
            "803 of 1204 (67%)",
            "312 ms",
            "1540 ms",
            "12 ahead, 5 behind",
        ):
            assert fact in user.text


async def test_solo_play_has_the_same_page_without_devices(tmp_path):
    async with solo(tmp_path) as user:
        await user.click("Your profile")
        await user.sees("No finished game yet.")
        assert "devices" not in user.text


async def test_unlinking_and_deleting_ask_first_and_enter_alone_does_neither(tmp_path):
    async with scripted(tmp_path) as user:
        await open_devices(user)
        for item, deed in (("browser", "Unlink it"), ("Delete my profile", "Delete it for good")):
            await user.click(item)
            await user.press("enter")
            await user.click(item)
            warning = user.text
            await user.click(deed)
        assert "Your past games stay" in warning
        assert user.link.sent == [intents.UnlinkDevice("2"), intents.DeleteProfile()]


async def test_a_link_code_is_hidden_once_it_has_expired(tmp_path):
    async with scripted(tmp_path) as user:
        await open_devices(user)
        await user.hears(club.LinkCode("K7Q-M2X-HD4", 0))
        await user.sees("has expired")
        assert "K7Q" not in user.text


async def test_a_device_with_games_of_its_own_is_asked_before_it_is_linked(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME, club.LinkQuestion("K7Q-M2X-HD4", "Bob", 12, merges=True))
        assert "12 games" in user.text
        await user.click("Link it")
        assert user.link.sent == [intents.LinkDevice("K7Q-M2X-HD4", confirmed=True)]


@needs_ssh
async def test_a_guest_claims_a_profile_and_its_code_brings_back_the_name_and_the_language(tmp_path):
    with LiveHost(tmp_path) as host:
        with Terminal(ssh_command(host.ssh_port)) as first:
            for shown, keys in (
                ("Your name", "Gus\r"),
                ("Welcome, Gus", "o\x1b[A\r"),
                ("▶ Claim a profile", "\r"),
            ):
                await first.shows(shown)
                first.type(keys)
            await first.shows("I have written it down")
            code = re.search(r"(\w{4}-){3}\w{4}", first.text)[0]
            for shown, keys in (
                ("written", "\r"),
                ("Each of these", "\x1b"),
                ("▶ Devices", "\x1b[B" * 3 + "\x1b[D"),
            ):
                await first.shows(shown)
                first.type(keys)
            await first.shows("Réglages")
        with Terminal(ssh_command(host.ssh_port)) as second:
            await second.shows("Your name")
            second.type("\r")
            await second.shows("Enter  choose")
            second.type("\x1b[B" * 3 + f"\r{code.lower()}\r")
            await second.shows("joue désormais sous le nom Gus")
