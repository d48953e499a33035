"""The table before and after a game: the result, the next game, and who sits where."""

import pytest

from cardtable.net.protocol import intents
from cardtable.net.protocol.club_messages import RatingsChanged
from cardtable.tui.widgets.paint.round_table import RoundTable
from tests.support.app import QUIET, visiting
from tests.support.evening import BIRDS, NEARLY_WON, WINNING_MOVE, after_a_game, result
from tests.support.linked_club import BOT
from tests.support.positions import showing


@pytest.fixture(autouse=True)
def prompt_result(monkeypatch):
    monkeypatch.setattr("cardtable.tui.screens.table.live.RESULT_DELAY_SECONDS", 0.01)


def votes(user):
    return [seat.name for seat in user.table.seats if seat.wants_rematch]


@pytest.mark.parametrize("size", [(44, 36), (80, 24)], ids=str)
async def test_the_result_has_the_ratings_the_score_the_chat_and_again_under_the_cursor(
    tmp_path, size, short_games_count
):
    async with visiting(tmp_path, size) as user:
        await after_a_game(user, rated=True)
        await user.club.does("Bob", intents.Say("Well played!"))
        won, lost, _ = user.me.last(RatingsChanged).changes
        for words in (
            "You win!",
            f"{won.after}? ▲{won.after - won.before}",
            f"{lost.after}? ▼{lost.before - lost.after}",
            "Ada 1 · Bob 0 · Cy 0",
            "Bob: Well",
            "▶ Play again",
        ):
            assert words in user.text
        await user.press(*"tthanks", "enter", *"quick", "enter", "escape", "enter")
        assert user.chat == ["Well played!", "thanks", "quick"] and votes(user) == ["Ada"]


async def test_a_box_that_only_lingers_after_a_line_gives_the_next_game_its_keys(tmp_path):
    async with visiting(tmp_path) as user:
        await after_a_game(user)
        await user.press(*"tgo", "enter")
        await user.club.deal("Ada", BIRDS)
        assert user.app.focused is user.app.screen.board


async def test_a_newcomer_hears_that_their_code_was_wrong_once_they_have_a_name(tmp_path):
    async with visiting(tmp_path, returning=False, code="ZZZZ") as user:
        assert user.link.take_refusals() == ["no_such_table"]
        await user.press("escape")
        assert "No table or seat has the code ZZZZ." in user.text


async def test_the_result_and_what_is_open_over_it_stay_until_the_next_deal(tmp_path):
    async with visiting(tmp_path) as user:
        await after_a_game(user)
        await user.click("The evening's score")
        await user.club.does("Ada", intents.ChangeSetup(intents.Setup("gobbit", 3)))
        for name in ("Bob", "Cy"):
            await user.club.does(name, intents.Rematch())
        assert "After 1 game" in user.text and "The others are ready to play again" in user.text
        await user.press("escape")
        assert "You win!" in user.text and "Next: Gobb'It" in user.text
        await user.press("escape")
        assert "triples" in user.text
        await user.press("enter", "?")
        await user.club.deal("Ada", showing("", "", ""))
        assert "defend" in user.text and "Rules of" not in user.text


async def test_a_deal_that_will_not_wait_for_ever_is_counted_down(tmp_path):
    async with visiting(tmp_path) as user:
        await after_a_game(user)
        await user.club.does("Bob", intents.Rematch())
        await user.club.passes(user.table.countdown_ms / 1000 - 1)
        await user.club.does("Cy", intents.Rematch())
        await user.sees("It starts in 0 s")


@pytest.mark.parametrize("page", ["Review my moves", "Watch the replay"])
async def test_what_friends_say_reaches_whoever_is_looking_back_at_the_game(tmp_path, page):
    async with visiting(tmp_path) as user:
        await after_a_game(user)
        await user.click(page)
        user.app.session.mute(user.table.seats[2].speaker, "Cy", True)
        await user.club.does("Bob", intents.Say("[b]coming?"))
        await user.club.does("Cy", intents.Say("psst"))
        assert "Play again" not in user.text and "Bob: [b]coming?" in user.text and "psst" not in user.text
        await user.press("right")
        assert "coming?" not in user.text


async def test_the_creator_arranges_each_seat_by_mouse(tmp_path):
    async def clicks(*labels):
        for words in labels:
            await user.click(words, last=True)
        return user.table

    async with visiting(tmp_path) as user:
        await user.club.open("gobbit", "Ada", "Bob", BOT, None, watchers=["Dee"])
        bot = user.me.names[2]
        assert (await clicks("free", "Add a bot", "950 ms")).seats[3].rung == 15
        assert (await clicks(bot, "strength", "1100 ms")).seats[2].rung == 12
        assert (await clicks("Bob", "head start", "150 ms")).seats[1].head_start_ms == 150
        await clicks("Bob", "Swap", f"3  {user.me.names[2]}")
        assert user.me.names[2] == "Bob"
        assert (await clicks(user.me.names[1], "someone watching", "Dee")).seats[1].name == "Dee"
        assert (await clicks("Bob", "Remove from", "Remove  ")).seats[2] is None
        assert (await clicks("Dee", "Hand the table")).creator == 1
        assert (await clicks("1 you", "Stand up")).watchers == ("Ada",)


@pytest.mark.parametrize(("other", "heir"), [("Bob", "goes to Bob"), (None, "whoever sits down next")])
async def test_a_creator_is_warned_that_standing_up_gives_the_table_away(tmp_path, other, heir):
    async with visiting(tmp_path) as user:
        await user.club.open("cubirds", "Ada", BOT, other)
        await user.press("1")
        await user.click("Stand up")
        assert heir in user.text
        await user.press("enter")
        assert user.table.you == user.table.creator == 0
        await user.press("1")
        await user.click("Stand up")
        await user.click("Stand up")
        assert user.table.watchers == ("Ada",) and user.table.creator == (2 if other else None)


async def test_a_seats_choices_close_when_someone_else_sits_there(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.open("gobbit", "Ada", "Bob", BOT, None, watchers=["Cy"])
        await user.press("2")
        assert "Seat 2: Bob" in user.text
        await user.club.does_unseen("Bob", intents.StandUp(1))
        await user.club.does("Cy", intents.TakeSeat())
        assert user.me.names[1] == "Cy"
        assert "Seat 2" not in user.text


async def test_a_spectator_sits_down_with_one_key_and_may_arrange_nothing(tmp_path):
    async with visiting(tmp_path) as user:
        await after_a_game(user, "Bob", "Cy", "Dee", watchers=["Ada"])
        assert "Bob wins" in user.text and "Change the game" not in user.text
        await user.press("enter")
        assert user.me.names == ["Bob", "Cy", "Dee", "Ada"]


async def test_auto_says_where_it_stands_before_and_after_a_game(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.open("cubirds", "Ada", None, None, bots=2, auto=True)
        first = user.table.seats[2].rung
        assert f"Auto bots: level {first} of 11 (easy)." in user.text
        await user.club.deal("Ada", NEARLY_WON)
        await user.club.does("Ada", WINNING_MOVE)
        await result(user)
        assert user.table.next_rung > first
        assert f"Auto bots step up: level {user.table.next_rung} of 11" in user.text


async def test_a_conceded_game_says_so_and_not_why_the_cards_would_have_ended_it(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.play(BIRDS)
        await user.club.concede("Bob", "Cy")
        await user.sees("Conceded by Bob and Cy.")
        assert "Two species" not in user.text


@pytest.mark.parametrize(
    ("animation", "winner", "confetti"), [(True, "Ada", True), (True, "Bob", False), (False, "Ada", False)]
)
async def test_only_your_own_win_is_celebrated_and_keys_work_meanwhile(
    tmp_path, monkeypatch, animation, winner, confetti
):
    monkeypatch.setattr("cardtable.tui.screens.table.waiting.CONFETTI_SECONDS", 60)
    settings = QUIET.replace("false", "true") if animation else QUIET
    async with visiting(tmp_path, settings=settings) as user:
        await after_a_game(user, winner, *sorted({"Ada", "Bob", "Cy"} - {winner}))
        await user.press("enter")
        assert votes(user) == ["Ada"]
        assert (user.app.screen.query_one(RoundTable).progress is not None) == confetti
