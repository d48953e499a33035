"""Both tutorials, played to the end by doing what their words say."""

import re

import pytest

from cardtable.tui.screens import routes
from cardtable.tui.words.gobbit.rules import tutorial
from tests.support.app import QUIET, solo

KEYS = {
    "CuBirds": "enter; enter; 2 enter; f; enter; enter; 3 2 left enter; d; n; 2 right enter; f; enter",
    "Gobb'It": "f; 2; 1; space; 1; g; enter; 2; enter; 2; space; 2; g; enter",
}
EXPERT_KEYS = "enter; x 1; m 2; enter"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr("cardtable.tui.screens.table.lesson.WATCH_SECONDS", 0.01)
    monkeypatch.setattr("cardtable.tui.words.gobbit.rules.AT_SPEED_SECONDS", 60)


async def ready(user, lesson):
    await user.until(lambda: not lesson.watching)
    await user.settle()


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", KEYS)
async def test_a_first_visit_offers_a_tutorial_that_can_be_finished(tmp_path, game, language):
    async with solo(tmp_path, settings=f'animation = false\nlanguage = "{language}"') as user:
        await user.click(("Learn " if language == "en" else "Apprendre ") + game)
        lesson, steps = user.app.screen, KEYS[game].split("; ")
        for number, keys in enumerate(steps, 1):
            await user.sees(f"{number}/{len(steps)}  ")
            await ready(user, lesson)
            assert user.clipped == []
            await user.press(*keys.split())
        assert [type(page).__name__ for page in user.app.screen_stack] == ["TitleScreen", "NewTableDialog"]
    assert "welcomed = true" in (tmp_path / "settings.toml").read_text()


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("route", "steps"),
    [
        (("cubirds",), KEYS["CuBirds"]),
        (("gobbit",), KEYS["Gobb'It"]),
        (("gobbit", True), EXPERT_KEYS),
    ],
    ids=["cubirds", "gobbit", "expert"],
)
async def test_without_keys_a_tutorial_names_only_buttons_that_are_there(
    tmp_path, monkeypatch, route, steps, language
):
    monkeypatch.setattr("cardtable.tui.themed_app.ThemedApp.HAS_KEYS", False)
    async with solo(tmp_path, size=(44, 36), settings=f'animation = false\nlanguage = "{language}"') as user:
        user.app.post_message(routes.OpenLesson(*route))
        await user.settle()
        lesson, buttons = user.app.screen, 0
        for keys in steps.split("; "):
            await ready(user, lesson)
            coach = lesson.query_one("#coach")
            words, lines = coach.paragraphs[0][-1].text, user.text.lower().split("\n")
            del lines[coach.region.y : coach.region.bottom]
            assert not re.search(r"[Pp]ress|Enter|\bkey\b|Appuyez|Entrée|touche\b|[←↑]", words)
            for label in re.findall(r"[“«]\s?(.+?)\s?[”»]", words):
                assert label in "\n".join(lines)
                buttons += 1
            await user.press(*keys.split())
        assert buttons


async def open_gobbit_lesson(user, steps_done):
    await user.click("Learn to play")
    await user.click("Learn Gobb'It")
    lesson = user.app.screen
    for keys in KEYS["Gobb'It"].split("; ")[:steps_done]:
        await ready(user, lesson)
        await user.press(*keys.split())
    return lesson


async def test_a_wrong_slap_is_explained_and_costs_nothing(tmp_path):
    async with solo(tmp_path, settings=QUIET) as user:
        await ready(user, await open_gobbit_lesson(user, 1))
        await user.press("1")
        assert "the two cards share no colour" in user.text and "2/14" in user.text


async def test_the_flip_is_offered_only_in_the_step_that_wants_it(tmp_path):
    async with solo(tmp_path, settings=QUIET) as user:
        lesson = await open_gobbit_lesson(user, 0)
        await user.sees("Your flip!")
        await user.press("f")
        await ready(user, lesson)
        assert "Your flip!" not in user.text and "F" not in user.on_surface("select").split()
        await user.press("f")
        assert "No need to flip" in user.text


async def test_at_speed_a_slow_hand_gets_another_try(tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.tui.words.gobbit.rules.AT_SPEED_SECONDS", 0.5)
    monkeypatch.setattr("cardtable.tui.screens.table.lesson.EASING_SECONDS", 60)
    monkeypatch.setattr("cardtable.tui.screens.page.NOTICE_SECONDS", 60)
    async with solo(tmp_path, settings=QUIET) as user:
        lesson = await open_gobbit_lesson(user, 9)
        await user.sees("Too slow!")
        await ready(user, lesson)
        await user.press("2")
        await user.sees("11/14")


@pytest.mark.parametrize("size", [(44, 36), (80, 23)], ids=str)
async def test_the_expert_variant_has_a_lesson_of_its_own(tmp_path, size):
    assert not any("Expert" in step.text for step in tutorial(str).steps)
    async with solo(tmp_path, size=size) as user:
        await user.click("Learn to play")
        await user.click("Gobb'It: Expert variant")
        lesson = user.app.screen
        for number, keys in enumerate(EXPERT_KEYS.split("; "), 1):
            await user.sees(f"{number}/4  ")
            await ready(user, lesson)
            await user.press(*keys.split())
        assert lesson not in user.app.screen_stack
