import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual._border import BORDER_CHARS
from textual.color import Color
from textual.keys import KEY_DISPLAY_ALIASES
from textual.scrollbar import ScrollBarRender

from cardtable.tui.look import Look, load_theme
from tests.tui.look.terminals import CONSOLE, TRUE, VT100

SYMBOLS = "─│╭╮╰╯┌┐└┘├┤┬┴┼━┃┏┓┗┛═║╔╗╚╝╌╎▀▄█▌▐░▒▓▁▂▃▅▆▇●○▲■◆◇◀▶▼←→↑↓×·…★✓✗«»’–—≈⇄\u00a0\u202f"
GROUND = Color(0, 0, 0)
ASCII = TRUE.look("ascii")
NARROW = Look(load_theme("felt", None), TRUE.display.limited_to("narrow"))


def sent(look, text):
    return look.line_filter().apply([Segment(text)], GROUND)[0].text


@pytest.mark.parametrize("look", [ASCII, NARROW, VT100.look(), CONSOLE.look()])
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


@pytest.mark.parametrize("look", [ASCII, NARROW, CONSOLE.look()])
def test_what_textuals_own_widgets_draw_has_a_stand_in(look):
    borders = [piece for rows in BORDER_CHARS.values() for row in rows for piece in row]
    bars = ScrollBarRender.VERTICAL_BARS + ScrollBarRender.HORIZONTAL_BARS
    boxes_and_blocks = map(chr, range(0x2500, 0x25A0))
    assert "?" not in sent(look, "".join([*borders, *bars, *KEY_DISPLAY_ALIASES.values(), *boxes_and_blocks]))


def test_a_terminal_that_draws_some_characters_wide_keeps_names_readable():
    assert sent(NARROW, "╭─ Zoé Noël 鳥 राम Иван Σοφια") == ".- Zoe\u0301 Noël 鳥 राम Ivan Sofia"


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(max_codepoint=0x3100, exclude_categories=["Cc"]) | st.sampled_from(SYMBOLS)))
def test_such_a_terminal_is_sent_nothing_of_doubtful_width(text):
    safe = sent(NARROW, text)
    assert cell_len(safe) == cell_len(text)
    assert not [it for it in safe if unicodedata.east_asian_width(it) == "A" and cell_len(it)]


def test_its_pictures_are_line_art_in_colour():
    cells = [cell for line in NARROW.picture("robin", "small", "card") for cell in line]
    assert all(character.isascii() for character, _ in cells)
    assert NARROW.style("on_robin", "robin") in [style for _, style in cells]
