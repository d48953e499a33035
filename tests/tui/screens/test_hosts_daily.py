"""A host's deal of the day, in the app and in plain mode."""

import re

import pytest
from msgspec import to_builtins

from cardtable.bots.kinds import Judgement
from cardtable.net.bot_pool import BotPool
from cardtable.net.protocol import intents
from cardtable.net.protocol.daily import DailyBoards
from tests.support import plain
from tests.support.app import visiting
from tests.support.linked_club import LinkedClub


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """The coach finds fault with the first move, and nothing else."""

    async def judge(self, game, view, history, move, seed, asker):
        best = next(other for other in view.legal_moves() if other != move) if seed == 0 else move
        return Judgement(0.5, 0.5, to_builtins(best))

    monkeypatch.setattr(BotPool, "judge", judge)
    monkeypatch.setattr("cardtable.tui.screens.home.home.LAST_MOVE_SECONDS", 0.01)


async def give_up(club, *names):
    for name in names:
        await club.does(name, intents.PlayDaily())
        await club.concede(name)


@pytest.mark.parametrize("size", [(44, 36), (80, 23)], ids=str)
async def test_from_the_lobby_to_the_board_by_touch(tmp_path, size):
    async with visiting(tmp_path, size) as user:
        await give_up(user.club, "Bob", "Cy", "Dan", "Eve", "Fay", "Gus")
        await user.click("Daily deal")
        await user.click("Deal of the day")
        assert "1. Bob: conceded" in user.text and "Gus:" not in user.text and not user.clipped
        assert "▶ Play today's deal" in user.text
        await user.click("The whole board")
        assert "1. Gus: conceded" in user.text
        await user.press("escape")
        await user.click("Play today's deal")
        await user.sees("Your turn")
        await user.club.play_out(user.me)
        await user.sees("To share")
        line = " ".join(user.on_surface("card").split())
        await user.click("Who did best")
        await user.sees("1. Ada (you)")
        own = user.me.last(DailyBoards).today.results[0]
        assert f"{own.accuracy}% accuracy" in line and (
            own.ending == "lost" or f"in {own.turns} turns" in line
        )
        assert "today's deal" not in user.text and not user.clipped


async def test_the_board_has_a_game_reviewed_whose_player_went_before_the_coach_had_spoken(tmp_path):
    async with LinkedClub(tmp_path / "host") as club:
        await club.does("Ada", intents.PlayDaily())
        await club["Ada"].plays_turn()
        await club.concede("Ada")
        await club.does("Ada", intents.LeaveTable())
        await club.drops("Ada")
        async with plain.plain_at(club, tmp_path) as ada:
            await ada.says("daily")
            await ada.hears(r"lost, \d+% accuracy, 1-day run")
            assert ada.me.last(DailyBoards).today.results[0].accuracy is not None


async def test_in_plain_mode(tmp_path):
    async with plain.visiting(tmp_path) as ada:
        assert "Nobody has finished it yet." in await ada.chooses("Deal of the day")
        assert "code" not in await ada.chooses("Play today's deal")
        await ada.club.play_out(ada.me)
        await ada.hears(r"CuBirds daily .*% accuracy, 1-day run")
        await ada.says("leave")
        board = await ada.says("daily")
        assert re.search(r"Ada \(you\): (won|lost)", board) and not plain.unfit_to_hear(board)
