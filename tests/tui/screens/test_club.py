"""The ladder, a profile and its devices."""

import re

from textual.geometry import Region

from cardtable.net.protocol import club_intents as intents
from cardtable.net.protocol import club_messages as club
from cardtable.net.protocol.intents import LeaveTable
from cardtable.tui.look import DEFAULT_THEME, Display, load_theme, shared_look
from cardtable.tui.screens.club.profile import draw_curve
from cardtable.tui.widgets.paint.canvas import Canvas
from tests.support.app import ENV, solo, visiting
from tests.support.host import LiveHost
from tests.support.ladder import link_a_browser, record_games
from tests.support.terminal import Terminal, needs_ssh, ssh_command


async def open_devices(user):
    await user.click("Ladder and profile")
    await user.click("Your devices")


def devices(user):
    return sorted(device.kind for device in user.me.last(club.Devices).devices)


def test_a_curve_runs_from_the_oldest_rating_to_the_latest():
    canvas = Canvas(shared_look(load_theme(DEFAULT_THEME, None), Display.detect(ENV)), 13, 3, "panel")
    draw_curve(canvas, Region(6, 0, 7, 3), [1500, 1600, 1400, 1500])
    assert ["".join(canvas.cells(y, 0, 13)[0]) for y in range(3)] == [
        "1600 ┤ ╭─╮   ",
        "     │─╯ ╰╮ ●",
        "1400 ┤    ╰─╯",
    ]


async def test_the_ladders_of_all_games_are_asked_for_in_one_round_trip(tmp_path):
    async with visiting(tmp_path) as user:
        unanswered = []
        user.app.session.club.ask_ladder = lambda *question: unanswered.append(question)
        await user.press("l")
        assert unanswered == [("cubirds", None), ("gobbit", None)]


async def test_the_ladder_finds_the_player_far_down_it_and_leads_to_a_profile(tmp_path):
    async with visiting(tmp_path) as user:
        games = [(f"Player {number}", "hard") for number in range(120)]
        record_games(user.club, "cubirds", *games, ("hard", "Ada"))
        await user.press("l")
        you = next(ladder.you for ladder in user.me.heard if isinstance(ladder, club.Ladder))
        assert "▶ 121 Ada" in user.text and f"{you.rating}?" in user.text
        await user.press("up", "up", "enter")
        assert user.me.last(club.Profile).name.startswith("Player") and "1 of 1 (100%)" in user.text
        await user.press("escape")
        user.club.sql("DELETE FROM profiles")
        await user.press("enter")
        assert user.link.take_refusals() == ["no_such_profile"]
        assert "That profile cannot be found." in user.text


async def test_a_profile_keeps_its_own_figures_under_a_rivals(tmp_path):
    async with visiting(tmp_path) as user:
        record_games(user.club, "cubirds", *[("Ada", "Bob")] * 12, *[("Bob", "Ada")] * 5)
        record_games(user.club, "gobbit", ("Cy", "Ada"), best_ms=312, median_ms=1540)
        await user.press("l", "p")
        cubirds, gobbit = (stats.standing.rating for stats in user.me.last(club.Profile).games)
        await user.press("enter")
        assert "5 of 17 (29%)" in user.text and "devices" not in user.text
        await user.press("escape")
        for fact in (
            f"CuBirds · {cubirds}",
            f"{gobbit}?",
            "12 of 17 (71%)",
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
    async with visiting(tmp_path) as user:
        await link_a_browser(user)
        await open_devices(user)
        await user.click("browser")
        await user.press("enter")
        assert devices(user) == ["browser", "code", "ssh"]
        await user.click("browser")
        await user.click("Unlink it")
        assert devices(user) == ["code", "ssh"]
        await user.click("Delete my profile")
        await user.press("enter")
        await user.click("Delete my profile")
        assert "Your past games stay" in user.text and not user.me.last(club.ProfileChanged)
        await user.click("Delete it for good")
        assert user.me.last(club.ProfileChanged).change == "deleted"


async def test_a_link_code_is_hidden_once_it_has_expired(tmp_path):
    async with visiting(tmp_path, limits={"link_seconds": 0.1}) as user:
        await open_devices(user)
        await user.click("Link another device")
        await user.sees("has expired")
        assert user.me.last(club.LinkCode).code[:3] not in user.text


async def test_a_device_with_games_of_its_own_is_asked_before_it_is_linked(tmp_path):
    async with visiting(tmp_path) as user:
        for _ in range(2):
            await user.club.open("cubirds", "Ada", "Cy")
            await user.club.deal("Ada")
            await user.club.concede("Cy")
        await user.club.does("Ada", LeaveTable())
        await user.club.does("Bob", intents.AskLinkCode())
        await user.click("Enter a code")
        await user.press(*user.club["Bob"].last(club.LinkCode).code.lower().replace("-", ""), "enter")
        assert "2 games" in user.text and user.app.session.name == "Ada"
        await user.click("Link it")
        assert user.app.session.name == "Bob"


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
