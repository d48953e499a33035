import re

from cardtable.net.protocol import intents
from cardtable.net.protocol.intents import Play, Setup
from cardtable.net.protocol.messages import SeatView
from tests.support.app import scripted, solo, table_view, update
from tests.support.positions import birds_table


async def sit(user, state, seat=0):
    await user.hears(table_view("cubirds", ["Ada", "Bob"], you=seat), update("cubirds", state, seat))


async def test_a_capture_is_shown_before_it_is_played_by_keys(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user, birds_table("duck duck toucan owl", hands=("flamingo owl", "parrot")))
        await user.press("right", "enter")
        assert "take 1 toucan and 2 ducks" in user.text
        assert re.findall(r"\+\d", user.on_surface("lit")) == ["+2", "+1"]
        assert "Duck" in user.on_surface("duck") and "Owl" in user.on_surface("owl")
        await user.press("right")
        assert "no capture: you may draw 2" in user.text and user.link.sent == []
        await user.press("down", "enter")
        assert user.link.sent == [Play(1, {"lay": "owl", "row": 1, "side": "right"})]


async def test_a_whole_turn_by_mouse(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user, birds_table(hands=("flamingo owl", "parrot")))
        await user.click("Owl", last=True)
        await user.click_at(45, 1)
        assert user.link.sent == []
        await user.click_at(45, 1)
        await sit(user, birds_table(phase="draw"))
        await user.click("no draw")
        await sit(user, birds_table(hands=("flamingo flamingo owl owl owl duck", "parrot"), phase="flock"))
        await user.click("Duck", last=True)
        assert "too few of those" in user.text
        await user.click("Owl", last=True)
        await user.click("F  flock")
        moves = [intent.move for intent in user.link.sent]
        assert moves == [{"lay": "owl", "row": 0, "side": "right"}, {"draw": False}, {"flock": "owl"}]


async def test_out_of_turn_a_key_says_why_it_does_nothing(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user, birds_table(), seat=1)
        assert "Ada is playing" in user.text
        await user.press("enter")
        assert "It is not your turn." in user.text and user.link.sent == []


async def test_a_player_one_flock_from_winning_is_flagged(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user, birds_table(collections=("owl", "duck duck duck toucan toucan")))
        assert "Bob !" in user.text and "Ada !" not in user.text


async def test_the_bell_rings_once_when_your_turn_comes(tmp_path):
    async with scripted(tmp_path, settings="bell = true\nwelcomed = true") as user:
        rings = []
        user.app.bell = lambda: rings.append(1)
        await sit(user, birds_table())
        await sit(user, birds_table(phase="draw"))
        assert rings == [1]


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
        await user.sees("Collections")
        assert user.app.screen.board.position.number > 0


async def test_a_spectator_sees_no_hand_and_can_take_a_bots_seat(tmp_path):
    async with scripted(tmp_path) as user:
        table = table_view("cubirds", ["Bob", SeatView("Bix", "easy")], you=None)
        await user.hears(table, update("cubirds", birds_table(), None))
        assert "every hand is hidden" in user.text
        await user.press("enter")
        await user.click("Take Bix's seat")
        assert user.link.sent == [intents.TakeSeat()]
