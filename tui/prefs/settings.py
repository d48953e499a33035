"""The settings, and reading them from TOML so that one mistake spoils one line."""

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from typing import Annotated, Any, Literal, Self
from unicodedata import normalize

import msgspec
from msgspec import Meta, Struct

from cardtable.bots import ROSTERS
from cardtable.net.protocol.intents import TURN_DAYS, Pace, Setup
from cardtable.net.text import MAX_NAME_CHARS
from cardtable.rules import GAMES
from cardtable.rules.record import fold_case
from cardtable.themes import DEFAULT_THEME
from cardtable.tui.lenient_toml.document import BadValue, Document, Entry, KeyPath, Mistake
from cardtable.tui.prefs.keys import (
    Keyboard,
    KeyLayout,
    clash,
    key_named,
    keys_by_slot,
    keys_in_force,
    usual_keys,
)
from cardtable.tui.words.games import WORDS


class Settings(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=MAX_NAME_CHARS)] = ""
    theme: Annotated[str, Meta(max_length=64)] = DEFAULT_THEME
    language: Literal["auto", "en", "fr"] = "auto"
    animation: bool = True
    pace: Pace = "normal"
    bell: bool = False
    notify: bool = True  # when the player is wanted and the window is in the background
    brief: bool = False  # fewer words, in plain mode
    welcomed: bool = False  # they have begun a game or a tutorial
    key_layout: KeyLayout = "digits"
    keyboard: Keyboard | None = None  # it matters only to a layout for one hand
    keys: dict[str, str] = {}  # only those that were changed
    bests: dict[str, int] = {}  # what the games' drills remember
    last_table: Setup | None = None
    switches: frozenset[str] = frozenset()  # the games' own that are on; in the file, each is a key

    @property
    def every_key(self) -> dict[str, str]:
        return keys_in_force(self.keys, keys_by_slot(self.key_layout, self.keyboard))

    def changed(self, values: Mapping[str, object]) -> Self:
        """A copy with those values, which go by the names that the file uses."""
        own = {name: value for name, value in values.items() if name in _TYPES}
        switched = values.keys() - own.keys()
        switches = self.switches - switched | {name for name in switched if values[name]}
        return msgspec.structs.replace(self, **own, switches=switches)


DEFAULTS = Settings()

MAX_LAST_TABLE_KEYS = 40
MAX_BEST = 99_999

_TYPES = {field.name: field.type for field in msgspec.structs.fields(Settings) if field.name != "switches"}
_EXAMPLES = {"name": f'"Ada" (1-{MAX_NAME_CHARS})', "theme": '"felt"', "language": '"auto", "en", "fr"'}
_EXAMPLES |= {"pace": '"slow", "normal", "fast"', "keys": '[keys] flip = "f"'}
_EXAMPLES |= {"key_layout": '"digits", "numpad", "left", "right"', "bests": "0, 450"}
_EXAMPLES |= {"keyboard": '"qwerty", "azerty", "qwertz", "dvorak", "colemak"'}
_EXAMPLES |= {"last_table": '[last_table] game = "cubirds", seats = 4'}


def read_settings(text: str, defaults: Settings = DEFAULTS) -> tuple[Settings, list[Mistake]]:
    settings, document = read_document(text, defaults)
    return settings, document.mistakes


def read_document(text: str, defaults: Settings) -> tuple[Settings, Document]:
    switches = [switch for words in WORDS.values() for switch in words.switches]
    layout = {"": [*_TYPES, *switches], "keys": list(usual_keys()), "last_table": Setup.__struct_fields__}
    layout["bests"] = [best for words in WORDS.values() for best in words.bests]
    document = Document(text, layout)
    given = document.read(_converted)
    values = {path[0]: value for path, value in given.items() if len(path) == 1}
    if keys := {path[1]: str(key) for path, key in given.items() if path[0] == "keys"}:
        values["keys"] = _without_clashes(keys, document)
    if bests := {path[1]: best for path, best in given.items() if path[0] == "bests"}:
        values["bests"] = bests
    if table := {path: value for path, value in given.items() if path[0] == "last_table"}:
        values["last_table"] = _last_table(table, document)
    return defaults.changed(values), document


def _converted(entry: Entry) -> object:
    match entry.path:
        case ["keys", _]:
            if not (key := key_named(entry.words.strip().lower())):
                raise BadValue('"j", "space", "left", "tab", "f2"')
            return key
        case ["bests", _]:
            with suppress(msgspec.ValidationError):
                return msgspec.convert(entry.value, Annotated[int, Meta(ge=0, le=MAX_BEST)])
        case ["last_table", _, *_]:
            return fold_case(entry.value)
        case [key, *deeper] if _TYPES.get(key, bool) is bool and not deeper:
            return entry.flag
        case [key] if "\n" not in entry.words:
            with suppress(msgspec.ValidationError):
                return msgspec.convert(
                    normalize("NFC", entry.words) if key == "name" else entry.keyword, _TYPES[key]
                )
    raise BadValue(_EXAMPLES.get(entry.path[0], "true, false"))


def _without_clashes(keys: dict[str, str], document: Document) -> dict[str, str]:
    # Giving one key back to its default can cause another clash.
    while clashes := [(action, other) for action in keys if (other := clash(action, usual_keys() | keys))]:
        action, other = clashes[-1]
        document.reject(document.used[("keys", action)], "key_in_use", other)
        del keys[action]
    return keys


def _last_table(given: dict[KeyPath, object], document: Document) -> Setup | None:
    """Its keys are judged together. If it would do without one of them, that one is the mistake."""
    if setup := _setup(given):
        return setup
    suspects = list(given)[:MAX_LAST_TABLE_KEYS]
    for suspect in reversed(suspects):
        if setup := _setup({path: value for path, value in given.items() if path != suspect}):
            suspects = [suspect]
            break
    document.reject(document.used[suspects[0]], "bad_value", _EXAMPLES["last_table"])
    return setup


def _setup(given: dict[KeyPath, object]) -> Setup | None:
    fields: dict[str, Any] = {}
    with suppress(ValueError, TypeError, AttributeError):  # the last two: a key that is a value and a table
        for path, value in given.items():
            reduce(lambda table, key: table.setdefault(key, {}), path[1:-1], fields)[path[-1]] = value
        setup = msgspec.convert(fields, Setup, strict=False)
        if (
            setup.game in GAMES
            and setup.seats in GAMES[setup.game].seats
            and 0 <= setup.bots < setup.seats
            and setup.turn_days in (0, *TURN_DAYS)
            and not setup.daily
            and (setup.rung is None or setup.rung in ROSTERS[setup.game].ladder.rungs)
        ):
            GAMES[setup.game].read_options(setup.options)
            return setup
    return None


def for_solo(setup: Setup, pace: Pace) -> Setup:
    return msgspec.structs.replace(
        setup,
        bots=setup.seats - 1,
        hints=True,
        private=False,
        rated=True,
        turn_seconds=0,
        turn_days=0,
        pace=pace,
        daily="",
    )
