"""The lobby as a place: its people and talk, invitations, and slow games."""

from msgspec.structs import replace

from cardtable.net.protocol import club_intents, club_messages, intents, messages
from cardtable.net.protocol.club_messages import Invitation, LobbyLine, LobbySaid, Person
from cardtable.rules import GAMES
from tests.support.app import FULL_WELCOME, QUIET, scripted, table_view, update

HERE = (Person("Ada", "ada"), Person("Bob", "bob", "playing", "gobbit", "BOMA"), Person("Cleo", "cleo"))
LOBBY = messages.LobbyView((), 0, ("Ada", "Bob", "Cleo"), 3, HERE)
INVITATION = Invitation("Bob", "bob", "MIRU", "gobbit")


def slow_game(number, turn):
    return messages.SlowGame(
        f"id{number}", f"KIR{number}", "cubirds", "playing", ("Ada", "Bob"), 0, 1, turn, 7300
    )


def recording(app):
    written = []
    app._attention._write = written.append
    app._attention.focus_reported(False)
    return written


async def test_one_key_follows_a_friend_and_one_invites_to_a_table_once_it_is_open(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME, LOBBY)
        await user.press("right")
        assert "Bob is playing Gobb'It at BOMA." in user.text
        await user.press("f", "down", "f", "i", "enter")
        assert [type(intent) for intent in user.link.sent[::2]] == [club_intents.Follow, intents.OpenTable]
        await user.hears(table_view("cubirds", ["Ada", None], status="waiting"))
        assert user.link.sent[0].speaker == "bob" and user.link.sent[-1] == club_intents.Invite("cleo")


async def test_following_a_friend_to_a_private_table_says_how_to_get_in(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME, replace(LOBBY, here=(HERE[0], replace(HERE[1], table=""))))
        await user.press("right", "f")
        assert user.link.sent == [club_intents.Follow("bob")]
        await user.hears(messages.Refused("private_table", "Bob"))
        assert "Ask for an invitation." in user.text


async def test_what_is_typed_in_the_chat_presses_no_shortcut(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME, LOBBY)
        user.type("t", *"qol", "left", "g", "enter", "enter")
        await user.settle()
        assert user.link.sent == [club_intents.SayInLobby("qogl")]
        assert "▶ Quick play" in user.text


async def test_a_mute_covers_the_chat_and_an_invitation_that_is_already_up(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME, LOBBY, LobbySaid((LobbyLine("Bob", "psst", "bob"),)), INVITATION)
        assert "Bob: psst" in user.text and "Bob invites you" in user.text
        await user.press("right", "enter")
        await user.click("Mute their chat")
        assert "psst" not in user.text and "invites" not in user.text


async def test_an_invitation_shows_over_a_dialog_and_takes_one_key_or_one_click(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME, LOBBY)
        await user.press("o")
        await user.hears(INVITATION, Invitation("Cleo", "cleo", "TAVI", "cubirds"))
        assert "Cleo invites you to play CuBirds" in user.text and "▶ Name" in user.text
        await user.click("not now")
        await user.press("ctrl+g")
        assert user.link.sent == [intents.EnterCode("MIRU")] and "invites" not in user.text


async def test_an_invitation_is_spent_by_coming_to_its_table_in_any_way(tmp_path):
    async with scripted(tmp_path) as user:
        table = table_view("gobbit", ["Bob", "Ada"], you=1, status="waiting", code=INVITATION.code)
        await user.hears(FULL_WELCOME, INVITATION, table)
        await user.hears(messages.LeftTable("left"), LOBBY)
        assert "Quick play" in user.text and "invites" not in user.text


async def test_in_a_game_an_invitation_moves_no_card_and_accepting_asks_first(tmp_path):
    game = GAMES["cubirds"]
    async with scripted(tmp_path) as user:
        dealt = update("cubirds", game.deal(game.read_options({}), 2, 1))
        await user.hears(FULL_WELCOME, table_view("cubirds", ["Ada", "Cleo"]), dealt)
        before = user.text.split("\n")
        await user.hears(INVITATION)
        top, *rest = user.text.split("\n")
        assert "Bob invites you" in top and rest == before[1:]
        await user.press("ctrl+g")
        assert user.link.sent == [] and user.app.screen.is_modal


async def test_the_lobby_opens_on_the_slow_game_that_waits_and_one_key_goes_there(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME, LOBBY, messages.SlowGames((slow_game(1, 0), slow_game(2, 1))))
        assert "▶ Your move (1)" in user.text
        assert "your move · 2 h" in user.text and "their move" in user.text
        await user.press("down", "g")
        assert user.link.sent == [intents.ResumeGame("id1")]


async def test_a_slow_game_does_not_take_the_cursor_from_under_a_player(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME, LOBBY)
        await user.press("down")
        await user.hears(messages.SlowGames((slow_game(1, 0),)))
        await user.press("enter")
        assert user.link.sent == [intents.QuickPlay("gobbit")]


async def test_a_window_in_the_background_is_called_unless_that_is_turned_off(tmp_path):
    for settings, bells in ((QUIET, 2), (QUIET + "notify = false", 0)):
        async with scripted(tmp_path, settings=settings) as user:
            written = recording(user.app)
            await user.hears(FULL_WELCOME, INVITATION, LOBBY)
            await user.hears(messages.SlowGames((slow_game(1, 0),)), LOBBY)
            assert sum(text.startswith("\a") for text in written) == bells
            assert ("* Your move against Bob - cardtable" in "".join(written)) == bool(bells)


async def test_someone_beyond_the_list_is_found_by_name(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(FULL_WELCOME, messages.LobbyView((), 0, LOBBY.people, 300, HERE))
        await user.click("297 more")
        await user.press(*"zo", "enter")
        await user.hears(
            club_messages.PeopleFound("zo", (Person("Zoe", "zoe", "waiting", "gobbit", "LEPO"),))
        )
        await user.press("enter", "enter")
        assert user.link.sent == [club_intents.AskPeople("zo"), club_intents.Follow("zoe")]


async def test_a_finger_reaches_each_pane_of_a_narrow_lobby_and_either_line_of_a_row(tmp_path):
    table = messages.TableSummary("BOMA", "cubirds", "waiting", ("Dan",), 0, 4)
    async with scripted(tmp_path, size=(44, 36)) as user:
        await user.hears(FULL_WELCOME, messages.LobbyView((table,), 1, LOBBY.people, 3, HERE))
        line = next(y for y, text in enumerate(user.text.split("\n")) if "Quick play: Gobb'It" in text)
        await user.click_at(30, line + 1)
        await user.click("Tables (1)")
        await user.click("Dan")
        assert user.link.sent == [intents.QuickPlay("gobbit"), intents.EnterCode("BOMA")]
        await user.click("Here (3)")
        await user.resize(80, 24)
        assert "▶ Bob" in user.text and "Dan" in user.text and "Quick play" in user.text


async def test_a_released_host_is_offered_none_of_it(tmp_path):
    async with scripted(tmp_path) as user:
        await user.hears(messages.LobbyView((), 0, ("Ada", "Bob"), 2))
        await user.press("t", "l", "right", "i", "f", "enter")
        assert "Bob" in user.text and "Chat" not in user.text and "Ladder" not in user.text
        await user.click("Open a table")
        assert "auto" not in user.text and "Rated" not in user.text
        assert user.link.sent == []
