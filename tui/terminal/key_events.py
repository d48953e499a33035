"""Turns keystrokes into Textual's events, one for each. It leans on Textual's internals."""

import re

from textual import events
from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser
from textual.cache import LRUCache

from cardtable.tui.terminal.keyboard import Stroke

Input = events.Key | events.MouseEvent | events.CursorPosition | events.Paste

# Textual misreads these, so each is rewritten as xterm would send it.
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\x1bOb", "\x1b[1;5B"),  # rxvt's Ctrl+Down
        (r"\x1b\[7\^", "\x1b[1;5H"),  # and its Ctrl+Home
        (r"\x1b\[8\^", "\x1b[1;5F"),
        (r"\x1bOE|\x1b\[G", "\x1b[E"),  # the number pad's 5 with NumLock off, also on the Linux console
        (r"\x1b[\[O](?:1;)?9([A-D])", "\x1b[1;3\\1"),  # iTerm2's Option
        (r"\x1b[\[O](?:1;)?([2-8])([A-DFH])", "\x1b[1;\\1\\2"),
        (r"\x1b\[27;(\d+);(\d+)~", "\x1b[\\2;\\1u"),  # xterm's modifyOtherKeys
    )
]
_NUMBERED_KEY = re.compile(r"\x1b\[(\d+)[\d:;]*([~A-FHP-S])")


class KeyEvents:
    def __init__(self) -> None:
        self._parser = XTermParser()
        self._keys: LRUCache[str, events.Key] = LRUCache(64)  # as they were parsed

    def of(self, stroke: Stroke) -> Input | None:
        if stroke.pasted:
            return events.Paste(stroke.text)
        event: Input | None
        if known := self._keys.get(stroke.text):
            event = events.Key(known.key, known.character)
        elif stroke.text == "\x1b":
            event = events.Key("escape", "\x1b")
        elif isinstance(event := self._parse(_modern(stroke.text)), events.Key):
            self._keys[stroke.text] = event
        return _with_alt(event) if stroke.alt and isinstance(event, events.Key) else event

    def _parse(self, text: str) -> Input | None:
        try:
            parsed = list(self._parser.feed(text))
        except (ValueError, ArithmeticError):  # such as a key code past the end of Unicode
            parsed = []
        # Left as it is, the parser would spell out a sequence that it does not know as keys.
        if not parsed or self._parser.terminal_size:
            self._parser = XTermParser()
        match parsed:
            case [events.Key(key="escape"), events.Key() as key]:
                return _with_alt(key)
            case [events.Key()] if _is_unknown_key(text):
                return None
            case [events.Key() | events.MouseEvent() | events.CursorPosition() as event]:
                return event
        return None  # nothing that was asked for, such as a window size sent in-band


def _is_unknown_key(text: str) -> bool:
    """Textual would take its number for a character's code: ESC[49~ for the digit 1."""
    numbered = _NUMBERED_KEY.fullmatch(text)
    return numbered is not None and "".join(numbered.groups()) not in FUNCTIONAL_KEYS


def _with_alt(event: events.Key) -> events.Key:
    if event.key == "tab":  # the Linux console's Shift+Tab
        return events.Key("shift+tab", None)
    *modifiers, name = event.key.split("+")
    if name.isupper():
        modifiers.append("shift")
    return events.Key("+".join([*sorted({"alt", *modifiers}), name.lower()]), None)


def _modern(text: str) -> str:
    if len(text) == 1:
        return text
    if text.startswith("\x1b[M"):  # an X10 click
        button, column, line = (max(ord(character) - 32, 0) for character in text[3:])
        return f"\x1b[<0;{column};{line}m" if button & 0x43 == 3 else f"\x1b[<{button};{column};{line}M"
    for pattern, replacement in _REWRITES:
        if old := pattern.fullmatch(text):
            return old.expand(replacement)
    return text
