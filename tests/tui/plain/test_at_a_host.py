"""Two listeners at a real host, over real sockets."""

import re
from contextlib import asynccontextmanager

import pytest

from cardtable.net.client import connect
from tests.support.host import LiveHost
from tests.support.plain import listening, unfit_to_hear, visiting


@pytest.fixture
def host(tmp_path):
    with LiveHost(tmp_path / "host") as host:
        yield host


@pytest.fixture
def visit(host, tmp_path):
    @asynccontextmanager
    async def visit(name):
        link = await connect(host.address, name=name, password=None, code=None, folder=tmp_path / name)
        async with listening(link, "lan", tmp_path / name) as listener:
            yield listener
        assert unfit_to_hear(listener.output.replace("#", "")) == set()

    return visit


async def test_chat_an_invitation_a_take_back_a_concession_and_the_ladder(visit):
    async with visit("Ada") as ada, visit("Bob") as bob:
        await ada.until(lambda: ada.session.lobby.people_count == 2)
        assert await ada.says("who") == "Bob is in the lobby.\n"
        assert await ada.says("say Hello") == "Sent.\n"
        await bob.hears("Ada says: Hello")
        assert "The table's code is" in await ada.says("play cub")
        assert "Bob is invited." in await ada.says("invite b")
        await bob.hears("Ada invites you to play CuBirds. Type accept to go.")
        assert "Seated: Ada; Bob, you." in await bob.says("accept")
        await ada.hears("Seated now: Bob.")
        assert await bob.says("mute ada") == "Ada is muted.\n"
        await ada.says("say psst")
        await ada.chooses("start without the free seats")
        await bob.hears("You hold")
        first, second = sorted((ada, bob), key=lambda each: each.session.seat != each.session.position.turn)
        assert "not your turn" in await second.says("owl 1 left")
        await first.says("1")
        await first.says("1")
        await first.says("undo")
        await second.hears("asks to take a move back")
        await second.chooses("refuse")
        await first.until(lambda: not first.session.table.take_back)
        assert first.session.position.number == 1
        for _turn in range(8):  # or the game would be too short for anyone to gain points
            await ada.until(lambda: ada.session.position.number == bob.session.position.number)
            mover = ada if ada.session.position.turn == ada.session.seat else bob
            while mover.session.position.turn == mover.session.seat:
                await mover.says("1")
        await bob.says("concede")
        await bob.says("1")
        await ada.hears("You win!")
        await ada.hears("Your rating goes from")
        assert "Wins so far: Ada 1, Bob 0." in await ada.says("who")
        assert re.match(r"Ada: \d+, provisional; 1 game, 1 won.\nBob", await ada.says("ladder cubirds"))
        assert "Ada against Bob: 1 ahead" in await ada.says("profile")
        assert "psst" not in bob.output


async def test_a_slow_game_says_where_it_is_your_move_and_what_happened_since(visit):
    async with visit("Ada") as ada, visit("Bob") as bob:
        await ada.says("new cubirds")
        for row, value in (("Seats", "2"), ("Turn clock", "three days")):
            await ada.chooses(row)
            await ada.chooses(value)
        await ada.chooses("Rated")
        code = re.search(r"code is (.*)\.", await ada.chooses("Open the table"))[1]
        await bob.says(f"join {code.lower()}")
        await ada.says("start")
        await bob.hears("You hold")
        await bob.says("leave")
        while ada.session.position.turn == ada.session.seat:
            await ada.says("1")
        await bob.hears("It is your move in 1 slow game. Type next.")
    async with visit("Bob") as bob:
        await bob.hears("1: Your move against Ada")
        assert re.search(
            r"Since you left:\nAda lays.*You have [23] days.*Your turn", await bob.says("next"), re.DOTALL
        )


async def test_a_race_at_a_host_has_a_listening_pace_a_head_start_and_a_ready_check(visit):
    async with visit("Ada") as ada, visit("Bob") as bob:
        await ada.says("new gobbit")
        await ada.chooses("Open the table")
        await bob.until(lambda: bob.session.lobby.tables)
        await bob.says("tables")
        await bob.chooses("Gobb'It, Ada")
        await ada.says("seats")
        for choice in ("Bob", "set a head start", "600 ms"):
            await ada.chooses(choice)
        await bob.hears("Bob has a head start of 600 ms.")
        await ada.says("start")
        await bob.hears("Press Enter when you are ready.")
        assert "Here we go." in await bob.says("")
        await bob.hears(r"(Mouchtik|Chameleon|Snake|Gorilla) \S*")
        assert bob.session.table.setup.listening and "usual pace" not in bob.output


async def test_chat_while_the_link_is_down_is_not_lost_in_silence(visit):
    async with visit("Ada") as ada:
        await ada.until(lambda: ada.session.lobby)
        ada.session.outage = "no_host"
        assert "The link is down." in await ada.says("say Hello")


async def test_a_creator_is_warned_that_standing_up_gives_the_table_away(tmp_path):
    async with visiting(tmp_path) as ada:
        await ada.club.open("cubirds", "Ada", "Bob")
        for answer, creator in (("no", 0), ("yes", 1)):
            await ada.says("seats")
            await ada.says("1")
            assert "The table goes to Bob" in await ada.chooses("stand up")
            await ada.says(answer)
            assert ada.me.table.creator == creator
