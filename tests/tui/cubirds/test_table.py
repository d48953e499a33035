import re

import pytest

from cardtable.net.protocol import intents
from cardtable.net.protocol.intents import Setup
from cardtable.rules.cubirds.cards import Species
from tests.support.app import solo, visiting
from tests.support.linked_club import BOT
from tests.support.positions import QUIET_ROW, birds_table


def row(user, number):
    return " ".join(user.me.view.rows[number])


async def test_a_capture_is_shown_before_it_is_played_by_keys(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.play(birds_table("duck duck toucan owl", hands=("flamingo owl", "parrot")))
        await user.press("right", "enter")
        assert "take 1 toucan and 2 ducks" in user.text
        assert re.findall(r"\+\d", user.on_surface("lit")) == ["+2", "+1"]
        assert "Duck" in user.on_surface("duck") and "Owl" in user.on_surface("owl")
        await user.press("right")
        assert "no capture: you may draw 2" in user.text and user.me.position == 0
        await user.press("down", "enter")
        assert row(user, 1) == f"{QUIET_ROW} owl"


async def test_a_whole_turn_by_mouse(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.play(birds_table(hands=("flamingo flamingo owl owl owl duck robin", "parrot")))
        await user.click("Duck", last=True)
        await user.click_at(45, 1)
        assert user.me.position == 0
        await user.click_at(45, 1)
        assert row(user, 0) == f"{QUIET_ROW} duck"
        await user.click("no draw")
        await user.click("Robin", last=True)
        assert "too few of those" in user.text
        await user.click("Owl", last=True)
        await user.click("F  flock")
        assert user.me.view.turn == 1 and user.me.view.collections[0][Species.OWL] == 1
        assert "Ada draws" not in user.text


async def test_out_of_turn_a_key_says_why_it_does_nothing(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.play(birds_table(), "Bob", "Ada")
        assert "Bob is playing" in user.text
        await user.press("enter")
        assert "It is not your turn." in user.text and user.me.position == 0


async def test_a_player_one_flock_from_winning_is_flagged(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.play(birds_table(collections=("owl", "duck duck duck toucan toucan")))
        assert "Bob!" in user.text and "Ada!" not in user.text


async def test_the_bell_rings_once_when_your_turn_comes(tmp_path):
    async with visiting(tmp_path, settings="bell = true\nwelcomed = true") as user:
        rings = []
        user.app.bell = lambda: rings.append(1)
        await user.club.play(birds_table())
        await user.press("enter", "enter")
        assert user.me.view.phase == "draw" and rings == [1]


async def test_a_solo_game_from_a_hint_to_the_review_the_replay_and_a_rematch(tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.net.table.play.turns.PACE_FACTORS", {"fast": 0})
    async with solo(tmp_path, Setup("cubirds", 2, {"lay": "all"}, 1, "easy")) as user:
        while True:
            await user.until(lambda: "H  hint" in user.text or "Game over" in user.text)
            if "Game over" in user.text:
                break
            position = user.app.screen.board.position.number
            await user.press("h")
            await user.click("play the hint")
            await user.until(lambda: user.app.screen_stack[1].board.position.number > position)  # noqa: B023
        await user.click("Review my moves")
        await user.sees("Your chance of winning")
        await user.press("escape")
        await user.click("Watch the replay")
        await user.sees("Move 0 of")
        await user.press("escape")
        await user.click("Play again")
        await user.until(lambda: "Game over" not in user.text and "Ada you" in user.text)
        assert user.app.session.table.you == 1


async def test_leaving_asks_first_and_the_menu_offers_to_continue(tmp_path):
    async with solo(tmp_path, Setup("cubirds", 2, {}, 1, "easy")) as user:
        await user.sees("choose a bird")
        await user.press("enter", "enter")
        await user.sees("Ada lays")
        await user.press("q", "enter")
        assert user.app.session.table
        await user.press("q", "down", "enter")
        await user.sees("Continue CuBirds")
        assert user.app.screen.notice is None
    async with solo(tmp_path) as user:
        await user.click("Continue CuBirds")
        await user.sees("in hand")
        assert user.app.screen.board.position.number > 0


@pytest.mark.parametrize(
    ("key", "shows"), [("?", "The aim"), ("x", "Face up"), ("O", "Language"), ("q", "Leave this game")]
)
async def test_the_keys_that_the_menu_shows_work_in_it(tmp_path, key, shows):
    async with solo(tmp_path, Setup("cubirds", 2, {}, 1, "easy")) as user:
        await user.sees("choose a bird")
        await user.press("escape")
        assert shows not in user.text
        await user.press(key)
        assert shows in user.text and len(user.app.screen_stack) == 3


async def test_a_spectator_sees_no_hand_and_can_take_a_bots_seat(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.play(birds_table(), "Bob", BOT, watchers=["Ada"])
        assert "every hand is hidden" in user.text
        await user.press("enter")
        await user.click("Take Bix's seat")
        await user.club.does("Bob", intents.AnswerSeatRequest(user.table.seat_request.number, True))
        assert user.table.you == 1 and "every hand is hidden" not in user.text
