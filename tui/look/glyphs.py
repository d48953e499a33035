"""The last step before the terminal: takes out the characters and colours that it cannot show."""

import tomllib
import unicodedata
from functools import cache, lru_cache

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from cardtable.tui.look.display import Charset
from cardtable.tui.look.theme import DATA_FOLDER


class TerminalFilter(LineFilter):
    def __init__(self, charset: Charset, mono: bool) -> None:
        super().__init__(enabled=mono or charset != "unicode")
        self._charset = charset
        self._mono = mono

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if self._charset != "unicode":
            segments = [
                segment
                if segment.text.isascii()
                else segment._replace(text=_plain(segment.text, self._charset))
                for segment in segments
            ]
        if self._mono:
            segments = [
                Segment(text, style and _colourless(style), control) for text, style, control in segments
            ]
        return segments


@lru_cache(1024)
def _colourless(style: Style) -> Style:
    # Rich drops the meta with the colour, and Textual's mouse handling needs it.
    return style.without_color + Style(meta=style.meta or None)


@lru_cache(2048)
def _plain(text: str, charset: Charset) -> str:
    plain = "".join(_stand_in(character, charset) for character in text)
    # A joined emoji is narrower than its parts.
    return set_cell_size(plain, cell_len(text))


@lru_cache(1024)
def _stand_in(character: str, charset: Charset) -> str:
    if character.isascii():
        return character
    if charset == "console":
        if character in _table("console"):
            return _table("console")[character]
        if character.encode("cp437", errors="ignore"):
            return character
    if charset == "narrow" and (safe := _of_certain_width(character)):
        return safe
    if character in _table("ascii"):
        return _table("ascii")[character]
    width = cell_len(character)
    letter = unicodedata.normalize("NFKD", character)[0]
    if latin := _table("letters").get(letter.lower()):
        letter = latin if letter.islower() else latin.upper()
    return letter.ljust(width) if width and letter.isascii() else "?" * width


def _of_certain_width(character: str) -> str | None:
    """Itself, or a letter followed by its accent: é may be drawn wide, but e is not."""
    for form in (character, unicodedata.normalize("NFD", character)):
        if not cell_len(form) or unicodedata.east_asian_width(form[0]) != "A":
            return form
    return None


@cache
def _table(name: str) -> dict[str, str]:
    groups = tomllib.loads((DATA_FOLDER / "glyphs.toml").read_text("utf-8"))[name]
    return {character: stand_in for stand_in, characters in groups.items() for character in characters}
