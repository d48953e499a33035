from cardtable.net.protocol import intents, messages
from tests.support.app import scripted, table_view


async def test_a_newcomer_is_asked_for_a_name_until_the_host_takes_one(tmp_path):
    async with scripted(tmp_path, returning=False) as user:
        await user.sees("Your name")
        await user.press(*"Zoe", "backspace", "é", "enter")
        assert user.link.sent == [intents.Rename("Zoé")]
        await user.hears(messages.Refused("name_taken", "Zoé"))
        assert "Someone else goes by Zoé" in user.text
        await user.hears(messages.Named("Zoé 2"))
        assert "Your name" not in user.text and "Welcome, Zoé 2" in user.text


async def test_the_new_table_dialog_opens_what_was_chosen_and_remembers_it(tmp_path):
    async with scripted(tmp_path) as user:
        await user.click("Open a table")
        await user.press("down", "right", "down", "right", "down", "down", "down", "right")
        assert "one round ≈" in user.text and "to 12 points ≈" in user.text
        await user.click("Expert variant")
        await user.click("Open the table")
        setup = intents.Setup("gobbit", 5, {"target": 1, "expert": True}, pace="fast")
        assert user.link.sent == [intents.OpenTable(setup)]
    async with scripted(tmp_path, settings=None) as user:
        await user.click("Open a table")
        await user.press("enter")
        assert user.link.sent == [intents.OpenTable(setup)]


async def test_the_cursor_stays_on_its_table_while_others_open(tmp_path):
    boma, diku = (
        messages.TableSummary(code, "cubirds", "waiting", ("Bob",), 0, 4) for code in ("BOMA", "DIKU")
    )
    async with scripted(tmp_path) as user:
        await user.hears(messages.LobbyView((diku,), 1, (), 0))
        await user.press("right")
        await user.hears(messages.LobbyView((boma, diku), 2, (), 0))
        await user.press("enter")
        assert user.link.sent == [intents.EnterCode("DIKU")]


async def test_a_lost_link_is_shown_and_a_goodbye_ends_the_app_with_its_reason(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(messages.Reconnecting())
        assert "Reconnecting" in user.text
        user.link.receive(messages.Goodbye("banned"))
        await user.until(lambda: user.app.return_value)
    assert (user.app.return_value, user.app.return_code) == ("You are banned from this host.", 1)


async def test_a_code_that_leads_straight_to_a_seat_still_asks_for_a_name(tmp_path):
    async with scripted(tmp_path, returning=False) as user:
        await user.hears(table_view("cubirds", ["Bob", "Ada"], you=1, status="waiting"))
        assert "Table BOMA" in user.text and "Your name" in user.text


async def test_a_clean_stop_is_told_from_a_lost_link(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(messages.Reconnecting("stopping"))
        assert "The host has stopped" in user.text


async def test_a_name_sent_twice_closes_its_dialog_once(tmp_path):
    async with scripted(tmp_path, returning=False) as user:
        user.type(*"Zed", "enter", "enter")
        await user.settle()
        await user.hears(messages.Named("Zed"), messages.Named("Zed"))
        assert user.app.return_code is None and "Welcome, Zed" in user.text


async def test_a_dropped_list_takes_a_click_inside_and_closes_on_one_outside(tmp_path):
    async with scripted(tmp_path) as user:
        await user.click("Open a table")
        await user.click("normal")
        assert "▶ normal" in user.text and "Enter  choose" in user.text
        await user.click("hard")
        await user.click("one card")
        await user.click_at(0, 0)
        assert "all of a species" not in user.text.replace("all of a\n", "")
        await user.press("enter")
        assert user.link.sent[0].setup.level == "hard"
