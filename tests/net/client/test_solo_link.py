from contextlib import asynccontextmanager

from msgspec.structs import replace

from cardtable.net.client import Session
from cardtable.net.client.memory import SoloLink
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import Refused, Welcome
from tests.support.club import sql

AGAINST_A_BOT = Setup("cubirds", 2, bots=1, level="easy")


@asynccontextmanager
async def at_the_menu(folder):
    link = SoloLink(folder, 1)
    link.open_when_wanted("Ada")
    session, heard = Session(link, "solo"), []
    session.subscribe(heard.append)
    session.start()
    try:
        yield session, heard
    finally:
        await link.close()


async def test_the_menus_welcome_is_the_one_that_the_lobby_gives(tmp_path):
    link = SoloLink(tmp_path)
    await link.open("Ada")
    await link.close()
    async with at_the_menu(tmp_path) as (session, _):
        assert session.welcome == replace(link.welcome, speaker="")


async def test_what_is_asked_before_the_lobby_is_open_is_done_in_order(tmp_path):
    async with at_the_menu(tmp_path) as (session, heard):
        session.ask_past_games()
        session.open_table(AGAINST_A_BOT)
        session.rename("Grace")
        await session.until(lambda: session.position and session.name == "Grace")
        assert session.past_games == ()
        assert not [news for news in heard if isinstance(news, Refused | Welcome)]
        game_id = session.table.game_id
    async with at_the_menu(tmp_path) as (session, _):
        session.ask_past_games()
        [saved] = await session.until(lambda: session.past_games)
        assert (saved.id, saved.finished, saved.seat) == (game_id, False, 0)
        session.resume(saved.id)
        assert (await session.until(lambda: session.table)).game_id == game_id


async def test_a_list_that_cannot_be_read_is_refused_with_the_cause(tmp_path):
    async with at_the_menu(tmp_path) as (session, heard):
        session.ask_past_games()
        await session.until(lambda: heard)
        heard.clear()
        sql(tmp_path, "DROP TABLE seats")
        session.ask_past_games()
        [refusal] = await session.until(lambda: heard)
        assert refusal.reason == "store_failed" and "seats" in refusal.detail
