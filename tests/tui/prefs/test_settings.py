import re
from pathlib import Path

import pytest

from cardtable.tui.prefs.keys import DEFAULT_KEYS
from cardtable.tui.prefs.settings import Settings, read_settings
from tests.support.app import QUIET, profile_in, solo

CLEAN = '# mine\nname = "Zoé"\ntheme = "light"\nlanguage = "fr"\n[keys]\nflip = "j"\n'


def saved_as(folder, data):
    (folder / "settings.toml").write_bytes(data)
    return profile_in(folder, None)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.upper().replace("ZOÉ", "Zoé").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_and_saves_like_a_clean_one(tmp_path, data):
    profile = saved_as(tmp_path, data)
    assert (profile.settings, profile.mistakes) == (Settings("Zoé", "light", "fr", keys={"flip": "j"}), [])
    assert profile.change(theme="ascii", bell=True) == []
    assert profile_in(tmp_path, None).settings == Settings(
        "Zoé", "ascii", "fr", bell=True, keys={"flip": "j"}
    )
    assert "# mine" in (tmp_path / "settings.toml").read_text().lower()


@pytest.mark.parametrize(
    ("line", "key", "problem"),
    [
        ('langage = "fr"', "langage", "unknown_key"),
        ('pace = "warp"', "pace", "bad_value"),
        ("animation = 3", "animation", "bad_value"),
        (f'name = "{"x" * 21}"', "name", "bad_value"),
        ("keys = 1", "keys", "bad_value"),
        ('keys = {flip = "g"}', "keys.flip", "key_in_use"),
        ('keys = {flip = "escape"}', "keys.flip", "bad_value"),
        ('last_table = {game = "go", seats = 2}', "last_table", "bad_value"),
        ('last_table = {game = "cubirds", seats = 2, options = {lay = "some"}}', "last_table", "bad_value"),
    ],
)
def test_a_mistake_spoils_one_key_and_the_file_is_left_alone(tmp_path, line, key, problem):
    text = f"bell = true\n{line}\n"
    profile = profile_in(tmp_path, text)
    assert (profile.settings, [mistake[:2] for mistake in profile.mistakes]) == (
        Settings(bell=True),
        [(key, problem)],
    )
    assert profile.change(theme="light") == profile.mistakes
    assert (profile.settings.theme, (tmp_path / "settings.toml").read_text()) == ("light", text)


def test_two_copies_keep_each_others_changes_and_flags_are_not_saved(tmp_path):
    one, two = profile_in(tmp_path, ""), profile_in(tmp_path, None)
    one.override(name="Flag")
    one.change(bell=True)
    two.change(pace="slow")
    assert (one.overridden, two.overridden) == ({"name"}, set())
    assert profile_in(tmp_path, None).settings == Settings(pace="slow", bell=True)


def test_the_manuals_example_is_right():
    manual = (Path(__file__).parents[3] / "docs/playing.md").read_text(encoding="utf-8")
    settings, mistakes = read_settings(re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    assert (settings.key("defend"), mistakes) == ("j", [])
    assert [action for action in DEFAULT_KEYS if f"`{action}`" not in manual and "slap_" not in action] == []


async def test_mistakes_are_named_on_screen_and_the_app_carries_on(tmp_path):
    (tmp_path / "themes").mkdir()
    (tmp_path / "themes/mine.toml").write_text('[colours]\ntable = "greenish"')
    async with solo(tmp_path, settings=QUIET + 'theme = "mine"\nbel = true') as user:
        await user.sees("A mistake in a file")
        said = "".join(span.text for line in user.app.screen.paragraphs() for span in line)
        assert "settings.toml: bel: unknown key; did you mean bell?" in said
        assert "mine.toml: colours.table: this value will not do" in said
        await user.press("enter")
        assert "Play CuBirds" in user.text


async def test_the_theme_the_language_and_a_key_change_live(tmp_path):
    async with solo(tmp_path) as user:
        felt = user.app.look.style("text", "table")
        await user.press("o", "down", "right", "down", "left")
        await user.click("Touches")
        await user.press("enter", "q")
        assert "Cette touche est prise" in user.text
        await user.press("f1", "escape", "escape")
        assert "Jouer à CuBirds" in user.text and "F1  règles" in user.text
        assert user.app.look.style("text", "table") != felt and "Deux jeux" in user.on_surface("table")
    settings = profile_in(tmp_path, None).settings
    assert (settings.theme, settings.language, settings.keys) == ("light", "fr", {"rules": "f1"})
