import sys

from cardtable.net.client import Session, connect
from cardtable.net.client.news import Unplayable
from cardtable.net.protocol.intents import Setup
from cardtable.tui.launch import lan_app
from tests.support.app import ENV, QUIET, User, profile_in, solo
from tests.support.host import LiveHost

WITH_PAIRS = (sys.executable, "-m", "tests.third_game")


async def play_to_the_end(user, key="s"):
    while True:
        await user.until(lambda: "shed your largest set" in user.text or "Game over" in user.text)
        if "Game over" in user.text:
            return
        position = user.app.session.position
        await user.press(key)
        await user.until(lambda: user.app.session.position is not position)  # noqa: B023
        await user.settle()


async def test_from_the_menu_to_the_replay_on_a_key_of_the_players_own(tmp_path, third_game):
    async with solo(tmp_path, settings=QUIET + '[keys]\nshed = "z"') as user:
        await user.click("Play Pairs")
        assert "Length of play" in user.text and "expert" in user.text
        await user.click("Length of play")
        await user.press("left", "enter")
        await user.sees("Hand (")
        assert user.app.session.table.setup.seats == 2
        await user.press("?")
        assert "Z sheds your largest set." in user.text
        await user.press("escape")
        await play_to_the_end(user, "z")
        await user.click("Watch the replay")
        await user.sees("Move 0 of")
        await user.press("right")
        assert "Ada scores" in user.text


async def test_at_a_host(tmp_path, third_game):
    with LiveHost(tmp_path / "host", program=WITH_PAIRS) as host:
        link = await connect(host.address, name="Ada", password=None, code=None, folder=tmp_path)
        async with lan_app(link, profile_in(tmp_path, QUIET), ENV).run_test(size=(80, 24)) as pilot:
            user = User(pilot)
            await user.click("Quick play: Pairs")
            await user.click("Fill with bots and start")
            await play_to_the_end(user)
            assert max(user.app.session.position.view.scores) >= 6
        await link.close()


async def test_a_client_without_the_game_is_told_so_and_carries_on(tmp_path):
    with LiveHost(tmp_path / "host", program=WITH_PAIRS) as host:
        session = Session(await connect(host.address, name="Ada", password=None, code=None, folder=tmp_path))
        news = []
        session.subscribe(news.append)
        session.start()
        session.open_table(Setup("pairs", 2))
        await session.until(lambda: Unplayable("pairs") in news)
        session.quick_play("cubirds")
        assert (await session.until(lambda: session.table)).setup.game == "cubirds"
        assert session.games == ["cubirds", "gobbit"]
        await session.close()
