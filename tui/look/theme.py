"""Finds, reads and checks theme files."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

from cardtable import themes
from cardtable.rules.lenient_text import decode_text, fold_case
from cardtable.tui.look.colours import ANSI_NAMES, Rgb, from_hex
from cardtable.tui.look.roles import INKS_ON, ROLES

DATA_FOLDER = Path(themes.__file__).parent
DEFAULT_THEME = "felt"
BUILT_IN = (DEFAULT_THEME, "light", "contrast", "ascii")
MAX_THEME_BYTES = 16 * 1024

_KEYS = ("based_on", "ascii", "colours", "colours256", "colours16", "console")
_HEX = re.compile(r"#([0-9a-f]{3}){1,2}")

Problem = Literal["missing", "unreadable", "too_large", "syntax", "unknown_key", "bad_value"]
_Colour = TypeVar("_Colour")


class ThemeError(Exception):
    """A theme that cannot be used. `key` is dotted, or empty when the whole file is at fault.

    `detail` is the themes there are (missing), the system's or the parser's message (unreadable,
    syntax), the limit in bytes (too_large), the likeliest key or nothing (unknown_key), or
    examples of what would do (bad_value).
    """

    def __init__(self, file: str, key: str, problem: Problem, detail: str) -> None:
        super().__init__(file, key, problem, detail)
        self.file = file
        self.key = key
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


def theme_names(user_folder: Path | None) -> list[str]:
    return [*BUILT_IN, *sorted(_user_files(user_folder).keys() - BUILT_IN)]


def load_theme(name: str, user_folder: Path | None) -> Theme:
    """A player's file comes before a built-in theme of the same name."""
    name = name.strip().lower()
    if path := _user_files(user_folder).get(name):
        return _ThemeFile(path).theme(name, default_base=name if name in BUILT_IN else DEFAULT_THEME)
    if name in BUILT_IN:
        return _ThemeFile(DATA_FOLDER / f"{name}.toml").theme(name, default_base=None)
    raise ThemeError(f"{name}.toml", "", "missing", ", ".join(theme_names(user_folder)))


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


class _ThemeFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._document = self._table("", self._parse(), _KEYS)

    def theme(self, name: str, default_base: str | None) -> Theme:
        base = self._base(default_base)
        ascii_only = self._document.get("ascii", base.ascii)
        if not isinstance(ascii_only, bool):
            raise self._error("ascii", "bad_value", "true, false")
        colours = self._colours("colours", self._rgb)
        colours16 = self._colours("colours16", self._ansi)
        return Theme(
            name,
            ascii_only,
            {**base.colours, **colours},
            _without(base.colours256, colours) | self._colours("colours256", self._rgb),
            _without(base.colours16, colours) | colours16,
            _without(base.console, {**colours, **colours16}) | self._colours("console", self._ansi),
        )

    def _parse(self) -> object:
        try:
            with self._path.open("rb") as file:
                data = file.read(MAX_THEME_BYTES + 1)
        except OSError as error:
            raise self._error("", "unreadable", error.strerror or str(error)) from error
        if len(data) > MAX_THEME_BYTES:
            raise self._error("", "too_large", str(MAX_THEME_BYTES))
        try:
            # Lowering the text first lets TRUE be a boolean, and makes Table beside table a mistake.
            return fold_case(tomllib.loads(decode_text(data).lower()))
        except (ValueError, RecursionError) as error:
            raise self._error("", "syntax", str(error)) from error

    def _base(self, default: str | None) -> Theme:
        name = self._document.get("based_on", default)
        if name is None:
            return Theme("")
        if name not in BUILT_IN:
            raise self._error("based_on", "bad_value", ", ".join(BUILT_IN))
        return load_theme(str(name), None)

    def _table(self, key: str, value: object, known: tuple[str, ...]) -> dict[str, object]:
        if not isinstance(value, dict):
            raise self._error(key, "bad_value", f"[{key}]")
        for name in value:
            if name not in known:
                from difflib import get_close_matches  # only mistakes pay for it

                likeliest = "".join(get_close_matches(name, known, n=1))
                raise self._error(f"{key}.{name}" if key else name, "unknown_key", likeliest)
        return value

    def _colours(self, key: str, read: Callable[[str, object], _Colour]) -> dict[str, _Colour]:
        table = self._table(key, self._document.get(key, {}), ROLES)
        return {role: read(f"{key}.{role}", value) for role, value in table.items()}

    def _rgb(self, key: str, value: object) -> Rgb:
        if not (isinstance(value, str) and _HEX.fullmatch(value)):
            raise self._error(key, "bad_value", '"#1a2b3c"')
        return from_hex(value)

    def _ansi(self, key: str, value: object) -> int:
        if value not in ANSI_NAMES:
            raise self._error(key, "bad_value", ", ".join(ANSI_NAMES))
        return ANSI_NAMES.index(value)

    def _error(self, key: str, problem: Problem, detail: str) -> ThemeError:
        return ThemeError(str(self._path), key, problem, detail)


def _without(inherited: Mapping[str, _Colour], changed: Mapping[str, object]) -> dict[str, _Colour]:
    """A stand-in goes stale when its role changes, or the surface that it is written on."""
    stale = {*changed, *(ink for role in changed for ink in INKS_ON.get(role, ()))}
    return {role: colour for role, colour in inherited.items() if role not in stale}
