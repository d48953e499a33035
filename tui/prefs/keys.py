"""The keys that players can change. An action's name is the id of its binding."""

import re
from collections.abc import Mapping

from cardtable.tui.words import N_, _
from cardtable.tui.words.game_words import Key
from cardtable.tui.words.games import WORDS

# Two games may use one key; within a game, and with these, keys must differ.
EVERYWHERE = {
    "rules": Key("?", N_("Rules")),
    "leave": Key("q", N_("Leave")),
    "chat": Key("t", N_("Chat")),
    "settings": Key("o", N_("Settings")),
    "pause": Key("p", N_("Pause")),
}

_KEY = re.compile(r"\S|space|tab|backspace|f([1-9]|1[0-2])")
_SYMBOLS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def usual_keys() -> dict[str, str]:
    return {action: key.usual for action, key in _actions().items()}


def purposes() -> dict[str, str]:
    return {action: _(key.purpose).format(n=action.rpartition("_")[2]) for action, key in _actions().items()}


def is_key(name: str) -> bool:
    return _KEY.fullmatch(name) is not None and name.isprintable()


def clash(action: str, keys: Mapping[str, str]) -> str | None:
    """Another action that has this one's key and can be wanted at the same time."""
    groups = ((*EVERYWHERE, *words.keys) for words in WORDS.values())
    rivals = (other for group in groups if action in group for other in group if other != action)
    return next((other for other in rivals if keys[other] == keys[action]), None)


def cap(key: str) -> str:
    """As printed on screen."""
    names = {
        "space": _("Space"),
        "tab": _("Tab"),
        "backspace": _("Back"),
        "enter": _("Enter"),
        "escape": _("Esc"),
        "pageup": _("PgUp"),
    }
    return names.get(key) or _SYMBOLS.get(key) or key.replace("ctrl+", "^").upper()


def _actions() -> dict[str, Key]:
    actions = dict(EVERYWHERE)
    for words in WORDS.values():
        actions |= {action: key for action, key in words.keys.items() if action not in actions}
    return actions
