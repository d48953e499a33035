"""The deal of the day in solo play, in the app and in plain mode."""

import json
import re
from datetime import date, timedelta

import pytest
from msgspec import to_builtins

from cardtable.bots.cubirds.levels import Normal
from cardtable.bots.kinds import Judgement
from cardtable.net.bot_pool import BotPool
from cardtable.net.client.daily_tries import FILE_NAME
from cardtable.net.daily import day_seed
from cardtable.net.protocol import intents
from cardtable.rules.cubirds import CUBIRDS, Draw, Options
from cardtable.rules.cubirds.cards import Species
from tests.support import plain
from tests.support.app import QUIET, solo

SHARED = r"CuBirds daily {day}: (won in \d+ turns|lost), (\d+)% accuracy, {run}-day run"


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """The coach finds fault with every draw, and nothing else."""

    async def judge(self, game, view, history, move, seed, asker):
        best = Draw(False) if move == Draw(True) else move
        return Judgement(0.5 if best == move else 0.4, 0.5, to_builtins(best))

    monkeypatch.setattr(BotPool, "judge", judge)
    monkeypatch.setattr("cardtable.net.table.play.turns.PACE_FACTORS", {"fast": 0})
    monkeypatch.setattr("cardtable.tui.screens.home.home.LAST_MOVE_SECONDS", 0.01)


def todays_deal():
    return CUBIRDS.view(CUBIRDS.deal(Options(), 3, day_seed(date.today().isoformat())), 0)


def played_on(folder, *days_ago):
    days = {str(date.today() - timedelta(ago)): {"game_id": "x", "finished": True} for ago in days_ago}
    (folder / FILE_NAME).write_text(json.dumps(days))


def play_to_the_end(session):
    """Returns the list that the player's moves will be in."""
    moves = []

    def answer(news):
        if news is session.position and news.view.legal_moves():
            moves.append(Normal(0).choose(news.view, []))
            session.play(moves[-1])

    session.subscribe(answer)
    answer(session.position)
    return moves


async def dealt(user):
    await user.click("Deal of the day")
    await user.sees("Your turn")
    return user.app.session


@pytest.mark.parametrize("size", [(44, 36), (80, 24)], ids=str)
async def test_it_ends_with_the_result_the_accuracy_the_run_and_a_line_that_names_no_bird(tmp_path, size):
    played_on(tmp_path, 1, 2, 4)
    async with solo(tmp_path, size=size) as user:
        session = await dealt(user)
        assert session.position.view == todays_deal()
        moves = play_to_the_end(session)
        await user.sees("To share")
        line = " ".join(user.on_surface("card").split())
        result, accuracy = re.search(SHARED.format(day=date.today(), run=3), line).groups()
        assert int(accuracy) == 100 * sum(move != Draw(True) for move in moves) // len(moves) < 100
        assert ("You won" in user.text) == (0 in session.position.outcome.winners) == (result != "lost")
        assert "3 days in a row" in user.text and not any(bird in line.lower() for bird in Species)
        await user.click("Copy the line")
        assert user.app.clipboard in line and "accuracy" in user.app.clipboard
        await user.click("Close")
        await user.sees("Play again")


async def test_there_is_one_try_which_a_restart_goes_on_with(tmp_path):
    async with solo(tmp_path) as user:
        session = await dealt(user)
        game_id = session.table.game_id
        session.play(session.position.view.legal_moves()[0])
        await user.until(lambda: session.position.number)
    async with solo(tmp_path) as user:
        await user.click("Deal of the day")
        session = user.app.session
        await user.until(lambda: session.position)
        assert session.table.game_id == game_id and session.position.number > 0
        session.concede()
        await user.sees("You lost, after 1 turn.")
    async with solo(tmp_path) as user:
        await user.click("Deal of the day")
        assert "You lost, after 1 turn." in user.text and user.app.session.table is None


async def test_it_has_no_hint_and_no_take_back_and_the_next_game_is_an_ordinary_one(tmp_path):
    async with solo(tmp_path, size=(80, 24)) as user:
        session = await dealt(user)
        await user.press("h")
        assert "does not allow hints" in user.text and "deal of the day" in user.text
        await user.press("x", "escape")
        session.ask_hint()
        await user.sees("does not allow hints")
        for _ in range(4):
            await user.until(lambda: session.position.view.legal_moves())
            number = session.position.number
            session.play(session.position.view.legal_moves()[0])
            await user.until(lambda number=number: session.position.number > number)
        assert not session.table.offered(intents.TakeBack) and not session.table.rated
        session.concede()
        await user.sees("To share")
        await user.click("Close")
        await user.click("Play again")
        await user.until(lambda: session.position and not session.position.outcome)
        assert not session.table.setup.daily and session.position.view.rows != todays_deal().rows


@pytest.mark.parametrize("text", ["{", '{"soon": {"game_id": "x"}}', "[" * 100_000, "\0"])
async def test_a_damaged_file_is_named_and_left_as_it_is(tmp_path, text):
    (tmp_path / FILE_NAME).write_text(text)
    async with solo(tmp_path, settings=QUIET, size=(120, 40)) as user:
        await user.click("Deal of the day")
        assert "Cannot use" in user.text and user.app.session.table is None
    assert (tmp_path / FILE_NAME).read_text() == text


async def test_in_plain_mode(tmp_path):
    played_on(tmp_path, 1)
    async with plain.solo(tmp_path) as ada:
        assert "One try, and no hints." in await ada.chooses("Deal of the day")
        assert ada.session.position.view == todays_deal()
        play_to_the_end(ada.session)
        ending = await ada.hears(SHARED.format(day=date.today(), run=2))
        assert "Your run: 2 days in a row." in ending and not plain.unfit_to_hear(ending)
        await ada.says("leave")
        assert ending.splitlines()[-1] in await ada.says("daily") and ada.session.table is None
