import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.tui.terminal.keyboard import ANSWER_SECONDS, ESCAPE_SECONDS, MAX_PASTE_BYTES, Keyboard, Stroke

ANSWER = b"\x1b[12;34R"


def texts(*chunks):
    keyboard = Keyboard()
    return [stroke.text for chunk in chunks for stroke in keyboard.feed(chunk, 0)]


def test_strokes_are_the_same_whole_and_byte_by_byte():
    strokes = ["a", "é", "🦉", "\x1b[A", "\x1bOP", "\x1b[[A", "\x1b[<0;3;4M", "\x1b", "\x1b[1;1R", "3"]
    data = "".join(strokes).encode()
    assert texts(data) == texts(*(bytes([byte]) for byte in data)) == strokes


@pytest.mark.parametrize("cut", range(1, len(ANSWER)))
def test_a_split_answer_is_mended_however_late_and_keeps_its_first_time(cut):
    keyboard = Keyboard()
    keyboard.expect_answer()
    assert keyboard.feed(ANSWER[:cut], 1) == []
    if keyboard.patience is not None:
        assert keyboard.give_up() == [Stroke("\x1b", 1)]
    assert keyboard.feed(ANSWER[cut:] + b"5", 60) == [Stroke(ANSWER.decode(), 1), Stroke("5", 60)]


def test_escape_waits_longer_only_for_a_terminal_that_does_answer():
    keyboard = Keyboard()
    keyboard.expect_answer()
    keyboard.feed(b"\x1b", 0)
    assert keyboard.patience == ESCAPE_SECONDS
    keyboard.expect_answer()
    keyboard.feed(ANSWER + b"\x1b", 0)
    assert keyboard.patience == ANSWER_SECONDS


def test_latin_1_bytes_are_letters():
    assert texts(b"\xe9a\xa3\xff1") == ["é", "a", "£", "ÿ", "1"]


def test_an_old_style_click_is_a_click_and_not_digits():
    assert texts(b"\x1b[M 12\x1b[M#12") == ["\x1b[<0;17;18M", "\x1b[<0;17;18m"]


def test_a_paste_is_one_bounded_line_of_text():
    assert texts(b"\x1b[200~a\r\nb\x07\x1b[2", b"01~c") == ["a b", "c"]
    assert texts(b"\x1b[200~", b"x" * 100_000, b"\x1b[201~") == ["x" * MAX_PASTE_BYTES]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.binary(max_size=8) | st.sampled_from([b"\x1b", b"\x1b[", b"\x1b[200~", b"1;" * 20])))
def test_the_keyboard_recovers_from_any_bytes(chunks):
    assert texts(*chunks, b"~~~~\x1b[201~", b"x")[-1] == "x"
