"""The one chat box, and reading back through the log."""

import pytest
from msgspec.structs import replace
from textual.events import Paste
from textual.widgets import Input

from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.intents import Say
from cardtable.net.protocol.messages import Said, SeatView
from cardtable.rules.cubirds.events import Drew
from tests.support.app import scripted, table_view, update
from tests.support.positions import birds_table, showing

TABLE = table_view("cubirds", ["Ada", SeatView("Bob", speaker="b")])
SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)


async def sit(user, **more):
    await user.hears(TABLE, update("cubirds", birds_table(), recap=True, **more))


@SIZES
async def test_a_line_typed_in_one_breath_arrives_whole_and_the_keys_go_back_to_the_game(tmp_path, size):
    async with scripted(tmp_path, size) as user:
        await sit(user)
        user.type(*"tquiet", "enter", "enter", "enter")
        await user.settle()
        assert [type(intent) for intent in user.link.sent] == [Say, intents.Play]
        assert user.link.sent[0] == Say("quiet") and len(user.app.screen.query(Input)) == 1


@pytest.mark.parametrize(
    ("keys", "sent"),
    [
        ("ctrl+w", "one two"),
        ("alt+backspace alt+backspace", "one"),
        ("ctrl+a X", "Xone two three"),
        ("ctrl+a ctrl+e X", "one two threeX"),
        ("ctrl+left X", "one two Xthree"),
        ("alt+b alt+left X", "one Xtwo three"),
        ("home alt+f alt+d", "one three"),
        ("alt+1 ctrl+u X", "X"),
        ("escape t X", "one two threeX"),
    ],
)
async def test_the_box_has_a_shells_keys(tmp_path, keys, sent):
    async with scripted(tmp_path) as user:
        await sit(user)
        user.type(*"tone two three", *keys.split(), "enter")
        await user.settle()
        assert [say.text.strip() for say in user.link.sent] == [sent]


async def test_the_terminals_cursor_is_where_the_next_letter_goes_and_only_while_typing(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user)
        shown = []
        user.app.show_cursor = shown.append
        await user.press(*"t漢字")
        line = user.text.split("\n").index(" 漢字")
        assert (user.app.cursor_position, shown) == ((5, line), [True])
        await user.press("tab", "escape")
        assert shown == [True, False, True]
        await user.press("escape")
        assert shown == [True, False] * 2


async def test_joiners_are_kept_and_a_long_paste_is_cut_to_the_limit(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user)
        await user.press(*"tمی\u200cخواهم", "enter", "t")
        user.app.post_message(Paste("x" * 500))
        await user.press("enter")
        assert user.link.sent == [Say("می\u200cخواهم"), Say("x" * 200)]


@SIZES
async def test_a_draft_outlives_the_deal_the_end_and_the_rematch(tmp_path, size, monkeypatch):
    monkeypatch.setattr("cardtable.tui.screens.table.live.RESULT_DELAY_SECONDS", 0.01)
    async with scripted(tmp_path, size) as user:
        await user.hears(replace(TABLE, status="waiting"))
        await user.press(*"tgood ")
        user.link.receive(TABLE)
        user.link.receive(update("cubirds", birds_table()))
        user.type(*"luck, quite")
        await user.hears(update("cubirds", replace(birds_table(), phase="over", winners=(1,)), position=2))
        await user.until(lambda: "result" in user.text)
        await user.press(*" so")
        user.link.receive(replace(TABLE, game_id="next"))
        user.link.receive(update("cubirds", birds_table()))
        await user.press(*" quick", "enter")
        assert user.link.sent == [Say("good luck, quite so quick")]


async def test_the_result_waits_for_the_end_of_a_sentence(tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.tui.screens.table.live.RESULT_DELAY_SECONDS", 0.01)
    async with scripted(tmp_path) as user:
        await sit(user)
        await user.press(*"tg")
        await user.hears(update("cubirds", replace(birds_table(), phase="over", winners=(1,)), position=2))
        await user.until(lambda: "result" in user.text)
        await user.press("g", "enter")
        assert user.link.sent == [Say("gg")] and "Game over" in user.text
        await user.hears(replace(TABLE, game_id="next"), update("cubirds", birds_table()))
        await user.press("enter", "enter")
        assert isinstance(user.link.sent[-1], intents.Play)


async def test_the_rest_of_a_sentence_does_not_reach_the_lobby_of_someone_shown_out(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user)
        await user.press(*"twait")
        await user.hears(messages.LeftTable("removed"))
        await user.press(*" a quick word")
        assert user.link.sent == [] and user.app.return_code is None
        assert "creator removed you" in user.text


async def test_a_line_that_cannot_be_sent_stays_in_the_box(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user)
        await user.press(*"thello", "enter")
        await user.hears(messages.Refused("too_much_chat"), messages.Reconnecting())
        await user.press("t", "enter")
        assert user.link.sent == [Say("hello")] and user.app.focused.value == "hello"


async def test_chat_stays_text_and_a_mute_follows_its_speaker_through_a_rename(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user)
        await user.hears(Said("Bob", "[bold]\x1b[2Jrude", "b"))
        assert "Bob: [bold][2Jrude" in user.text
        await user.press("t", "tab", "down", "enter", "escape", "escape")
        await user.hears(Said("Rob", "ruder", "b"), Said("Cy", "kind", "c"))
        assert "rude" not in user.text and "Cy: kind" in user.text


@SIZES
async def test_the_whole_log_scrolls_and_stays_where_it_was_put(tmp_path, size):
    async with scripted(tmp_path, size) as user:
        await sit(user, events=[Drew(1, n) for n in range(2, 300)])
        assert "Bob draws 299 cards" in user.text
        await user.press("l", "home")
        await user.sees("Bob draws 2 cards")
        await user.hears(update("cubirds", birds_table(), events=[Drew(0, 777)], position=2))
        assert "Bob draws 2 cards" in user.text
        await user.press("escape")
        assert "Ada draws 777 cards" in user.text and "Collections" in user.text
        await user.press("pageup", "pageup")
        assert "Ada draws 777 cards" not in user.text and "Bob draws 2" in user.text


@SIZES
async def test_the_whole_chat_scrolls_under_a_draft(tmp_path, size):
    async with scripted(tmp_path, size) as user:
        await sit(user)
        await user.hears(*(Said("Bob", f"line {n}.") for n in range(150)))
        await user.press(*"thalf")
        user.type(*["pageup"] * 20)
        await user.sees("line 0.")
        await user.press(*" done", "enter")
        assert user.link.sent == [Say("half done")]


@pytest.mark.parametrize("size", [(44, 36), (80, 24)])
async def test_a_line_too_long_for_the_strip_ends_in_an_ellipsis(tmp_path, size):
    async with scripted(tmp_path, size) as user:
        await user.hears(table_view("gobbit", ["Ada", "Bob"]), update("gobbit", showing("", ""), recap=True))
        await user.hears(Said("Bob", "word " * 38 + "end"))
        assert "word…" in user.text and "word end" not in user.text
        await user.hears(Said("Bob", "short"))
        assert "Bob: short" in user.text and "short…" not in user.text


async def test_the_wheel_scrolls_the_strip_under_a_race_for_a_moment(tmp_path, monkeypatch):
    async with scripted(tmp_path, (80, 24)) as user:
        await user.hears(table_view("gobbit", ["Ada", "Bob"]), update("gobbit", showing("", ""), recap=True))
        await user.hears(*(Said("Bob", f"line {n}.") for n in range(9)))
        for _ in range(5):
            await user.scroll_up_at(5, 21)
        assert "line 0." in user.text
        monkeypatch.setattr("cardtable.tui.widgets.log.GLANCE_SECONDS", 0)
        await user.hears(Said("Bob", "the latest"))
        assert "the latest" in user.text
