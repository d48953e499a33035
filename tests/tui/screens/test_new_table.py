from msgspec.structs import replace

from cardtable.bots import ROSTERS
from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.club_messages import GameStats, Profile
from cardtable.tui.screens import routes
from tests.support.app import FULL_WELCOME, scripted, table_view


async def test_a_new_player_is_offered_auto_which_says_where_it_stands_in_each_game(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME)
        await user.click("Open a table")
        assert "auto · easy" in user.text
        await user.hears(Profile("Ada", "h", True, (GameStats("cubirds", 9, 7, rung=9),)))
        assert "auto · level 9" in user.text
        await user.press("down", "right")
        assert "auto · 1000 ms" in user.text
        await user.press("enter")
        setup = user.link.sent[-1].setup
        assert (setup.game, setup.auto, setup.rung, setup.rated) == ("gobbit", True, None, True)


async def test_a_speed_is_chosen_and_remembered_and_an_older_host_gets_the_nearest_level(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME)
        await user.click("Open a table")
        await user.press("down", "right", "down", "down", "down", "left", "down", *["right"] * 7, "enter")
        setup = user.link.sent[-1].setup
        assert ROSTERS["gobbit"].ladder.speeds_ms[setup.rung - 1] == 715 and not setup.auto
    async with scripted(tmp_path, settings=None) as user:
        await user.click("Open a table")
        await user.press("enter")
        assert user.link.sent == [intents.OpenTable(replace(setup, rung=None, level="normal"))]


async def test_only_a_game_of_turns_can_be_slow_and_hints_leave_it_unrated(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME)
        await user.click("Open a table")
        await user.click("Turn clock")
        await user.press("left", "left", "left")
        await user.click("Hints")
        assert "three days" in user.text and "──●" not in user.text.split("Rated")[1]
        await user.click("Rated")
        await user.press("enter")
        setup = user.link.sent[-1].setup
        assert (setup.turn_days, setup.turn_seconds, setup.hints, setup.rated) == (3, 0, False, True)
        await user.click("Open a table")
        await user.press("down", "right", "enter")
        assert user.link.sent[-1].setup.turn_days == 0


async def test_changing_a_table_keeps_room_for_those_who_are_seated(tmp_path):
    async with scripted(tmp_path) as user:
        seats = ["Ada", "Bob", "Cleo", messages.SeatView("Bix", "normal")]
        await user.hears(FULL_WELCOME, table_view("cubirds", seats, status="waiting"))
        user.app.post_message(routes.ChangeTable())
        await user.sees("The next game")
        await user.press("down", "down", "left", "left", "right", "enter")
        changed = user.link.sent[-1]
        assert isinstance(changed, intents.ChangeSetup) and (changed.setup.seats, changed.setup.bots) == (
            3,
            0,
        )
