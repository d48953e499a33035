"""The drill on screen."""

import asyncio

import pytest

from cardtable.bots.gobbit.drill import YOU, Kind
from cardtable.cli import main
from cardtable.rules.gobbit import GOBBIT
from cardtable.rules.gobbit.judge import right_slaps
from cardtable.tui.screens import routes
from tests.support.app import solo, visiting

KEYS = {0: "space", 1: "1", 2: "2", 3: "3", "cemetery": "g"}
NEVER = 600


@pytest.fixture(autouse=True)
def pace(monkeypatch):
    def set_pace(**seconds):
        for name, value in seconds.items():
            monkeypatch.setattr(f"cardtable.tui.gobbit.drill.{name.upper()}_SECONDS", value)

    set_pace(watch=(0.05, 0.05), answer=NEVER, right=NEVER, wrong=NEVER, drill=NEVER)
    return set_pace


@pytest.fixture
def deal_only(monkeypatch):
    return lambda kind: monkeypatch.setattr("random.Random.choices", lambda *_: [kind])


async def start(user):
    user.app.post_message(routes.OpenDrill("gobbit", seed=1))
    await user.click("start")
    return user.app.screen


async def slap_rightly(user, screen):
    await user.until(lambda: screen.racing)
    await asyncio.sleep(0.15)  # any sooner is a false start
    await user.press(KEYS[right_slaps(GOBBIT.view(screen.exercise.after, YOU), YOU)[0].hit])


@pytest.mark.parametrize(
    ("kind", "praise"), [(Kind.SLAP, "Got it!"), (Kind.DEFEND, "Safe!"), (Kind.CALL, "Gobb'it!")]
)
async def test_a_right_slap_is_praised_at_once_with_its_time(tmp_path, deal_only, kind, praise):
    deal_only(kind)
    async with visiting(tmp_path) as user:
        await slap_rightly(user, screen := await start(user))
        (answer,) = screen.drill.answers
        assert f"✓ {praise} {answer.ms} ms" in user.text and answer.ms >= 150


@pytest.mark.parametrize(
    ("kind", "says"),
    [
        (Kind.SLAP, "✗ Missed: you could"),
        (Kind.DEFEND, "hunts you"),
        (Kind.CALL, "✗ Missed the call"),
        (Kind.LEAVE, "✓ Right"),
    ],
)
async def test_keeping_still_is_right_only_when_there_is_nothing_to_do(tmp_path, pace, deal_only, kind, says):
    pace(answer=0.01)
    deal_only(kind)
    async with visiting(tmp_path) as user:
        screen = await start(user)
        await user.sees(says)
        await user.press("1")  # too late to count for anything
        assert len(screen.drill.answers) == 1


async def test_a_slap_before_the_flip_is_an_error_and_a_dialog_stops_the_clock(tmp_path, pace):
    pace(watch=(NEVER, NEVER))
    async with visiting(tmp_path) as user:
        screen = await start(user)
        await user.until(lambda: screen.board._hands.stopwatch.reading(float("inf"), 0)[0] == 2)
        await user.press("space")
        assert "✗ Error: nothing threatened that pile" in user.text and "1 error" in user.text
        await user.press("?")
        left, studied = screen.time_left, screen.exercise
        await asyncio.sleep(0.02)
        assert screen.time_left == left
        await user.press("escape")
        assert screen.time_left < left and screen.exercise != studied


async def test_the_menus_drill_ends_with_results_that_the_next_run_remembers(tmp_path, pace, deal_only):
    pace(drill=0.001, right=0.01)
    deal_only(Kind.SLAP)
    for settings, says in (({}, "1 right, 0 errors."), ({"settings": None}, "Your best is 1.")):
        async with solo(tmp_path, **settings) as user:
            await user.click("Learn to play")
            await user.click("Gobb'It drill")
            await user.click("start")
            await slap_rightly(user, user.app.screen)
            await user.sees(says)
            await user.press("space")
            assert "Your minute" in user.text


@pytest.mark.parametrize(
    ("flags", "says"), [("--game cubirds", "no drill for 'cubirds'"), ("--expert", "takes no --expert")]
)
def test_flags_that_the_drill_cannot_follow_are_refused(capsys, flags, says):
    assert main(["solo", "--drill", *flags.split()]) != 0
    assert says in capsys.readouterr().err
