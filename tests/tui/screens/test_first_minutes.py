"""What a newcomer meets first."""

import pytest

from cardtable.cli import parse
from cardtable.commands.solo import ready_tables
from cardtable.net.protocol import intents
from cardtable.rules.gobbit import GOBBIT
from cardtable.tui.widgets.paint.round_table import RoundTable, portraits
from tests.support import plain
from tests.support.app import solo, visiting
from tests.support.evening import BIRDS, takes_turn
from tests.support.linked_club import BOT

NEWCOMER = 'animation = false\npace = "fast"\n'


async def test_the_menu_offers_one_round_of_gobbit(tmp_path):
    async with solo(tmp_path, settings=NEWCOMER) as user:
        await user.press("2", "enter")
        await user.until(lambda: user.app.session.table)
        assert user.app.session.table.setup.options["target"] == 1


async def test_so_do_quick_play_and_plain_mode(tmp_path):
    async with visiting(tmp_path) as user:
        await user.click("Quick play: Gobb'It")
        assert user.table.setup.options["target"] == 1
    async with plain.solo(tmp_path / "plain") as ada:
        assert "Gobb'It, one round" in await ada.says("play gobbit")


@pytest.mark.parametrize(
    ("flags", "target"), [("--bots 3", 1), ("--bots 3 --target 5", 5), ("--game gobbit", 12)]
)
def test_the_flag_keeps_its_default_unless_a_menu_asks_which_game(flags, target):
    setup = ready_tables(parse(["solo", *flags.split()]))["gobbit"]
    assert GOBBIT.read_options(setup.options).target == target


@pytest.mark.parametrize("size", [(44, 36), (80, 24)], ids=str)
async def test_a_newcomer_at_a_host_sees_the_drill(tmp_path, size):
    async with visiting(tmp_path, size, NEWCOMER) as user:
        await user.click("Gobb'It drill")
        assert type(user.app.screen).__name__ == "DrillScreen"


async def test_alone_against_bots_at_a_host_the_hint_is_offered(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.play(BIRDS, "Ada", BOT, BOT)
        assert "H  hint" in user.text
        await user.club.play(BIRDS, "Ada", "Bob", BOT)
        assert "H  hint" not in user.text


async def test_it_is_not_your_turn_goes_when_it_is(tmp_path):
    async with visiting(tmp_path) as user:
        await user.club.play(BIRDS, "Bob", "Ada", "Cy")
        await user.press("enter")
        assert "not your turn" in user.text
        await takes_turn(user.club, "Bob")
        assert "not your turn" not in user.text and "Your turn" in user.text


async def test_a_portrait_stays_whoever_comes_and_goes(tmp_path):
    owl = portraits(["Ada"])["Ada"]
    twin = next(name for n in range(99) if portraits([name := f"Aa{n}"])[name] == owl)
    async with visiting(tmp_path) as user:

        def shown():
            return {
                card.name.text.split()[-1]: card.portrait
                for card in user.app.screen.query_one(RoundTable).model.places
            }

        code = await user.club.open("cubirds", "Ada", None, None)
        await user.club.does(twin, intents.EnterCode(code))
        assert shown()["Ada"] == owl != shown()[twin]


async def test_the_menu_knows_of_a_game_before_the_player_is_back_from_it(tmp_path):
    async with solo(tmp_path, settings=NEWCOMER) as user:
        await user.press("1", "enter")
        await user.until(lambda: user.app.session.past_games)
        assert [past.id for past in user.app.session.past_games] == [user.app.session.table.game_id]
