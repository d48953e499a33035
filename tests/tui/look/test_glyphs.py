import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from tests.tui.look.terminals import CONSOLE, TRUE, VT100

SYMBOLS = "─│╭╮╰╯┌┐└┘├┤┬┴┼━┃┏┓┗┛═║╔╗╚╝╌╎▀▄█▌▐░▒▓▁▂▃▅▆▇●○▲■◆◇◀▶▼←→↑↓×·…★✓✗«»’–—≈⇄\u00a0\u202f"
GROUND = Color(0, 0, 0)
ASCII = TRUE.look("ascii")


def sent(look, text):
    return look.line_filter().apply([Segment(text)], GROUND)[0].text


@pytest.mark.parametrize("look", [ASCII, VT100.look(), CONSOLE.look()])
def test_every_symbol_has_a_stand_in_and_the_shapes_stay_distinct(look):
    assert "?" not in sent(look, SYMBOLS)
    assert len(sent(look, SYMBOLS)) == len(SYMBOLS)
    assert len(set(sent(look, "●▲■○"))) == 4


def test_ascii_strips_accents_and_marks_the_rest():
    assert sent(ASCII, "╭─ Envolée ● Zoe\u0308 鳥") == ".- Envolee o Zoe ??"


def test_the_console_keeps_what_its_font_has():
    assert sent(CONSOLE.look(), "╭─ Envolée À ▀▄ ★") == "┌─ Envolée A ▀▄ *"


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from("👩\u200d❤\ufe0f½ﬁ")))
def test_any_text_becomes_ascii_of_the_same_width(text):
    assert sent(ASCII, text).isascii()
    assert len(sent(ASCII, text)) == cell_len(text)


def test_without_colour_even_the_default_colours_go():
    style = Style(color="default", bgcolor="#123456", reverse=True, meta={"@click": "quit"})
    [(_, plain, _)] = VT100.look().line_filter().apply([Segment("x", style)], GROUND)
    assert plain.render("x") == "\x1b[7mx\x1b[0m"
    assert plain.meta == {"@click": "quit"}


def test_a_capable_terminal_pays_nothing():
    line = [Segment(SYMBOLS, Style(color="red"))]
    assert TRUE.look().line_filter().apply(line, GROUND) is line
