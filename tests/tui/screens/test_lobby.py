from cardtable.net.protocol import intents, messages
from tests.support.app import visiting


async def test_a_newcomer_is_asked_for_a_name_until_the_host_takes_one(tmp_path):
    async with visiting(tmp_path, returning=False) as user:
        await user.club.person("Zoé")
        await user.sees("Your name")
        await user.press(*"Zoe", "backspace", "é", "enter")
        assert user.link.take_refusals() == ["name_taken"] and "Someone else goes by Zoé" in user.text
        await user.press("enter", *" 2", "enter")
        assert "Your name" not in user.text and "Welcome, Zoé 2" in user.text


async def test_the_new_table_dialog_opens_what_was_chosen_and_remembers_it(tmp_path):
    async with visiting(tmp_path) as user:
        await user.click("Open a table")
        await user.press("down", "right", "down", "right", "down", "down", "down", "right")
        assert "one round ≈" in user.text and "to 12 points ≈" in user.text
        await user.click("Expert variant")
        await user.click("Open the table")
        setup = user.table.setup
        assert (setup.game, setup.seats, setup.pace) == ("gobbit", 5, "fast")
        assert setup.options.items() >= {"target": 12, "expert": True}.items()
        await user.click("Leave the table")
    async with visiting(tmp_path, settings=None) as user:
        await user.click("Open a table")
        await user.press("enter")
        assert user.table.setup == setup


async def test_the_cursor_stays_on_its_table_while_others_open(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.open("cubirds", "Bob", None)
        code = await user.club.open("cubirds", "Cy", None)
        await user.club.passes()
        await user.press("right", "down")
        await user.club.does("Bob", intents.LeaveTable())
        for name in ("Dee", "Eve"):
            await user.club.open("cubirds", name, None)
        await user.club.passes()
        await user.press("enter")
        assert user.table.code == code


async def test_a_lost_link_is_shown_and_a_goodbye_ends_the_app_with_its_reason(tmp_path):
    async with visiting(tmp_path) as user:
        await user.hears(messages.Reconnecting())
        assert "Reconnecting" in user.text
        user.me.dismiss("banned")
        await user.until(lambda: user.app.return_value)
    assert (user.app.return_value, user.app.return_code) == ("You are banned from this host.", 1)


async def test_a_code_that_leads_straight_to_a_seat_still_asks_for_a_name(tmp_path):
    async with visiting(tmp_path, returning=False) as user:
        code = await user.club.open("cubirds", "Bob", "Ada")
        assert f"Table {code}" in user.text and "Your name" in user.text


async def test_a_clean_stop_is_told_from_a_lost_link(tmp_path):
    async with visiting(tmp_path) as user:
        await user.hears(messages.Reconnecting("stopping"))
        assert "The host has stopped" in user.text


async def test_a_name_sent_twice_closes_its_dialog_once(tmp_path):
    async with visiting(tmp_path, returning=False) as user:
        user.type(*"Zed", "enter", "enter")
        await user.settle()
        assert user.app.return_code is None and "Welcome, Zed" in user.text


async def test_a_dropped_list_takes_a_click_inside_and_closes_on_one_outside(tmp_path):
    async with visiting(tmp_path) as user:
        await user.click("Open a table")
        await user.click("auto")
        assert "▶ auto" in user.text and "Enter  choose" in user.text
        await user.click("hard")
        await user.click("one card")
        await user.click_at(0, 0)
        assert "all of a species" not in user.text.replace("all of a\n", "")
        await user.press("enter")
        assert user.table.setup.level == "hard"
