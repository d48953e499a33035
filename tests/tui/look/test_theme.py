import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from cardtable.tui.look import MAX_THEME_BYTES, ThemeError, load_theme, theme_names
from cardtable.tui.look.roles import ROLES

NAVY = 'based_on = "light"\n[colours]\naccent = "#001f5c"\n[colours16]\naccent = "blue"\n'


def refusal(name, folder):
    with pytest.raises(ThemeError) as caught:
        load_theme(name, folder)
    return caught.value


@pytest.mark.parametrize("name", theme_names(None))
def test_a_built_in_theme_has_every_role_and_no_mistake(name, tmp_path):
    theme = load_theme(name, None)
    assert set(theme.colours) == set(theme.colours16) == set(ROLES)
    shutil.copy(theme.file, tmp_path / "copy.toml")
    copy = load_theme("copy", tmp_path)
    assert (copy.mistakes, copy.colours, copy.ascii) == ((), theme.colours, theme.ascii)


def test_a_players_themes_are_listed_after_the_built_in_ones(tmp_path):
    for name in ("Navy.TOML", "felt.toml", "notes.txt", "._navy.toml"):
        (tmp_path / name).touch()
    assert theme_names(tmp_path) == ["felt", "light", "contrast", "ascii", "navy"]
    assert theme_names(tmp_path / "absent") == ["felt", "light", "contrast", "ascii"]


def test_a_theme_gives_only_what_it_changes(tmp_path):
    (tmp_path / "navy.toml").write_text(NAVY)
    assert load_theme("navy", tmp_path).colours == {
        **load_theme("light", None).colours,
        "accent": (0, 31, 92),
    }


@pytest.mark.parametrize(("name", "base"), [("mine", "felt"), ("light", "light")])
def test_the_default_base_is_felt_or_the_built_in_namesake(tmp_path, name, base):
    (tmp_path / f"{name}.toml").write_text('colours.card = "#fed"')
    assert load_theme(name, tmp_path).colours == {**load_theme(base, None).colours, "card": (255, 238, 221)}


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "cp1252"])
def test_a_file_that_is_not_utf8_is_refused_for_that(tmp_path, encoding):
    (tmp_path / "navy.toml").write_text(f"# bleu foncé\n{NAVY}", encoding)
    assert refusal("navy", tmp_path).problem == "not_utf8"


def test_a_file_as_windows_saves_it_reads_like_a_clean_one(tmp_path):
    (tmp_path / "navy.toml").write_text(NAVY)
    (tmp_path / "windows").mkdir()
    (tmp_path / "windows" / "NAVY.Toml").write_bytes(NAVY.upper().replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_theme("Navy", tmp_path / "windows") == load_theme("navy", tmp_path)


@pytest.mark.parametrize(
    ("line", "key", "problem", "detail"),
    [
        ("table", "", "syntax", ""),
        ("[colors]", "colors", "unknown_key", "colours"),
        ('tabel = "#000"', "colours.tabel", "unknown_key", "table"),
        ('table = "green"', "colours.table", "bad_value", "#1a2b3c"),
        ("table = 222", "colours.table", "bad_value", "#1a2b3c"),
        ("table = []", "colours.table", "bad_value", "#1a2b3c"),
        ('based_on = "mine"', "based_on", "bad_value", "felt, light"),
        ('based_on = "felt"', "based_on", "repeated", "1"),
        ('ascii = "maybe"', "ascii", "bad_value", "true"),
    ],
)
def test_a_mistake_costs_its_own_line_which_is_named(tmp_path, line, key, problem, detail):
    path = tmp_path / "navy.toml"
    path.write_text(NAVY)
    clean = load_theme("navy", tmp_path)
    path.write_text(NAVY.replace("[colours]\n", f"[colours]\n{line}\n"))
    theme = load_theme("navy", tmp_path)
    [mistake] = theme.mistakes
    assert replace(theme, mistakes=()) == clean
    assert (theme.file, mistake.line, mistake.text) == (str(path), 3, line)
    assert (mistake.key, mistake.problem) == (key, problem) and detail in mistake.detail


def test_what_can_mean_only_one_thing_is_read(tmp_path):
    (tmp_path / "a.toml").write_text("[colours\ntable = #123 # dusk\ntext = ffeedd\nascii = True")
    theme = load_theme("a", tmp_path)
    assert (theme.colours["table"], theme.colours["text"]) == ((17, 34, 51), (255, 238, 221))
    assert (theme.ascii, theme.mistakes) == (True, ())


@pytest.mark.parametrize("text", ["a = " + "[" * 5000, "a = " + "{a=" * 330, "a." * 490 + "a = 1"])
def test_deep_nesting_is_one_more_mistake(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text)
    assert [mistake.line for mistake in load_theme("mine", tmp_path).mistakes] == [1]


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "mine.toml").write_text("#" * (MAX_THEME_BYTES + 1))
    assert refusal("mine", tmp_path).problem == "too_large"


@pytest.mark.parametrize("name", ["navy", "../navy", "glyphs", ""])
def test_only_listed_names_load(tmp_path, name):
    (tmp_path / "navy.toml").write_text(NAVY)
    (tmp_path / "themes").mkdir()
    error = refusal(name, tmp_path / "themes")
    assert (error.problem, error.detail) == ("missing", "felt, light, contrast, ascii")


def test_a_file_that_cannot_be_opened_gives_the_systems_reason(tmp_path, monkeypatch):
    def denied(*_, **__):  # a file's mode would not stop root
        raise PermissionError(13, "Permission denied")

    (tmp_path / "mine.toml").touch()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", denied)
        error = refusal("mine", tmp_path)
    assert (error.problem, error.detail) == ("unreadable", "Permission denied")


def test_the_manuals_example_loads(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "themes.md").read_text("utf-8")
    (tmp_path / "dusk.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    assert load_theme("dusk", tmp_path).colours["table"] == (0x1B, 0x24, 0x47)
