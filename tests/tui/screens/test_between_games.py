"""The table before and after a game: the result, the next game, and who sits where."""

import pytest
from msgspec.structs import replace

from cardtable.net.protocol import intents
from cardtable.net.protocol.club_messages import RatingChange, RatingsChanged
from cardtable.net.protocol.messages import RecordGiven, Refused, Said, SeatView
from cardtable.rules.record import Record, write_record
from cardtable.tui.widgets.paint.round_table import RoundTable
from tests.support.app import QUIET, scripted, table_view, update
from tests.support.evening import ADA, BIRDS, BIX, BOB, CY, FRIENDS, finish, greet
from tests.support.positions import showing

RACE = table_view("gobbit", [ADA, BOB, BIX, None], status="waiting", game_id="next")
WATCHED = replace(RACE, watchers=("Dee",), watcher_speakers=("dee",))


@pytest.fixture(autouse=True)
def prompt_result(monkeypatch):
    monkeypatch.setattr("cardtable.tui.screens.table.live.RESULT_DELAY_SECONDS", 0.01)


async def after_a_game(user, table=FRIENDS, **more):
    await user.hears(table, update("cubirds", BIRDS, recap=True))
    await finish(user, table, **more)


@pytest.mark.parametrize("size", [(44, 36), (80, 24)], ids=str)
async def test_the_result_has_the_ratings_the_score_the_chat_and_again_under_the_cursor(tmp_path, size):
    async with scripted(tmp_path, size) as user:
        await greet(user)
        await after_a_game(user)
        changes = (RatingChange(0, 1500, 1538, True), RatingChange(1, 1610, 1588, False))
        await user.hears(RatingsChanged(FRIENDS.game_id, changes), Said("Bob", "Well played!"))
        for words in (
            "You win!",
            "1538? ▲38",
            "1588 ▼22",
            "Ada 2 · Bob 1 · Cy 0",
            "Bob: Well",
            "▶ Play again",
        ):
            assert words in user.text
        await user.press(*"tthanks", "enter", *"quick", "enter", "escape", "enter")
        assert user.link.sent == [intents.Say("thanks"), intents.Say("quick"), intents.Rematch()]


async def test_a_box_that_only_lingers_after_a_line_gives_the_next_game_its_keys(tmp_path):
    async with scripted(tmp_path) as user:
        await greet(user)
        await after_a_game(user)
        await user.press(*"tgo", "enter")
        await user.hears(replace(FRIENDS, game_id="next"), update("cubirds", BIRDS, recap=True))
        assert user.app.focused is user.app.screen.board


async def test_a_newcomer_hears_that_their_code_was_wrong_once_they_have_a_name(tmp_path):
    async with scripted(tmp_path, returning=False) as user:
        await user.hears(Refused("no_such_table", "ZZZZ"))
        await user.press("escape")
        assert "No table or seat has the code ZZZZ." in user.text


async def test_the_result_and_what_is_open_over_it_stay_until_the_next_deal(tmp_path):
    async with scripted(tmp_path) as user:
        await greet(user)
        await after_a_game(user)
        await user.click("The evening's score")
        others = [replace(seat, wants_rematch=True) for seat in (BOB, CY)]
        await user.hears(replace(RACE, seats=(ADA, *others)))
        assert "After 3 games" in user.text and "The others are ready to play again" in user.text
        await user.press("escape")
        assert "You win!" in user.text and "Next: Gobb'It" in user.text
        await user.press("escape")
        assert "Collections" in user.text
        await user.press("enter", "?")
        dealt = replace(RACE, seats=(ADA, BOB), status="playing")
        await user.hears(dealt, update("gobbit", showing("", ""), recap=True))
        assert "defend" in user.text and "Rules of" not in user.text


async def test_a_deal_that_will_not_wait_for_ever_is_counted_down(tmp_path):
    async with scripted(tmp_path) as user:
        await after_a_game(user)
        await user.hears(replace(FRIENDS, status="over", countdown_ms=1000))
        await user.sees("It starts in 0 s")


async def test_a_released_host_is_offered_nothing_that_it_lacks(tmp_path):
    async with scripted(tmp_path) as user:
        table = table_view("cubirds", ["Ada", "Bob", "Cy"])
        await user.hears(table, update("cubirds", BIRDS, recap=True))
        await user.press("u", "p", "escape")
        assert not any(words in user.text for words in ("Concede", "Pause", "Take back", "ated"))
        await user.press("escape")
        await finish(user, table)
        offered = [item.label for item in user.app.focused.items]
        assert offered == [
            "Play again",
            "Review my moves",
            "Watch the replay",
            "Invite friends",
            "Leave the table",
        ]
        assert user.link.sent == []


@pytest.mark.parametrize("page", ["Review my moves", "Watch the replay"])
async def test_what_friends_say_reaches_whoever_is_looking_back_at_the_game(tmp_path, page):
    async with scripted(tmp_path) as user:
        await greet(user)
        await after_a_game(user)
        await user.click(page)
        record = Record(format=1, game="cubirds", players=["Ada", "Bob"], seed=7, moves=[])
        await user.hears(RecordGiven(FRIENDS.game_id, write_record(record)))
        user.app.session.mute("cy", "Cy", True)
        await user.hears(Said("Bob", "[b]coming?", speaker="bob"), Said("Cy", "psst", speaker="cy"))
        assert "Play again" not in user.text and "Bob: [b]coming?" in user.text and "psst" not in user.text
        await user.press("right")
        assert "coming?" not in user.text


async def test_the_creator_arranges_each_seat_by_mouse(tmp_path):
    async with scripted(tmp_path) as user:
        await greet(user)
        await user.hears(WATCHED)
        for clicks, sent in [
            (["free", "Add a bot", "950 ms"], intents.AddBot("easy", 15, 3)),
            (["Bix", "strength", "1100 ms"], intents.AddBot("easy", 12, 2)),
            (["Bix", "someone watching", "Dee"], intents.GiveSeat(2, "dee")),
            (["Bob", "head start", "150 ms"], intents.SetHeadStart(1, 150)),
            (["Bob", "Hand the table"], intents.HandOver(1)),
            (["Bob", "Swap", "3  Bix"], intents.SwapSeats(1, 2)),
            (["Bob", "Remove from", "Remove  "], intents.ClearSeat(1)),
            (["Ada", "Stand up"], intents.StandUp(0)),
        ]:
            user.link.sent.clear()
            for words in clicks:
                await user.click(words, last=True)
            assert user.link.sent == [sent]


async def test_a_seats_choices_close_when_someone_else_sits_there(tmp_path):
    async with scripted(tmp_path) as user:
        await greet(user)
        await user.hears(RACE)
        await user.press("2")
        assert "Seat 2: Bob" in user.text
        await user.hears(replace(RACE, seats=(ADA, CY, BIX, None)))
        assert "Seat 2" not in user.text


async def test_a_spectator_sits_down_with_one_key_and_may_arrange_nothing(tmp_path):
    async with scripted(tmp_path) as user:
        await greet(user)
        await after_a_game(user, replace(FRIENDS, you=None))
        assert "Ada wins" in user.text and "Change the game" not in user.text
        await user.press("enter")
        assert user.link.sent == [intents.TakeSeat()]


async def test_auto_says_where_it_stands_before_and_after_a_game(tmp_path):
    async with scripted(tmp_path) as user:
        await greet(user)
        table = replace(FRIENDS, seats=(ADA, BOB, BIX))
        await user.hears(replace(table, status="waiting"))
        assert "Auto bots: level 5 of 11." in user.text
        await after_a_game(user, replace(table, next_rung=6))
        assert "Auto bots step up: level 6 of 11." in user.text


async def test_a_conceded_game_says_so_and_not_why_the_cards_would_have_ended_it(tmp_path):
    async with scripted(tmp_path) as user:
        await greet(user)
        table = replace(FRIENDS, seats=(ADA, SeatView("Bob", conceded=True), SeatView("Cy", conceded=True)))
        await user.hears(table, update("cubirds", BIRDS, recap=True))
        won = update("cubirds", replace(BIRDS, phase="over", winners=(0,))).outcome
        await user.hears(replace(update("cubirds", BIRDS), outcome=replace(won, reason="conceded")))
        await user.sees("Conceded by Bob and Cy.")
        assert "Two species" not in user.text


@pytest.mark.parametrize(
    ("animation", "winner", "confetti"), [(True, 0, True), (True, 1, False), (False, 0, False)]
)
async def test_only_your_own_win_is_celebrated_and_keys_work_meanwhile(
    tmp_path, monkeypatch, animation, winner, confetti
):
    monkeypatch.setattr("cardtable.tui.screens.table.result.CONFETTI_SECONDS", 60)
    settings = QUIET.replace("false", "true") if animation else QUIET
    async with scripted(tmp_path, settings=settings) as user:
        await after_a_game(user, winners=(winner,))
        await user.press("enter")
        assert user.link.sent == [intents.Rematch()]
        assert (user.app.screen.query_one(RoundTable).progress is not None) == confetti
