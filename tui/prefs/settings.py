"""The settings, and reading them from TOML so that one mistake spoils one key."""

import tomllib
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from cardtable.net.protocol.intents import Pace, Setup
from cardtable.net.text import MAX_NAME_CHARS
from cardtable.rules import GAMES
from cardtable.rules.lenient_text import fold_case
from cardtable.tui.look import DEFAULT_THEME
from cardtable.tui.prefs.keys import DEFAULT_KEYS, clash, is_key


class Settings(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=MAX_NAME_CHARS)] = ""
    theme: Annotated[str, Meta(max_length=64)] = DEFAULT_THEME
    language: Literal["auto", "en", "fr"] = "auto"
    animation: bool = True
    pace: Pace = "normal"
    bell: bool = False
    auto_flip: bool = False
    welcomed: bool = False  # the tutorials have been offered
    keys: dict[str, str] = {}  # only those that were changed
    last_table: Setup | None = None

    def key(self, action: str) -> str:
        return self.keys.get(action) or DEFAULT_KEYS[action]


DEFAULTS = Settings()


class Mistake(NamedTuple):
    key: str
    problem: str
    detail: str = ""


_EXAMPLES = {"name": f'"Ada" (1-{MAX_NAME_CHARS})', "theme": '"felt"', "language": '"auto", "en", "fr"'}
_EXAMPLES |= {"pace": '"slow", "normal", "fast"', "keys": '[keys] flip = "f"'}
_EXAMPLES |= {"last_table": '[last_table] game = "cubirds", seats = 4'}


def read_settings(text: str, defaults: Settings = DEFAULTS) -> tuple[Settings, list[Mistake]]:
    try:
        document = fold_case(tomllib.loads(text), keep={"name"})
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        return defaults, [Mistake("", "syntax", str(error))]
    assert isinstance(document, dict)
    types = {field.name: field.type for field in msgspec.structs.fields(Settings)}
    values, mistakes = dict[str, object](), list[Mistake]()
    for key, value in document.items():
        if key not in types:
            mistakes.append(Mistake(key, "unknown_key", _nearest(key, types)))
        elif key == "keys" and isinstance(value, dict):
            values[key] = _read_keys(value, mistakes)
        else:
            try:
                values[key] = _checked(msgspec.convert(value, types[key]))
            except (ValueError, msgspec.ValidationError):
                mistakes.append(Mistake(key, "bad_value", _EXAMPLES.get(key, "true, false")))
    return msgspec.structs.replace(defaults, **values), mistakes


def _checked(value: object) -> object:
    if isinstance(value, Setup):
        if (
            value.game not in GAMES
            or value.seats not in GAMES[value.game].seats
            or not 0 <= value.bots < value.seats
        ):
            raise ValueError(value)
        GAMES[value.game].read_options(value.options)
    return value


def _read_keys(given: dict[str, object], mistakes: list[Mistake]) -> dict[str, str]:
    keys = {}
    for action, key in given.items():
        if action not in DEFAULT_KEYS:
            mistakes.append(Mistake(f"keys.{action}", "unknown_key", _nearest(action, DEFAULT_KEYS)))
        elif not is_key(str(key)):
            mistakes.append(Mistake(f"keys.{action}", "bad_value", '"j", "space", "tab", "f2"'))
        else:
            keys[action] = str(key)
    # Giving one key back to its default can cause another clash.
    while clashes := [(action, other) for action in keys if (other := clash(action, DEFAULT_KEYS | keys))]:
        action, other = clashes[0]
        mistakes.append(Mistake(f"keys.{action}", "key_in_use", other))
        del keys[action]
    return keys


def _nearest(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    return "".join(get_close_matches(word, known, n=1))
