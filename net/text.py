"""What players type, made safe to show: names and chat."""

import unicodedata

MAX_NAME_CHARS = 20
MAX_CHAT_CHARS = 200
MAX_MARKS = 2  # on one letter; more spill into the lines around it

# Blanks that Unicode files under letters and symbols, then what joins or restyles emoji,
# whose width terminals disagree on.
_UNSHOWN = frozenset([0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, 0x3164, 0xFFA0, 0x20E3]).union(
    range(0xFE00, 0xFE10), range(0x1F3FB, 0x1F400), range(0xE0100, 0xE01F0)
)
_LOOKALIKES = str.maketrans(
    "авеһнікјморԛѕтсухԁԝαβεζηικμνορτυχϲıɡ01i|",
    "abehhlkjmopqstcyxdwabezhlkmnoptyxclgolll",
)


def plain(text: str) -> str:
    """One line without escape codes, direction overrides or invisible characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept = []
    marks = MAX_MARKS
    for character in unicodedata.normalize("NFC", " ".join(text.split())):
        category = unicodedata.category(character)
        if category.startswith("C") or ord(character) in _UNSHOWN:
            continue
        marks = marks + 1 if category.startswith("M") else 0
        if marks <= MAX_MARKS:
            kept.append(character)
    return " ".join("".join(kept).split())


def name_key(name: str) -> str:
    """Equal for names that pass for each other: by case, accents, spacing or look-alike letters."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LOOKALIKES)
    return "".join(letter for letter in letters if letter.isalnum()).replace("rn", "m") or name


def numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    return name[: MAX_NAME_CHARS - len(suffix)].rstrip() + suffix
