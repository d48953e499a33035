import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.net.protocol.intents import Setup
from cardtable.tui.lenient_toml.document import Mistake
from cardtable.tui.prefs.keys import usual_keys
from cardtable.tui.prefs.profile import Profile
from cardtable.tui.prefs.settings import Settings, read_settings
from cardtable.tui.words import notices
from tests.support.app import QUIET, profile_in, solo

CLEAN = '# mine\nname = "Zoé"\ntheme = "light"\nlanguage = "fr"\n[keys]\nflip = "j"\n'


def saved_as(folder, data):
    (folder / "settings.toml").write_bytes(data)
    return profile_in(folder, None)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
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
    "data", [CLEAN.encode("utf-16"), CLEAN.encode("cp1252"), "bell = true".encode("utf-16-le")]
)
def test_a_file_that_is_not_utf8_is_named_and_no_save_changes_it(tmp_path, data):
    profile = saved_as(tmp_path, data)
    assert profile.settings == Settings()
    assert profile.change(theme="ascii") == profile.mistakes == [Mistake("", "not_utf8")]
    assert (profile.settings.theme, (tmp_path / "settings.toml").read_bytes()) == ("ascii", data)
    assert notices.mistake("file", *profile.mistakes[0]) == "file: it is not UTF-8 text; save it as UTF-8"


@pytest.mark.parametrize(
    ("lines", "values"),
    [
        ("animation = False", {"animation": False}),
        ('Animation: "no" ; at work', {"animation": False}),
        ("auto-flip = ON,", {"switches": frozenset({"auto_flip"})}),
        ("theme = light  # by day", {"theme": "light"}),
        ("name = Zoé O'Neil", {"name": "Zoé O'Neil"}),
        ("name = 007", {"name": "007"}),
        ("name = True", {"name": "True"}),
        ("name\u00a0= « Zoé »", {"name": "Zoé"}),
        ("name = “N° #1”", {"name": "N° #1"}),
        ("bell = true", {}),
        ('[keys\nflip = j\nslap_1 = 9\nclap = "\\"', {"keys": {"flip": "j", "slap_1": "9", "clap": "\\"}}),
        ('keys]\nflip = "j"\npace = "slow"', {"keys": {"flip": "j"}, "pace": "slow"}),
        ('name = """\nAda"""', {"name": "Ada"}),
    ],
)
def test_what_can_mean_only_one_thing_is_read(lines, values):
    assert read_settings(f"bell = true\n{lines}\n") == (Settings(bell=True, **values), [])


@pytest.mark.parametrize(
    ("line", "key", "problem"),
    [
        ('langage = "fr"', "langage", "unknown_key"),
        ('pace = "warp"', "pace", "bad_value"),
        ("animation = 3", "animation", "bad_value"),
        ("animation =", "animation", "syntax"),
        ("animation", "", "syntax"),
        ('name = "Ada', "name", "syntax"),
        ('name = """Ada', "name", "syntax"),
        ("name = [", "name", "syntax"),
        ("name = []", "name", "bad_value"),
        ('name = "Ada" pace = "slow"', "name", "syntax"),
        ("bell = false", "bell", "repeated"),
        ("<<<<<<< HEAD", "", "syntax"),
        ("[kyes]", "kyes", "unknown_key"),
        ("[general]", "general", "unknown_key"),
        ("[]", "", "unknown_key"),
        (f'name = "{"x" * 21}"', "name", "bad_value"),
        ("keys = 1", "keys", "bad_value"),
        ('keys = {flip = "g"}', "keys.flip", "key_in_use"),
        ('keys = {flip = "escape"}', "keys.flip", "bad_value"),
        ('last_table = {game = "go", seats = 2}', "last_table.game", "bad_value"),
    ],
)
def test_a_mistake_costs_its_own_line_which_is_named_and_kept(tmp_path, line, key, problem):
    profile = profile_in(tmp_path, f'bell = true\n{line}\nwelcomed = true\ndefend = "j"\n')
    rest = {"bell": True, "welcomed": True, "keys": {"defend": "j"}}
    assert profile.settings == Settings(**rest)
    assert [(it.key, it.problem, it.line, it.text) for it in profile.mistakes] == [(key, problem, 2, line)]
    assert [mistake.text for mistake in profile.change(theme="light")] == [line]
    assert profile_in(tmp_path, None).settings == Settings(theme="light", **rest)


def test_one_bad_option_keeps_the_rest_of_the_last_table():
    settings, [mistake] = read_settings('[last_table]\ngame = cubirds\nseats = 3\noptions.lay = "some"')
    assert (settings.last_table, mistake.line) == (Setup("cubirds", 3), 4)


def test_saving_keeps_comments_and_turns_a_mistake_in_the_way_into_one(tmp_path):
    before = """\
theme = felt # by night
pace = "warp"

# my keys
[keys]
flip = "j"  # left hand
clap = "z"  # little finger
dance = "y"
"""
    after = """\
theme = "light"  # by night
# pace = "warp"
pace = "slow"

# my keys
[keys]
call = "u"
flip = "j"  # left hand
# little finger
dance = "y"
"""
    profile_in(tmp_path, before).change(theme="light", pace="slow", keys={"flip": "j", "call": "u"})
    assert (tmp_path / "settings.toml").read_text() == after


LINES = ["bell = true", "bell = false", "pace = warp", "pace = slow", "pace =", "name = [", "]", 'name = """']
LINES += ["[keys]", "[kyes", "flip = j", "flip = u", 'keys = {flip = "j", x = 1}', "keys.clap = z", "# note"]
LINES += ["[last_table]", "game = gobbit", "seats = 3", "seats = 99", "[last_table.options]", "options = 1"]
CHANGES = [{"bell": True}, {"pace": "fast"}, {"keys": {}}, {"keys": {"flip": "y"}}]
CHANGES += [{"last_table": Setup("cubirds", 2)}]


class InMemory:
    label = "settings"

    def __init__(self, text):
        self.write(text)

    def read(self):
        return self._text

    def write(self, text):
        self._text = text


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(LINES) | st.text(max_size=8)), st.sampled_from(CHANGES))
def test_whatever_the_file_a_change_is_saved_and_nothing_else_changes(lines, change):
    storage = InMemory("\n".join(lines))
    profile = Profile(storage)
    profile.change(**change)
    assert Profile(storage).settings == profile.settings
    assert all(mistake.text in storage.read() for mistake in profile.mistakes)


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
    assert (settings.every_key["defend"], mistakes) == ("j", [])
    assert [action for action in usual_keys() if f"`{action}`" not in manual and "slap_" not in action] == []


async def test_mistakes_are_named_on_screen_and_the_app_carries_on(tmp_path):
    (tmp_path / "themes").mkdir()
    (tmp_path / "themes/mine.toml").write_text('[colours]\ntable = "greenish"')
    async with solo(tmp_path, settings=QUIET + 'theme = "mine"\nbel = true') as user:
        await user.sees("A mistake in a file")
        said = "".join(span.text for line in user.app.screen.paragraphs() for span in line)
        assert "(bel = true): unknown key; did you mean bell?" in said
        assert 'mine.toml: line 2 (table = "greenish"): this value will not do' in said
        await user.press("enter")
        assert "Play CuBirds" in user.text


async def test_the_theme_the_language_and_a_key_change_live(tmp_path):
    async with solo(tmp_path) as user:
        felt = user.app.look.style("text", "table")
        await user.press("o", "down", "right", "down", "left")
        await user.click("Touches")
        await user.press("down", "enter", "enter", "q")
        assert "Cette touche est prise" in user.text
        await user.press("f1", "escape", "escape", "escape")
        assert "Jouer à CuBirds" in user.text and "F1  règles" in user.text
        assert user.app.look.style("text", "table") != felt and "Deux jeux" in user.on_surface("table")
    settings = profile_in(tmp_path, None).settings
    assert (settings.theme, settings.language, settings.keys) == ("light", "fr", {"rules": "f1"})


async def test_a_mistake_is_named_on_the_way_straight_to_a_table(tmp_path):
    async with solo(tmp_path, Setup("gobbit", 3, {}, 2), settings=QUIET + "bel = true") as user:
        await user.until(lambda: user.app.session.position)
        await user.settle()
        assert "did you mean bell?" in " ".join(user.app.screen.paragraphs()[0][0].text.split())
        await user.press("enter")
        assert "Cemetery" in user.text
