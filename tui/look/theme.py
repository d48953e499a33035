"""Finds, reads and checks theme files."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from cardtable import themes
from cardtable.net.text_files import NotUtf8Error, read_text
from cardtable.themes import DEFAULT_THEME
from cardtable.tui.lenient_toml.document import BadValue, Document, Entry, KeyPath, Mistake, strict_entries
from cardtable.tui.look.colours import ANSI_NAMES, Rgb, from_hex
from cardtable.tui.look.roles import INKS_ON, ROLES

DATA_FOLDER = Path(themes.__file__).parent
BUILT_IN = (DEFAULT_THEME, "light", "contrast", "ascii")
MAX_THEME_BYTES = 16 * 1024

_TABLES = ("colours", "colours256", "colours16", "console")
_LAYOUT = {"": ("based_on", "ascii", *_TABLES), **dict.fromkeys(_TABLES, ROLES)}
_HEX = re.compile(r"#[0-9a-f]{3}|#?[0-9a-f]{6}")

Problem = Literal["missing", "unreadable", "not_utf8", "too_large"]
_Colour = TypeVar("_Colour")


class ThemeError(Exception):
    """A theme of which nothing can be used.

    `detail` is the themes there are (missing), the system's message (unreadable), or the limit in
    bytes (too_large).
    """

    def __init__(self, file: str, problem: Problem, detail: str) -> None:
        super().__init__(file, problem, detail)
        self.file = file
        self.problem = problem
        self.detail = detail


@dataclass(frozen=True)
class Theme:
    """`colours` has every role. What the tables for poorer terminals lack is derived from it."""

    name: str
    ascii: bool = False
    colours: Mapping[str, Rgb] = field(default_factory=dict)
    colours256: Mapping[str, Rgb] = field(default_factory=dict)
    colours16: Mapping[str, int] = field(default_factory=dict)
    console: Mapping[str, int] = field(default_factory=dict)
    file: str = field(default="", compare=False)
    mistakes: tuple[Mistake, ...] = ()  # the lines of the file that were passed over


def theme_names(user_folder: Path | None) -> list[str]:
    return [*BUILT_IN, *sorted(_user_files(user_folder).keys() - BUILT_IN)]


def load_theme(name: str, user_folder: Path | None) -> Theme:
    """A player's file comes before a built-in theme of the same name."""
    name = name.strip().lower()
    if path := _user_files(user_folder).get(name):
        return _read(path, name, default_base=name if name in BUILT_IN else DEFAULT_THEME)
    if name in BUILT_IN:
        return _built_in(name)
    raise ThemeError(f"{name}.toml", "missing", ", ".join(theme_names(user_folder)))


@cache
def _built_in(name: str) -> Theme:
    """These are strict TOML, which takes a third of the time to read."""
    path = DATA_FOLDER / f"{name}.toml"
    given = {entry.path: _converted(entry) for entry in strict_entries(path.read_text("utf-8"))}
    return _on_its_base(given, path, name, default_base=None)


def _user_files(folder: Path | None) -> dict[str, Path]:
    """Names are looked up in a listing, so none can lead out of the folder."""
    try:
        paths = sorted(folder.iterdir()) if folder else []
        return {
            path.stem.lower(): path
            for path in paths
            if path.suffix.lower() == ".toml" and not path.name.startswith(".") and path.is_file()
        }
    except OSError:
        return {}


def _read(path: Path, name: str, default_base: str) -> Theme:
    document = Document(_text(path), _LAYOUT)
    given = document.read(_converted)
    return _on_its_base(given, path, name, default_base, document.mistakes)


def _on_its_base(
    given: Mapping[KeyPath, Any],
    path: Path,
    name: str,
    default_base: str | None,
    mistakes: Sequence[Mistake] = (),
) -> Theme:
    base_name = given.get(("based_on",), default_base)
    base = _built_in(base_name) if base_name else Theme("")
    colours, colours256, colours16, console = (
        {key[1]: colour for key, colour in given.items() if key[0] == table} for table in _TABLES
    )
    return Theme(
        name,
        given.get(("ascii",), base.ascii),
        {**base.colours, **colours},
        _without(base.colours256, colours) | colours256,
        _without(base.colours16, colours) | colours16,
        _without(base.console, colours | colours16) | console,
        str(path),
        tuple(mistakes),
    )


def _text(path: Path) -> str:
    try:
        text = read_text(path, MAX_THEME_BYTES + 1)
    except NotUtf8Error:
        raise ThemeError(str(path), "not_utf8", "") from None
    except OSError as error:
        raise ThemeError(str(path), "unreadable", error.strerror or str(error)) from error
    if len(text.encode()) > MAX_THEME_BYTES:
        raise ThemeError(str(path), "too_large", str(MAX_THEME_BYTES))
    return text


def _converted(entry: Entry) -> Any:
    word = entry.keyword
    match entry.path:
        case ["ascii"]:
            return entry.flag
        case ["based_on"]:
            if word not in BUILT_IN:
                raise BadValue(", ".join(BUILT_IN))
            return word
        case ["colours" | "colours256", _]:
            if not _HEX.fullmatch(word):
                raise BadValue('"#1a2b3c"')
            return from_hex(word)
        case ["colours16" | "console", _]:
            if (colour := re.sub("[ -]", "_", word)) not in ANSI_NAMES:
                raise BadValue(", ".join(ANSI_NAMES))
            return ANSI_NAMES.index(colour)
    raise BadValue(f"[{entry.path[0]}]")


def _without(inherited: Mapping[str, _Colour], changed: Mapping[str, object]) -> dict[str, _Colour]:
    """A stand-in goes stale when its role changes, or the surface that it is written on."""
    stale = {*changed, *(ink for role in changed for ink in INKS_ON.get(role, ()))}
    return {role: colour for role, colour in inherited.items() if role not in stale}
