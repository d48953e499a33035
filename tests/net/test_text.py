import pytest

from cardtable.net.text import name_key, numbered, plain


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Ada \t\r\n Byron ", "Ada Byron"),
        ("\x1b]0;title\x07\x9b2J", "]0;title2J"),
        ("abc\u202edef\u2066\u200b", "abcdef"),
        ("Zoe\u0301 漢字 [b]", "Zoé 漢字 [b]"),
        ("x" + "\u0338" * 50, "x\u0338\u0338"),
        ("\u0301\u2800\ud800", ""),
    ],
)
def test_what_is_typed_stays_plain_text(typed, shown):
    assert plain(typed) == shown


def test_look_alikes_share_a_key_and_other_names_do_not():
    assert name_key("Bill") == name_key("BiII") == name_key("Вill") == name_key("b1ll")
    assert len({name_key(name) for name in ("Ada", "Ada 2", "Ida", "漢", "字", "!!", "??")}) == 7


def test_a_numbered_name_keeps_to_the_limit():
    assert numbered("x" * 20, 12) == "x" * 17 + " 12"
