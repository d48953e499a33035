import subprocess
import sys
from itertools import combinations
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.net.text import cut, fits, numbered, plain
from cardtable.net.text.lookalikes import look_alike, name_key

WORDS = {
    "Persian": "می\u200cخواهم",
    "Persian date": "ه\u200d.ش",
    "Kurdish": "ئه\u200cمه\u200c",
    "Arabic": "ٱلرَّحْمَٰنِ",
    "Arabic number sign": "\u0601١٤٤٥",
    "Hebrew": "שָּׁ֣ל֑וֹם",
    "Hebrew, two vowels": "יְרוּשָׁלַ\u034fִם",
    "Hindi": "ज़ैंडर क्\u200cष",
    "Marathi": "दर्\u200dया",
    "Bengali": "র\u200d্যাব",
    "Sinhala": "ශ්\u200dරී",
    "Malayalam": "അവന്\u200d",
    "Kannada": "ರಾಜ್\u200cಕುಮಾರ್",
    "Tamil": "ஸ்ரீ கொடு",
    "Thai": "น้ำผึ้ง ปู่",
    "Lao": "ນີ້",
    "Khmer": "ស្ត្រី ស៊ីុំ",
    "Burmese": "လျှော့ မြွှေး ကျော်",
    "Khamti": "က\ufe00",
    "Tibetan": "བསྒྲུབས ཧྐྵྨླྺྼྻྂ",
    "Mongolian": "ᠬᠠᠷ\u180eᠠ ᠮᠣᠩᠭ\u180bᠣᠯ\u202fᠤᠨ",
    "Vietnamese": "Nguyễn Thị Phượng",
    "Yoruba": "Ọ̀ṣọ́",
    "Navajo": "ą́ą́ʼ",
    "Japanese": "葛\U000e0100城",
    "Korean": "김민준",
    "Adlam": "𞤀𞤣𞤤𞤢𞥄𞤥",
    "Nag Mundari, from Unicode 15": "\U0001e4d0\U0001e4d5\U0001e4ec",
}


@pytest.mark.parametrize("word", WORDS.values(), ids=WORDS)
def test_a_word_in_any_script_arrives_whole(word):
    assert plain(word) == plain(normalize("NFD", word)) == normalize("NFC", word)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Ada \t\r\n Byron ", "Ada Byron"),
        ("\x1b]0;title\x07\x9b2J", "]0;title2J"),
        ("abc\u202edef\u2066\u200b", "abcdef"),
        ("ש\u200fל\u061cו\u2028ם", "שלו ם"),
        ("Zoe\u0301 漢字 [b]", "Zoé 漢字 [b]"),
        ("Zoe\u200b\u0301", "Zoé"),
        ("x" + "\u0338" * 50, "x\u0338\u0338"),
        ("x" + "\u0338\u200d\u034f" * 50, "x\u0338\u0338"),
        ("x\u0e49\u0e47\u0f72\u0f7a", "x\u0e49\u0e47"),
        ("ก" + "\u0e49\u0e47\u0e4a" * 30, "ก\u0e49\u0e47\u0e4a\u0e49"),
        ("\u0301\u2800\ud800\u3164\u200d\U000e0041", ""),
        ("A\u200cd\u200da\ufe00\u180b\u00ad", "Ada"),
        ("\u200cمی" + "\u200c" * 50 + "خ", "می\u200cخ"),
        ("葛\U000e0100\U000e0101\U000e0102", "葛\U000e0100"),
        ("👩🏽\u200d🚀 ❤\ufe0f 1\ufe0f\u20e3", "👩🚀 ❤ 1"),
    ],
)
def test_what_hides_reorders_or_spills_is_dropped(typed, shown):
    assert plain(typed) == shown


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text(st.characters() | st.sampled_from("".join(WORDS.values())), max_size=20))
def test_plain_text_stays_as_it_is_and_has_a_key(typed):
    shown = plain(typed)
    assert plain(shown) == shown
    assert name_key(shown) or not shown


@pytest.mark.parametrize(
    "names",
    [
        "Bill BiII Вill b1ll Bi|l 𝐁𝐢𝐥𝐥 Ｂｉｌｌ Ᏼill ʙill",
        "Ada ADA a.d.a Adà Аda Αdα Adaʼ Ada! A\u0338da A\u0e49da Ⓐda ⒜da ꓮꓓꓮ",
        "Bill biII B1ll BILL",
        "Ian lan IAN ian 1an Іan",
        "Lan lan 1an",
        "Arnþór ARNÞÓR",
        "Daði DAÐI",
        "Маша МАША",
        "Кузьма КУЗЬМА",
        "Σάρρα ΣΆΡΡΑ σάρρα",
        "Άννα ΆΝΝΑ άννα",
        "Eva Eνa Εѵа",
        "Tom Torn T0M Тоm Tօm Tంm",
        "Zoé Zoe Zoë Zоё",
        "Вера вера ВЕРА Bepa",
        "Егор ЕГОР Erop",
        "Иван ИВАН иван Ивaн Иʙан",
        "Ольга ОЛЬГА Oльra",
        "Νίκος ΝΊΚΟΣ νίκος Nίκoς",
        "Ελένη ΕΛΈΝΗ Eλέvη",
        "O'Neil OיNeil ONeil",
        "Strauß STRAUSS",
        "Hưng HƯNG Нưng",
        "محمد محـــمد",
        "علي علی",
        "राम रा\u200dम राम\u200c",
        "അവന്\u200d അവൻ",
        "カナ ｶﾅ 力ナ",
        "葛城 葛\U000e0100城",
        "!! ǃǃ",
    ],
)
def test_look_alikes_pass_for_the_first_name(names):
    first, *others = map(plain, names.split())
    assert [other for other in others if not (look_alike(first, other) and look_alike(other, first))] == []


@pytest.mark.parametrize(
    "names",
    [
        "Ada Ada2 Ida 漢 字 !! ?? 🦉 🦜",
        "राम रमा रम रोम रीमा रामः रां",
        "কমল কামাল কোমল",
        "கலா கால கலை",
        "กิน กัน กน ก้น มา ม้า",
        "ཀ ཀི ཀུ རྐ",
        "မောင် မင် မင်း",
        "かき がき かぎ ハン バン パン ビル ビール ノア ア",
        "악기 아끼 민 미",
        "Ian Lan Lisa Ilsa Ali All Lia Ila Lina Ilna",
        "Іan Lan",
        "TOM TORN",
        "Daði Dai Þóra Þórða Pora",
        "Mia Rnia Eva Ena Guy Gyu",
        "Анна Ahha Нана Haha",
        "Май Маи Мая",
        "Hung Hưng Hứng Hừng Hụng Hủng",
        "Đào Đáo Dao Tuấn Tuần Tuan",
        "حسن حسين حُسن خسن",
        "שרה שירה שָׂרָה",
        "ตา ดา คา มา ฆา ทา ฑา",
        "Игорь Игорв",
        "پری ثری",
        "יוסי יוס וס",
    ],
)
def test_different_words_stay_distinct(names):
    pairs = combinations(names.split(), 2)
    assert [(one, other) for one, other in pairs if look_alike(plain(one), plain(other))] == []


def test_the_tables_are_read_only_when_they_are_needed():
    code = (
        "from cardtable.net.text import characters, lookalikes, plain\n"
        "plain('Zoé'); assert not characters._table.cache_info().currsize\n"
        "plain('राम'); assert not lookalikes._prototypes.cache_info().currsize"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_numbered_name_keeps_to_the_limit():
    assert numbered("x" * 20, 12) == "x" * 17 + " 12"


def test_lengths_are_counted_after_composing_and_no_letter_is_split():
    apart = "e\u0301" * 20
    assert (fits(apart, 20), fits(apart + "e", 20), cut(apart + "e", 20)) == (True, False, "é" * 20)
    assert (cut("रामी", 3), numbered("x" * 17 + "q\u0301", 2)) == ("रा", "x" * 17 + " 2")
