"""What each key types on a layout, according to xkb-data."""

import ctypes
import ctypes.util
from ctypes import POINTER, c_char_p, c_uint32, c_void_p

LIBRARY = ctypes.util.find_library("xkbcommon")
# In the order of `layouts.US`.
KEYS = [
    f"A{row}{n:02}" for row, count in zip("EDCB", (12, 12, 11, 10), strict=True) for n in range(1, count + 1)
]
KEYS += ["TLDE", "BKSL"]


def typed_on(name):
    """`name` is "ru" or "bg(phonetic)". The plain keys, and the shifted; a space is a dead key."""
    xkb = ctypes.CDLL(LIBRARY)
    xkb.xkb_context_new.restype = xkb.xkb_keymap_new_from_names.restype = c_void_p
    layout, _, variant = name.rstrip(")").partition("(")
    names = (c_char_p * 5)(b"evdev", b"pc105", layout.encode(), variant.encode(), b"")
    keymap = c_void_p(xkb.xkb_keymap_new_from_names(c_void_p(xkb.xkb_context_new(0)), names, 0))
    assert keymap, name

    def character(key, level):
        symbols = POINTER(c_uint32)()
        code = xkb.xkb_keymap_key_by_name(keymap, key.encode())
        count = xkb.xkb_keymap_key_get_syms_by_level(keymap, code, 0, level, ctypes.byref(symbols))
        typed = chr(xkb.xkb_keysym_to_utf32(symbols[0])) if count else " "
        return typed if typed.isprintable() else " "

    return ["".join(character(key, level) for key in KEYS) for level in (0, 1)]
