"""What a player can ask of the table during a game, and how the table calls them."""

import pytest
from msgspec.structs import replace

from cardtable.net.protocol import intents, messages
from cardtable.rules.cubirds.events import Drew
from cardtable.tui.words import evening
from tests.support.app import scripted, table_view, update
from tests.support.evening import ADA, BIRDS, BIX, BOB, FRIENDS, greet
from tests.support.positions import showing
from tests.tui.test_repaints import assert_whole, visit

RACE = table_view("gobbit", [ADA, replace(BOB, head_start_ms=150)], unrated="head_start")
SLOW = replace(FRIENDS, setup=replace(FRIENDS.setup, turn_days=3))
SIZES = pytest.mark.parametrize("size", [(44, 36), (80, 24), (120, 40)], ids=str)


async def sit(user, table=FRIENDS, state=BIRDS, **more):
    await greet(user)
    await user.hears(table, update(table.setup.game, state, recap=True, **more))


async def test_space_answers_a_ready_check_and_defends_once_play_has_begun(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user, replace(RACE, unready=(0, 1), countdown_ms=20_000), showing("snake:red", ""))
        assert "Waiting for Ada and Bob" in user.text and "Bob has a head start of 150 ms." in user.text
        await user.press(*"ta b", "enter", "space")
        assert user.link.sent[-2:] == [intents.Say("a b"), intents.Ready()]
        await user.hears(replace(RACE, countdown_ms=3000))
        assert "Get ready" in user.text
        await user.hears(RACE)
        await user.press("space")
        assert isinstance(user.link.sent[-1], intents.SlapPile) and "eady" not in user.text


@SIZES
async def test_a_pause_hides_the_cards_leaves_the_chat_and_anyone_ends_it(tmp_path, size):
    async with scripted(tmp_path, size) as user:
        await sit(user)
        assert "Ada 2" in user.text and "Robin" in user.text
        await user.press("p")
        await user.hears(replace(FRIENDS, paused=True, paused_by=1))
        assert "Bob asked for a pause." in user.text and "Robin" not in user.text
        await user.press("enter", "enter", *"ttea", "enter")
        await user.click("play on")
        assert user.link.sent == [intents.Pause(True), intents.Say("tea"), intents.Pause(False)]


@SIZES
async def test_the_chat_box_covers_no_card(tmp_path, size):
    async with scripted(tmp_path, size) as user:
        await sit(user, RACE, showing("snake:red", "gorilla:blue"))
        board = user.app.screen.board.region
        await user.press(*"thello")
        box = user.app.focused.region
        assert box.area and not box.overlaps(board) and user.app.screen.board.region == board


@SIZES
async def test_a_take_back_is_asked_for_and_answered(tmp_path, size):
    async with scripted(tmp_path, size) as user:
        await sit(user)
        await user.press("u")
        await user.hears(replace(FRIENDS, take_back=messages.TakeBackRequest(1, 0, (1, 2), 30_000)))
        assert "Asking Bob and Cy" in user.text
        await user.hears(replace(FRIENDS, take_back=messages.TakeBackRequest(2, 1, (0,), 30_000)))
        assert "Bob asks to take a move back" in user.text
        await user.click("refuse")
        assert user.link.sent == [intents.TakeBack(FRIENDS.game_id), intents.AnswerTakeBack(2, False)]


async def test_conceding_and_leaving_a_rated_game_ask_first_and_say_the_cost(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user)
        await user.press("q")
        assert "walking out counts as a loss" in user.text
        await user.press("enter", "escape")
        await user.click("Concede")
        assert "You lose this game, and it is rated." in user.text and user.link.sent == []
        await user.press("down", "enter")
        await user.hears(replace(FRIENDS, seats=(replace(ADA, conceded=True), *FRIENDS.seats[1:])))
        await user.press("enter", "enter", "q")
        assert user.link.sent == [intents.Concede(FRIENDS.game_id), intents.LeaveTable()]


async def test_the_creator_hears_of_a_latecomer_and_gives_them_a_bots_seat(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user, table := replace(FRIENDS, seats=(ADA, BOB, BIX)))
        await user.hears(replace(table, watchers=("Dee",), watcher_speakers=("dee",)))
        assert "Dee is watching." in user.text
        await user.press("escape")
        await user.click("Seats")
        await user.press("end", "enter", "enter", "enter")
        assert user.link.sent == [intents.GiveSeat(2, "dee")]


async def test_a_conceded_seat_is_not_offered_to_a_latecomer(tmp_path):
    async with scripted(tmp_path) as user:
        away = replace(BOB, away=True, covered=True)
        table = replace(FRIENDS, seats=(ADA, away, BIX), watchers=("Dee",), watcher_speakers=("dee",))
        await sit(user, table)
        await user.press("escape")
        await user.click("Seats")
        await user.press("down", "enter")
        assert "Give the seat" in user.text
        await user.hears(replace(table, seats=(ADA, replace(away, conceded=True), BIX)))
        assert "Seat 2: Bob" in user.text and "Give the seat" not in user.text


@SIZES
async def test_a_player_who_comes_back_to_watch_is_told_who_has_their_seat(tmp_path, size):
    async with scripted(tmp_path, size) as user:
        await sit(user, replace(FRIENDS, you=None, lost_seat=1), seat=None)
        assert "Bob was given your" in user.text


async def test_a_slow_game_shows_what_was_missed_and_one_key_goes_to_the_next(tmp_path):
    async with scripted(tmp_path) as user:
        await greet(user)
        other = messages.SlowGame("other", "KOBA", "cubirds", "playing", ("Ada", "Dee"), 0, 1, 0, 500)
        recap = update("cubirds", BIRDS, events=[Drew(0, 5), Drew(1, 2), Drew(2, 3)], recap=True)
        await user.hears(
            messages.SlowGames((other,)), SLOW, messages.Missed(2), replace(recap, clock_ms=190_000_000)
        )
        await user.sees("Since you left")
        assert "Bob draws 2" in user.text and "Ada draws 5" not in user.text and "2 d 4 h" in user.text
        await user.press("enter", "q", "g")
        assert user.link.sent == [intents.LeaveTable(), intents.LeaveTable(), intents.ResumeGame("other")]


async def test_of_a_long_absence_the_latest_moves_are_shown(tmp_path):
    async with scripted(tmp_path) as user:
        recap = update("cubirds", BIRDS, events=[Drew(1, n) for n in range(2, 40)], recap=True)
        await user.hears(SLOW, messages.Missed(38), recap)
        await user.sees("The log has what came before")
        assert "│ Bob draws 39 cards" in user.text and "▶ OK" in user.text


@pytest.mark.parametrize(
    ("seconds", "shown"), [(604_799, "6 d 23 h"), (86_399, "23 h 59 min"), (3599, "59 min"), (120, "120 s")]
)
def test_a_deadline_is_never_shown_as_later_than_it_is(seconds, shown):
    assert evening.time_left(seconds) == shown


async def test_a_player_is_called_for_a_full_table_a_ready_check_and_their_turn(tmp_path):
    async with scripted(tmp_path) as user:
        calls = {}
        user.app.want_attention = lambda text, topic="table": calls.update({topic: text})
        for news, call in [
            ([replace(RACE, status="waiting", seats=(ADA, None))], None),
            ([replace(RACE, status="waiting")], "Table BOMA is full"),
            ([replace(RACE, unready=(0,)), update("gobbit", showing("", ""))], "Gobb'It is about to begin"),
            ([RACE], None),
            ([FRIENDS, update("cubirds", BIRDS)], "It is your turn"),
            ([update("cubirds", replace(BIRDS, turn=1))], None),
            ([update("cubirds", BIRDS), messages.LeftTable("left")], None),
        ]:
            await user.hears(*news)
            assert calls["table"] == call


async def test_each_sign_leaves_the_terminal_as_a_whole_repaint_would():
    async with visit((80, 24)) as (app, link, window):
        link.receive(RACE)
        link.receive(update("gobbit", showing("snake:red", ""), recap=True))
        await assert_whole(app, window, "the deal")
        holds = [
            {"unready": (0,), "countdown_ms": 0},
            {"countdown_ms": 0},
            {},
            {"paused": True, "paused_by": 1},
        ]
        for beat, hold in enumerate((*holds, *holds[1:3]), 2):
            link.receive(replace(RACE, **hold))
            link.receive(update("gobbit", showing("snake:red", ""), position=beat))  # painted out of turn
            await assert_whole(app, window, hold)
