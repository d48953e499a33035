import re
import shutil
import string
import subprocess
from pathlib import Path
from typing import get_args

import pytest
from rich.cells import cell_len

from cardtable.net import refusal
from cardtable.net.protocol.messages import Departure, Farewell
from cardtable.tui import words
from cardtable.tui.words import notices
from scripts.words import CATALOGUES, ROOT, compiled, read, words_in, words_in_the_code


@pytest.fixture(params=words.LANGUAGES)
def language(request):
    words.set_language(request.param)


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("path", CATALOGUES.values(), ids=CATALOGUES)
def test_every_string_is_translated_with_its_placeholders_and_within_its_width(path):
    catalogue, wanted = read(path), [message for message in words_in_the_code() if message.id]
    assert len(catalogue) == len(wanted)
    for message in wanted:
        translation = catalogue.get(forms(message.id)[0], message.context)
        assert translation and all(forms(translation.string)) and not translation.fuzzy, message.id
        for english, translated in zip(forms(message.id), forms(translation.string), strict=True):
            assert placeholders(english) == placeholders(translated), english
            if limit := re.fullmatch(r"(\d+) letters", message.context or ""):
                assert max(cell_len(english), cell_len(translated)) <= int(limit[1]), translated
    assert path.with_suffix(".mo").read_bytes() == compiled(catalogue)


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs msgfmt, from gettext")
@pytest.mark.parametrize("path", CATALOGUES.values(), ids=CATALOGUES)
def test_gettexts_own_check_accepts_the_catalogue(path, tmp_path):
    done = subprocess.run(["msgfmt", "-c", "-o", tmp_path / "out.mo", path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_no_screen_writes_a_sentence_past_gettext():
    sentence = re.compile(r'\b(Span|Item|tell|protest)\(\s*f?"[^"{]*[A-Za-z]{3}')
    sources = Path(words.__file__).parents[1].rglob("*.py")
    assert [path.name for path in sources if sentence.search(path.read_text(encoding="utf-8"))] == []


def test_every_code_has_a_sentence_of_its_own_that_fits_the_prompt(language):
    refusals = [notices.refusal(reason, "x" * 20) for reason in get_args(refusal.Reason)]
    assert len(set(refusals)) == len(refusals)
    assert max(map(cell_len, [*refusals, *map(notices.departure, get_args(Departure))])) < 80
    assert len({notices.farewell(reason) for reason in get_args(Farewell)}) == len(get_args(Farewell))


@pytest.mark.parametrize(
    ("env", "expected"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "en_GB"}, "en"),
        ({"LANG": "de_DE", "LANGUAGE": "de:fr"}, "fr"),
        ({"LANG": "C"}, None),
    ],
)
def test_the_language_follows_the_environment(env, expected):
    assert words.language_of(env) == expected


def test_words_inside_an_f_string_are_found_and_words_that_are_put_together_are_refused():
    assert list(words_in("""f"{_('one')}, {pgettext('command', 'two')}" """)) == [
        ("one", None),
        ("two", "command"),
    ]
    with pytest.raises(ValueError, match="no catalogue can hold"):
        list(words_in('_(f"Hello {name}")'))


def test_words_that_the_catalogue_lacks_are_noticed_when_they_are_shown(untranslated):
    words._("Concede"), words._("Not in any catalogue")
    assert untranslated == {"Not in any catalogue"}
    untranslated.clear()


def test_the_page_has_each_of_its_words_in_french():
    source = (ROOT / "net/doors/web/page/words.js").read_text(encoding="utf-8")
    english, french = (
        dict(re.findall(r"(\w+):\s+(\".*\"),", re.search(rf"const {name} = {{(.*?)\n}};", source, re.S)[1]))
        for name in ("en", "fr")
    )
    assert english and english.keys() == french.keys()
    assert [name for name in english if english[name] == french[name]] == []
