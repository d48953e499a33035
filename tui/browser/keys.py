"""What a page must type to press one of Textual's keys. It leans on Textual's internals."""

from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual.keys import key_to_character

_NAMED = {name: code for code, name in reversed(FUNCTIONAL_KEYS.items())}
_MODIFIERS = {"shift": 1, "alt": 2, "ctrl": 4}


def typed_for(key: str) -> str:
    """Unlike a bare ESC, no CSI sequence keeps the driver waiting for more."""
    if key == "enter":
        return "\r"
    *held, name = key.split("+")
    character = "" if name in _NAMED else key_to_character(name) or ""
    if character and not held:
        return character
    code = _NAMED.get(name) or f"{ord(character or ' ')}u"
    return f"\x1b[{code[:-1]};{1 + sum(_MODIFIERS.get(each, 0) for each in held)}{code[-1]}"
