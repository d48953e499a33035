import json
import os
import re
import subprocess
import sys

import pytest

from cardtable.net.protocol.intents import Setup
from tests.support.plain import FAST, solo, unfit_to_hear

TWO_SEATS = Setup("cubirds", 2, {}, 1, "easy")


def piped(home, text, *arguments):
    command = [sys.executable, "-m", "cardtable", *arguments]
    env = os.environ | {"CARDTABLE_HOME": str(home), "LANG": "C.UTF-8", "LC_ALL": "", "LANGUAGE": ""}
    done = subprocess.run(command, input=text, capture_output=True, env=env, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def test_lines_from_a_file_wait_their_turn_and_its_end_leaves_the_game_saved(tmp_path):
    (tmp_path / "settings.toml").write_text(FAST)
    script = "\ufeffHAND\r\n1\r\n1\r\n1\r\n1\r\nscores".encode()
    said = piped(tmp_path, script, "solo", "--plain", "--game", "cubirds", "--bots", "1", "--seed", "3")
    assert said.count("You lay") == 2 and "nothing to choose" not in said
    assert said.endswith("Your game is saved. Goodbye.\n") and unfit_to_hear(said) == set()
    (saved,) = map(json.loads, piped(tmp_path, b"", "history", "--json").splitlines())
    assert saved["moves"] >= 3
    again = piped(tmp_path, b"1\nlast\n", "--plain")
    assert "1: Continue CuBirds" in again and "You lay" in again


async def test_nothing_breaks_into_a_line_being_typed(tmp_path):
    async with solo(tmp_path, TWO_SEATS, echo=True) as ada:
        await ada.says("1")
        ada.types("1\r")
        await ada.hears("You lay")
        ada.types("hx\x7f\x1b[Dan")
        await ada.until(lambda: ada.session.position.number > 1 and ada.session.position.turn == 0)
        await ada.settles()
        assert ada.output.endswith("hx\b \ban")
        ada.types("d\r")
        assert (await ada.hears("You hold")).startswith("hx\b \band\nBix lays")


async def test_a_number_does_not_answer_a_question_that_was_not_heard(tmp_path):
    async with solo(tmp_path, TWO_SEATS) as ada:
        await ada.says("1")
        await ada.says("1")
        ada.types("1")
        await ada.until(lambda: ada.session.position.number > 1 and ada.session.position.turn == 0)
        await ada.settles()
        ada.types("\n")
        assert "Where will you lay" not in await ada.hears("The question has just changed")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("99", "Choose from 1 to 6."),
        ("0", "Choose from 1 to 6."),
        ("x" * 401, "over 400 characters"),
        ("hand", "hand does nothing here."),
        ("qiut", "Did you mean quit?"),
        ("q", "Did you mean quit?"),
        ("\x1b]0;\x07{word}\x9b", "is not a command."),
        ("name " + "n" * 30, "20"),
        ("", "Main menu."),
    ],
)
async def test_a_bad_line_is_answered_and_changes_nothing(tmp_path, line, answer):
    async with solo(tmp_path) as ada:
        assert answer in await ada.says(line)
        assert "\x1b" not in ada.output and not ada.session.table and ada.session.name == "Ada"


async def test_repeat_says_it_again_and_brief_is_shorter_and_is_kept(tmp_path):
    async with solo(tmp_path, TWO_SEATS) as ada:
        assert await ada.says("row 2") == await ada.says("repeat") == await ada.says("rep")
        whole = await ada.says("")
        await ada.says("brief")
        assert len(await ada.says("")) < len(whole) / 2
    assert "brief = true" in (tmp_path / "settings.toml").read_text()


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("cubirds", ["", "", "duck 1 left", "1", "", "", "parrot 2 l", "1", "2", "toucan 3 r", "1", ""]),
        ("gobbit", ["", "2", "1", " ", "1", "0", ""]),
        ("expert", ["", "x1", "m2", ""]),
    ],
)
async def test_each_first_lesson_can_be_finished(tmp_path, language, game, lines):
    async with solo(tmp_path, settings=f'language = "{language}"') as ada:
        for line in (f"learn {game}", *lines[:-1]):
            assert "enu" not in await ada.says(line)
        assert "enu" in await ada.says(lines[-1])
    assert unfit_to_hear(ada.output) == set()


async def test_a_game_with_no_plain_part_of_its_own_is_played_by_numbers(tmp_path, third_game):
    async with solo(tmp_path, Setup("pairs", 2, {}, 1, "easy")) as ada:
        await ada.hears("Your turn")
        await ada.says("1")
        assert ada.session.position.number > 0


async def test_a_yes_takes_the_suggestion_just_made_and_no_other(tmp_path):
    async with solo(tmp_path) as ada:
        assert "Did you mean learn?" in await ada.says("lern")
        assert "Which lesson?" in await ada.says("yes")
        assert "Nothing is waiting for a yes" in await ada.says("yes")


async def test_back_from_an_option_keeps_the_table_that_is_being_set_up(tmp_path):
    async with solo(tmp_path) as ada:
        await ada.says("new cubirds")
        await ada.chooses("Bots,")
        await ada.says("1")
        await ada.chooses("level")
        assert re.search("1: Start the game\n(.*\n)*.*Bots, 1\n", await ada.says("back"))
