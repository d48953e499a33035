"""From a finished solo game to its review, a try and the puzzles, through the real host."""

import re

import pytest
from msgspec import to_builtins

from cardtable.bots.cubirds.yardsticks import Aimless
from cardtable.bots.kinds import Judgement
from cardtable.net.bot_pool import BotPool
from cardtable.net.client import Session
from cardtable.net.client.memory import SoloLink
from cardtable.net.protocol.intents import Setup
from cardtable.rules.cubirds import Lay
from cardtable.tui.words.cubirds.names import describe
from tests.support.app import solo


@pytest.fixture(autouse=True)
async def a_finished_game(tmp_path, monkeypatch):
    """Its coach finds the first legal lay best, and any other lay a clear mistake."""

    async def judge(self, game, view, history, move, seed, asker):
        best = view.legal_moves()[0] if isinstance(move, Lay) else move
        return Judgement(0.6 if best == move else 0.5 - seed / 1000, 0.6, to_builtins(best))

    monkeypatch.setattr(BotPool, "judge", judge)
    monkeypatch.setattr("cardtable.net.table.play.turns.PACE_FACTORS", {"fast": 0})
    link = SoloLink(tmp_path, 2)
    await link.open("Ada")
    session, player = Session(link, "solo"), Aimless(1, 1.0)

    def answer(news):
        if news is session.position and news.view.legal_moves():
            session.play(player.choose(news.view, []))

    session.subscribe(answer)
    session.start()
    session.open_table(Setup("cubirds", 2, {"lay": "all"}, 1, "easy", pace="fast"))
    await session.until(lambda: session.position and session.position.outcome)
    await link.close()


async def test_a_turning_point_shows_both_moves_on_the_table_and_can_be_tried_again(tmp_path):
    async with solo(tmp_path, size=(80, 24)) as user:
        await user.click("Past games")
        await user.click("just now")
        await user.click("Review my moves")
        await user.sees("Turning points:")
        assert "You played:" in user.text and "(60%)" in user.text
        assert re.search(r"Lesson: \w+ .*\(turns? \d", " ".join(user.text.split()))
        await user.press("left", "2")
        position = user.app.screen.board.position
        assert f"✓ {describe(position.view.legal_moves()[0])[:20]}" in user.text and "✗" in user.text
        await user.press("r")
        await user.sees("dealt afresh")
        assert user.app.screen.board.position.view == position.view
        await user.press("enter", "enter")
        await user.until(lambda: user.app.screen.board.position.number > position.number)
        await user.press("r")
        await user.until(
            lambda: (shown := user.app.screen.board.position) and shown.number == position.number
        )
        await user.press("escape")
        assert "✗" in user.text
        await user.press("escape")
        assert "Turning points:" in user.text


async def test_a_solved_puzzle_shows_the_move_that_solved_it(tmp_path, monkeypatch):
    async with solo(tmp_path, size=(120, 40)) as user:
        await user.click("Learn to play")
        await user.click("CuBirds puzzles")
        await user.sees("Find a better move")

        async def as_good(self, game, view, history, move, seed, asker):
            return Judgement(0.6, 0.6, to_builtins(move))

        monkeypatch.setattr(BotPool, "judge", as_good)
        board = user.app.screen.board
        board.play(answer := board.position.view.legal_moves()[1])
        await user.sees("Solved!")
        assert f"✓ {describe(answer)}" in user.text and "You played:" in user.on_surface("lit")
        assert "wrong" not in user.on_surface("lit")


async def test_puzzles_come_one_after_another_until_none_is_due(tmp_path):
    async with solo(tmp_path, size=(80, 24)) as user:
        await user.click("Learn to play")
        await user.click("CuBirds puzzles")
        for due, answer, verdict in ((3, 0, "Solved!"), (2, -1, "Not quite."), (1, 0, "Solved!")):
            await user.sees(f"{due} puzzle")
            await user.sees("Find a better move")
            board = user.app.screen.board
            board.play(board.position.view.legal_moves()[answer])
            await user.sees(verdict)
            assert "✓" in user.text and "✗" in user.text
            await user.press("enter")
        await user.sees("One comes back in 10 minutes.")
        await user.press("escape")
        assert "Play CuBirds" in user.text
