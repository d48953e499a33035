"""Which key does what. Arrows, Enter and Esc are fixed; the rest can be changed."""

import re
from collections.abc import Mapping

from cardtable.tui.words import _

EVERYWHERE = {"rules": "?", "leave": "q", "chat": "t", "settings": "o", "pause": "p"}
# Two games may use one key; within a game, and with the keys above, they must differ.
BY_GAME = {
    "cubirds": {"draw": "d", "flock": "f", "decline": "n", "hint": "h", "discards": "x"},
    "gobbit": {
        "flip": "f",
        "defend": "space",
        "call": "g",
        "clap": "x",
        "say_mouchtik": "m",
        "say_chameleon": "c",
        "say_snake": "s",
        "say_gorilla": "r",
        "auto_flip": "a",
        "skip": "k",
        **{f"slap_{number}": str(number) for number in range(1, 8)},
    },
}
DEFAULT_KEYS = EVERYWHERE | {action: key for keys in BY_GAME.values() for action, key in keys.items()}
# The digit row of French and Belgian keyboards, unshifted.
AZERTY_DIGITS = dict(zip("&é\"'(-è_§!", "1234567868", strict=True))

_KEY = re.compile(r"\S|space|tab|backspace|f([1-9]|1[0-2])")


def is_key(name: str) -> bool:
    return _KEY.fullmatch(name) is not None and name.isprintable()


def clash(action: str, keys: Mapping[str, str]) -> str | None:
    """Another action that has this one's key and can be wanted at the same time."""
    groups = [EVERYWHERE | own for own in BY_GAME.values() if action in own or action in EVERYWHERE]
    return next(
        (other for group in groups for other in group if other != action and keys[other] == keys[action]),
        None,
    )


def key_name(key: str, character: str | None) -> str:
    """A key press as this module names it, whatever the state of Caps Lock."""
    return character.lower() if character and character.isprintable() and character != " " else key


def cap(key: str) -> str:
    """As printed on screen."""
    return {"space": _("Space"), "tab": _("Tab"), "backspace": _("Back")}.get(key, key.upper())


def action_names() -> dict[str, str]:
    return {
        "rules": _("Rules"),
        "leave": _("Leave"),
        "chat": _("Chat"),
        "settings": _("Settings"),
        "pause": _("Pause"),
        "draw": _("Draw two cards"),
        "flock": _("Make a flock"),
        "decline": _("No draw, or no flock"),
        "hint": _("Hint"),
        "discards": _("See the discards"),
        "flip": _("Flip your card"),
        "defend": _("Defend your pile"),
        "call": _("Call Gobb'it!"),
        "clap": _("Clap"),
        "say_mouchtik": _("Say mouchtik"),
        "say_chameleon": _("Say chameleon"),
        "say_snake": _("Say snake"),
        "say_gorilla": _("Say gorilla"),
        "auto_flip": _("Flip automatically"),
        "skip": _("Skip to the round's end"),
        **{f"slap_{number}": _("Slap pile {n}").format(n=number) for number in range(1, 8)},
    }
