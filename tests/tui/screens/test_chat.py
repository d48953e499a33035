"""The one chat box, and reading back through the log."""

import pytest
from msgspec.structs import replace
from textual.events import Paste
from textual.widgets import Input

from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.intents import Say
from cardtable.net.protocol.messages import Said
from cardtable.rules.cubirds import CUBIRDS, Options
from tests.support.app import visiting
from tests.support.positions import birds_table, showing

SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)


async def sit(user):
    await user.club.play(birds_table())


@SIZES
async def test_a_line_typed_in_one_breath_arrives_whole_and_the_keys_go_back_to_the_game(tmp_path, size):
    async with visiting(tmp_path, size) as user:
        await sit(user)
        user.type(*"tquiet", "enter", "enter", "enter")
        await user.settle()
        assert user.chat == ["quiet"] and user.me.position == 1
        assert len(user.app.screen.query(Input)) == 1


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
    async with visiting(tmp_path) as user:
        await sit(user)
        user.type(*"tone two three", *keys.split(), "enter")
        await user.settle()
        assert user.chat == [sent]


async def test_the_terminals_cursor_is_where_the_next_letter_goes_and_only_while_typing(tmp_path):
    async with visiting(tmp_path) as user:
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
    async with visiting(tmp_path) as user:
        await sit(user)
        await user.press(*"tمی\u200cخواهم", "enter", "t")
        user.app.post_message(Paste("x" * 500))
        await user.press("enter")
        assert user.chat == ["می\u200cخواهم", "x" * 200]


@SIZES
async def test_a_draft_outlives_the_deal_the_end_and_the_rematch(tmp_path, size, monkeypatch):
    monkeypatch.setattr("cardtable.tui.screens.table.live.RESULT_DELAY_SECONDS", 0.01)
    async with visiting(tmp_path, size) as user:
        await user.club.open("cubirds", "Ada", "Bob")
        await user.press(*"tgood ")
        user.link.send(intents.StartGame(fill=False))
        user.type(*"luck, quite")
        await user.settle()
        await user.club.concede("Bob")
        await user.until(lambda: "result" in user.text)
        await user.press(*" so")
        first = user.table.game_id
        user.link.send(intents.StartGame(fill=False))
        await user.press(*" quick", "enter")
        assert user.chat == ["good luck, quite so quick"] and user.table.game_id != first


async def test_the_result_waits_for_the_end_of_a_sentence(tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.tui.screens.table.live.RESULT_DELAY_SECONDS", 0.01)
    async with visiting(tmp_path) as user:
        await sit(user)
        await user.press(*"tg")
        await user.club.concede("Bob")
        await user.until(lambda: "result" in user.text)
        await user.press("g", "enter")
        assert user.chat == ["gg"] and "Game over" in user.text
        await user.club.deal("Ada", replace(birds_table(hands=("parrot", "owl duck")), turn=1))
        await user.press("enter", "enter")
        assert user.me.position == 1


async def test_the_rest_of_a_sentence_does_not_reach_the_lobby_of_someone_shown_out(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.open("cubirds", "Bob", "Ada")
        await user.press(*"twait")
        await user.club.does("Bob", intents.ClearSeat(1))
        await user.press(*" a quick word")
        assert user.link.sent == [] and user.app.return_code is None
        assert "creator removed you" in user.text


async def test_a_line_that_cannot_be_sent_stays_in_the_box(tmp_path):
    async with visiting(tmp_path) as user:
        await sit(user)
        await user.club.does("Ada", *[Say("spam")] * 5)
        await user.press(*"thello", "enter")
        assert user.link.take_refusals() == ["too_much_chat"]
        await user.hears(messages.Reconnecting())
        await user.press("t", "enter")
        assert user.link.sent == [Say("hello")] and user.app.focused.value == "hello"


async def test_chat_stays_text_and_a_mute_follows_its_speaker_through_a_rename(tmp_path):
    async with visiting(tmp_path) as user:
        await sit(user)
        await user.hears(Said("Bob", "[bold]\x1b[2Jrude", user.table.seats[1].speaker))
        assert "Bob: [bold][2Jrude" in user.text
        await user.press("t", "tab", "down", "enter", "escape", "escape")
        await user.club.does("Bob", intents.Rename("Rob"), Say("ruder"))
        await user.club.does("Cy", intents.EnterCode(user.table.code), Say("kind"))
        assert "rude" not in user.text and "Cy: kind" in user.text


@SIZES
async def test_the_whole_log_scrolls_and_stays_where_it_was_put(tmp_path, size):
    async with visiting(tmp_path, size) as user:
        code = await user.club.play(CUBIRDS.deal(Options(), 2, 1))
        for _ in range(100):
            mover = ("Ada", "Bob")[user.me.view.turn]
            await user.club.does_unseen(mover, user.club[mover].view.legal_moves()[-1])
        await user.club.does("Dee", intents.EnterCode(code))
        assert "Dee is watching" in user.text and "a friendly game" not in user.text
        await user.press("l", "home")
        await user.sees("a friendly game")
        await user.club.does("Eve", intents.EnterCode(code))
        assert "a friendly game" in user.text
        await user.press("escape")
        assert "Eve is watching" in user.text and "triples" in user.text
        await user.press("pageup", "pageup")
        assert "Eve is watching" not in user.text and " lays " in user.text


@SIZES
async def test_the_whole_chat_scrolls_under_a_draft(tmp_path, size):
    async with visiting(tmp_path, size) as user:
        await sit(user)
        for number in range(150):
            await user.club.does_unseen("Bob", Say(f"line {number}."))
            await user.club.wait(2)
        await user.press(*"thalf")
        user.type(*["pageup"] * 20)
        await user.sees("line 0.")
        await user.press(*" done", "enter")
        assert user.chat[-1] == "half done"


@pytest.mark.parametrize("size", [(44, 36), (80, 24)])
async def test_a_line_too_long_for_the_strip_ends_in_an_ellipsis(tmp_path, size):
    async with visiting(tmp_path, size) as user:
        await user.club.play(showing("", "", ""))
        await user.club.does("Bob", Say("word " * 38 + "end"))
        assert "word…" in user.text and "word end" not in user.text
        await user.club.does("Bob", Say("short"))
        assert "Bob: short" in user.text and "short…" not in user.text


async def test_the_wheel_scrolls_the_strip_under_a_race_for_a_moment(tmp_path, monkeypatch):
    async with visiting(tmp_path, (80, 24)) as user:
        await user.club.play(showing("", "", ""))
        for number in range(9):
            await user.club.does(("Bob", "Cy")[number % 2], Say(f"line {number}."))
        for _ in range(5):
            await user.scroll_up_at(5, 21)
        assert "line 0." in user.text
        monkeypatch.setattr("cardtable.tui.widgets.log.GLANCE_SECONDS", 0)
        await user.club.does("Cy", Say("the latest"))
        assert "the latest" in user.text
